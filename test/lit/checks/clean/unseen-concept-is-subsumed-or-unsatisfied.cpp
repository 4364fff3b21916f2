// Of the two constrained partials that main.cpp misses, one is not satisfied and
// the other is subsumed by the one that it sees.
// EXPECT: clean
// STD: c++20
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- reader.h
#pragma once
template <class T> concept Readable = requires(T source) { source.read(); };
template <class T> concept Seekable = Readable<T> && requires(T source) { source.seek(0); };
template <class T> struct Reader {};
template <Seekable T> struct Reader<T> { long position; };
//--- more_readers.h
#pragma once
#include "reader.h"
template <Readable T> struct Reader<T> { char buffer[64]; };
template <class T> requires Seekable<T> && requires(T source) { source.map(); }
struct Reader<T> { void *view; long length; };
//--- pipe.cpp
#include "more_readers.h"
struct Pipe { int read(); };
int pipeBytes() { return sizeof(Reader<Pipe>); }
//--- main.cpp
#include "reader.h"
struct Tape { int read(); void seek(long); };
int main() { return Reader<Tape>().position; }
