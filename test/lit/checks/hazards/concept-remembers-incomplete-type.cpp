// The concept is checked while Chunk is incomplete, and the compiler keeps that
// answer to the end of the file.
// EXPECT: odr-unstable-specialization Store<Chunk
// STD: c++20
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: main.cpp:5:27: warning: 'Store<Chunk>' comes from the primary template in main.cpp, though a partial specialization applies by the end of the file, because 'Chunk' is incomplete where main.cpp instantiates it (latent) [odr-unstable-specialization]
// CHECK: main.cpp:4:8: note: main.cpp has only this declaration of 'Chunk' at that point
// CHECK: main.cpp:6:8: note: 'Chunk' is defined here
// CHECK: main.cpp:5:8: note: the layout of 'Map', now 8 bytes, depends on it
//--- main.cpp
template <class T> concept Small = sizeof(T) <= 16;
template <class T> struct Store { T *remote; };
template <Small T> struct Store<T> { T local; long stamp; };
struct Chunk;
struct Map { Store<Chunk> origin; };
struct Chunk { int height; };
struct Tile { int height; };
int main() { return sizeof(Store<Chunk>) == sizeof(Store<Tile>) ? 0 : 1; }
