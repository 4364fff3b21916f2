// One cause: the opt-in is missed, and the member variable template that it gates
// differs as a consequence. The uses are in alignas, in two different classes.
// EXPECT: odr-missing-specialization rank<Tile
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: one.cpp:2:30: warning: 'Types::rank<Tile>' comes from the primary template in one.cpp but from a partial specialization in main.cpp because one.cpp misses the specialization for 'Small<Tile>' [odr-missing-specialization]
// CHECK: small.h:6:27: note: the choice rests on this: 'Small<Tile>' comes from the primary template in one.cpp but from an explicit specialization in main.cpp
// CHECK: main.cpp:2:20: note: one.cpp does not see this specialization
// CHECK: main.cpp:2:20: note: move it into a header, and include that wherever 'Small<Tile>' is used
//--- small.h
#pragma once
template <bool> struct If {};
template <> struct If<true> { using type = void; };
template <bool B> using EnableIf = typename If<B>::type;
struct Tile;
template <class T> struct Small { static constexpr bool value = false; };
//--- rank.h
#pragma once
#include "small.h"
struct Types { template <class T, class = void> static constexpr int rank = 8; };
template <class T> inline constexpr int Types::rank<T, EnableIf<(Small<T>::value)>> = 2;
//--- main.cpp
#include "small.h"
template <> struct Small<Tile> { static constexpr bool value = true; };
#include "rank.h"
namespace { struct Local { alignas(Types::rank<Tile> % 2 ? 1 : 8) char cell; }; }
//--- one.cpp
#include "rank.h"
struct Grid { alignas(Types::rank<Tile> % 2 ? 1 : 8) char cell; };
