// Two functions test one concept, which is one cause.
// EXPECT: odr-unstable-specialization caption<Money
// STD: c++20
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: main.cpp:2:21: warning: 'Describable<Money>' is false in main.cpp but true in text.cpp because main.cpp does not see an overload of 'describe'; 'caption<Money>' depends on it [odr-unstable-specialization]
// CHECK: text.cpp:2:5: note: main.cpp has not declared this 'describe' when it instantiates 'Describable<Money>'
// CHECK: text.cpp:2:5: note: move it into a header, and include that wherever 'Describable<Money>' is used
//--- caption.h
struct Money {};
template <class T> concept Describable = requires(T t) { describe(t); };
template <class T> int caption(T t) { if constexpr (Describable<T>) return describe(t); else return 0; }
template <class T> int width(T) { return Describable<T> ? 8 : 1; }
//--- text.cpp
#include "caption.h"
int describe(Money) { return 1; }
int text() { return caption(Money()) + width(Money()); }
//--- main.cpp
#include "caption.h"
int main() { return caption(Money()) + width(Money()); }
