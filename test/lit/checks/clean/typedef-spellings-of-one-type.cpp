// Two copies spell the same types in different ways.
// EXPECT: clean
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- header.h
#pragma once
#include <cstdint>
template <class T> struct Field { T value; };
struct Header { std::uint32_t length; Field<std::uint8_t> kind; };
inline std::uint32_t padded(const Header &header) { return std::uint32_t(header.length + 3) / 4; }
//--- legacy.h
#pragma once
typedef unsigned int u32;
using Byte = unsigned char;
template <typename U> struct Field { U value; };
struct Header { u32 length; struct Field<Byte> kind; };
inline unsigned padded(Header const &header) { return u32(header.length + 3) / 4; }
//--- legacy.cpp
#include "legacy.h"
unsigned legacyPadded(const Header &header) { return padded(header); }
//--- main.cpp
#include "header.h"
unsigned legacyPadded(const Header &header);
int main() { return padded({5, {}}) == legacyPadded({5, {}}) ? 0 : 1; }
