// A library and its user spell one class with different attributes.
// EXPECT: clean
// FLAGS lib.cpp: -DBUILDING -std=c++14
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- api.h
#ifdef BUILDING
#define API __attribute__((visibility("default")))
#else
#define API
#endif
#if __cplusplus >= 201703L
#define NODISCARD [[nodiscard]]
#define INLINE_VAR inline
#else
#define NODISCARD
#define INLINE_VAR
#endif
struct Size { int w, h; Size(int w, int h) : w(w), h(h) {} };
struct API Widget {
  NODISCARD Size size() const { Size s = Size(1, 2); return s; }
  static constexpr int limit = 3;
#if __cplusplus >= 201703L
  void rename(const char *);
#endif
};
INLINE_VAR constexpr int version = 2;
NODISCARD inline int twice(Widget w) { return w.size().w * version; }
//--- lib.cpp
#include "api.h"
constexpr int Widget::limit;
int lib() { return twice({}); }
//--- main.cpp
#include "api.h"
int main() { return twice({}); }
