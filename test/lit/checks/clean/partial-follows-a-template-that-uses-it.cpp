// The uses before the partial specialization are dependent, an alias or a
// declaration. None instantiates Store<int*> until after it.
// EXPECT: clean
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- main.cpp
template <class T> struct Store { T item; };
template <class T> struct Shelf { Store<T *> top; };
template <class T> int bytes() { return sizeof(Store<T *>); }
using Counter = Store<int *>;
Counter make();
extern Counter shared;
template <class T> struct Store<T *> { T *item; bool owned; };
int main() { return sizeof(Shelf<int>) == bytes<int>() && !Counter().owned ? 0 : 1; }
