// The library asks whether its own class can be streamed without including the
// header of its operator<<. The text of an error then depends on link order.
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// RUN: clang++ -std=c++17 lib.cpp main.cpp -o one && ./one | FileCheck %s --check-prefix=ONE
// RUN: clang++ -std=c++17 main.cpp lib.cpp -o two && ./two | FileCheck %s --check-prefix=TWO
// CHECK: warning: 'Streamable<Node>::value' is false in lib.cpp but true in main.cpp
// ONE: key ''
// TWO: key 'node'
//--- node.h
struct Stream { const char *text = ""; };
struct Node {};
template <class T> struct Streamable {
  template <class U> static auto test(U *u, Stream *s) -> decltype(*s << *u, char());
  static long test(...);
  static const bool value = sizeof(test((T *)nullptr, nullptr)) == 1;
};
template <class T> const char *keyText(T key) {
  Stream out;
  if constexpr (Streamable<T>::value)
    out << key;
  return out.text;
}
//--- lib.cpp
#include "node.h"
const char *convert() { return keyText(Node()); }
//--- main.cpp
#include "node.h"
#include <cstdio>
void operator<<(Stream &out, Node) { out.text = "node"; }
int main() { std::printf("key '%s'\n", keyText(Node())); }
