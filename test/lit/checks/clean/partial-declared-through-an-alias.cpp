// One file sees a declaration of a partial specialization, spelled with an alias, before its definition.
// Both files choose that one specialization.
// EXPECT: clean
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- fwd.h
#pragma once
template <class T> struct List {};
template <class T> using Seq = List<T>;
template <class T> struct Codec { char c; };
//--- decl.h
#include "fwd.h"
template <class T> struct Codec<Seq<T>>;
//--- codec.h
#include "fwd.h"
template <class T> struct Codec<List<T>> { long n; };
//--- a.cpp
#include "decl.h"
#include "codec.h"
Codec<List<int>> a;
int main() {}
//--- b.cpp
#include "codec.h"
Codec<List<int>> b;
