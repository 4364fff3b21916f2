// No file has both the instantiation and the definition of Mesh.
// XFAIL: *
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s
// CHECK: warning: {{.*}} [odr-unstable-specialization]
//--- mesh.cpp
struct Mesh { long faces; };
//--- main.cpp
template <class T, class = void> struct Slot { T *remote; };
template <class T> struct Slot<T, decltype(void(sizeof(T)))> { T local; };
struct Mesh;
int main() { return sizeof(Slot<Mesh>); }
