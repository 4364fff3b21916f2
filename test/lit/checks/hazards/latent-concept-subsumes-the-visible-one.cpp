// Both constrained partials match Tape. The one that main.cpp misses subsumes the
// one that it sees, and its own file has never heard of Tape.
// EXPECT: odr-missing-specialization Reader<Tape
// STD: c++20
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: main.cpp:4:21: warning: 'Reader<Tape>' comes from a partial specialization in main.cpp, but a partial specialization that disk.cpp sees would be chosen (latent) [odr-missing-specialization]
// CHECK: seeking_reader.h:4:30: note: main.cpp does not see this specialization
// CHECK: main.cpp:2:1: note: include "seeking_reader.h" here
//--- reader.h
#pragma once
template <class T> concept Readable = requires(T source) { source.read(); };
template <class T> struct Reader {};
template <Readable T> struct Reader<T> { char buffer[8]; };
//--- seeking_reader.h
#pragma once
#include "reader.h"
template <class T> concept Seekable = Readable<T> && requires(T source) { source.seek(0); };
template <Seekable T> struct Reader<T> { long position, length; };
//--- disk.cpp
#include "seeking_reader.h"
struct Disk { int read(); void seek(long); };
long diskPosition() { return Reader<Disk>().position; }
//--- main.cpp
#include "reader.h"
struct Tape { int read(); void seek(long); };
struct Pipe { int read(); };
int main() { return sizeof(Reader<Tape>) == sizeof(Reader<Pipe>) ? 0 : 1; }
