// Two partial specializations are gated on variable templates of one name in two namespaces.
// They are two specializations, and nothing instantiates either.
// EXPECT: clean
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- loader.h
#pragma once
template <bool> struct When {};
template <> struct When<true> { using type = void; };
template <class T, class = void> struct Loader;
//--- audio.h
#include "loader.h"
namespace audio { template <class T> constexpr bool isAsset = false; }
template <class T> struct Loader<T, typename When<audio::isAsset<T>>::type> { int rate; };
//--- video.h
#include "loader.h"
namespace video { template <class T> constexpr bool isAsset = false; }
template <class T> struct Loader<T, typename When<video::isAsset<T>>::type> { long frames; };
//--- a.cpp
#include "audio.h"
int main() {}
//--- b.cpp
#include "video.h"
