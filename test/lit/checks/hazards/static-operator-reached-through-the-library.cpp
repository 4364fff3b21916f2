// The linker keeps one std::sort<Task *> and one std::less<Task>, so one file
// gets the other's order.
// EXPECT: odr-conflicting-definition operator<
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: {{.*}}.cpp:{{.*}} warning: 'std::{{.*}}' uses 'operator<', which has one definition in by_cost.cpp and another in main.cpp [odr-conflicting-definition]
//--- task.h
#include <algorithm>
#include <set>
struct Task { int cost, due; };
//--- by_cost.cpp
#include "task.h"
static bool operator<(Task a, Task b) { return a.cost < b.cost; }
void byCost(Task *tasks) { std::sort(tasks, tasks + 2); std::set<Task>().insert(*tasks); }
//--- main.cpp
#include "task.h"
static bool operator<(Task a, Task b) { return a.due < b.due; }
int main() { Task tasks[2] = {}; std::sort(tasks, tasks + 2); std::set<Task>().insert(*tasks); }
