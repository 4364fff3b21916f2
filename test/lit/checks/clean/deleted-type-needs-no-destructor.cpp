// Deleting Point does the same whether or not it is complete.
// EXPECT: clean
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- own.h
struct Point;
template <class T> struct Own { T *item = nullptr; ~Own() { delete item; } };
//--- other.cpp
#include "own.h"
struct Point { int x, y; };
void other() { Own<Point> point; }
//--- main.cpp
#include "own.h"
int main() { Own<Point> point; }
