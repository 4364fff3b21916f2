// Static functions, operators and default arguments differ, but no one
// definition uses both versions of any.
// EXPECT: clean
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- task.h
#include <algorithm>
struct Task { int cost, due; };
namespace {
int scale(int n) { return n; }
int scale(long n) { return SCALE; }
} // namespace
inline int cost(Task task) { return scale(task.cost); }
//--- first.cpp
#define SCALE 2
#include "task.h"
int wait(int seconds = 1);
static int base() { return 1; }
static bool operator<(Task a, Task b) { return a.cost < b.cost; }
struct First { int run() { return base() + wait() + scale(1L); } };
void first(Task *tasks) { std::sort(tasks, tasks + 2); }
//--- main.cpp
#define SCALE 3
#include "task.h"
int wait(int seconds = 5) { return seconds; }
static int base() { return 5; }
static bool operator<(Task a, Task b) { return a.due < b.due; }
struct Second { int run() { return base() + wait() + scale(1L); } };
int main() { return std::min(Task(), Task()).cost; }
