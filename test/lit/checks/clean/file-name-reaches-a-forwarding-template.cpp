// Inline code passes __FILE__ to a template that takes its arguments by reference.
// The header is reached by two paths of different lengths.
// EXPECT: clean
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- inc/log.h
template <class... A> void log(const A &...) {}
inline void start() { log(__FILE__, 1); }
template <class T> void stop(T) { log(__FILE__, 2); }
//--- a.cpp
#include "inc/log.h"
int main() { stop(1); }
//--- b.cpp
#include "inc/../inc/log.h"
void b() { stop(1); }
