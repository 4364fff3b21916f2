// A member type is the type of a lambda, in a template whose argument is completed later.
// Nothing depends on the argument being complete.
// STD: c++20
// EXPECT: clean
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- a.cpp
template <class T> struct Owner {
  using Deleter = decltype([](T *) {});
  T *target;
};
struct Node { Owner<Node> next; };
int main() {}
