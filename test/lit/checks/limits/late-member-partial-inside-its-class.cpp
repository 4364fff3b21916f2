// Order is told by position in the source, where the whole class template comes
// before its instantiation.
// XFAIL: *
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s
// CHECK: warning: {{.*}} [odr-late-specialization]
//--- a.cpp
template <class T> struct Out { template <class U> struct In { char c; }; In<T *> first; template <class U> struct In<U *> { long l; }; };
Out<int> o;
int main() {}
static_assert(sizeof(Out<int>) == 1);
