// Functions, constants, enums and templates with internal linkage may differ.
// EXPECT: clean
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- first.cpp
static inline int limit() { return 1; }
constexpr int depth = 2;
template <class T> static int weigh(T) { return 3; }
template <> int weigh(char) { return 0; }
namespace { enum Mode { on, off }; template <class T> struct Box { T item; }; }
int first() { return limit() + depth + weigh('a') + off + sizeof(Box<char>); }
//--- main.cpp
static inline int limit() { return 10; }
constexpr int depth = 20;
template <class T> static int weigh(T) { return 30; }
namespace { enum Mode { off, on }; template <class T> struct Box { T item[2]; }; }
int first();
int main() { return limit() + depth + weigh('a') + off + sizeof(Box<char>) + first() == 67 ? 0 : 1; }
