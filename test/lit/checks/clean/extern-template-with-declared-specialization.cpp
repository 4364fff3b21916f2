// The header declares the member's specialization before the extern template.
// EXPECT: clean
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- codec.h
#pragma once
template <class T> struct Codec {
  int width() const { return sizeof(T); }
  int padding() const;
};
template <class T> int Codec<T>::padding() const { return 0; }
template <> int Codec<float>::width() const;
extern template struct Codec<float>;
extern template struct Codec<int>;
//--- codec.cpp
#include "codec.h"
template <> int Codec<float>::width() const { return 2; }
template struct Codec<float>;
template struct Codec<int>;
//--- main.cpp
#include "codec.h"
int main() { return Codec<float>().width() + Codec<int>().width() + Codec<int>().padding() == 6 ? 0 : 1; }
