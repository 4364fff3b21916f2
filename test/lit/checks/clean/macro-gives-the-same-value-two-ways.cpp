// One file gets the size from a flag and the other from the header's default. The
// inline function reads a per-file constant that has one value.
// EXPECT: clean
// FLAGS queue.cpp: -DQUEUE_SIZE=16
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- queue.h
#pragma once
#ifndef QUEUE_SIZE
#define QUEUE_SIZE 16
#endif
static constexpr int spare = 1;
struct Queue { int items[QUEUE_SIZE]; };
inline int capacity() { return QUEUE_SIZE - spare; }
//--- queue.cpp
#include "queue.h"
int queueCapacity(const Queue &) { return capacity(); }
//--- main.cpp
#include "queue.h"
int queueCapacity(const Queue &);
int main() { return queueCapacity(Queue()) == capacity() ? 0 : 1; }
