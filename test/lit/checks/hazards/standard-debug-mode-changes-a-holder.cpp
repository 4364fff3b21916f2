// The containers are distinct entities, but the class that holds one is not.
// EXPECT: odr-conflicting-definition Roster
// FLAGS debug.cpp: -D_GLIBCXX_DEBUG
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: roster.h:2:8: warning: 'Roster' has field 'ids' of type 'std::vector<int>', which involves 'std::__debug' in debug.cpp but 'std' in main.cpp because of '-D_GLIBCXX_DEBUG', so it is 56 bytes in one and 24 in the other [odr-conflicting-definition]
// CHECK: roster.h:2:8: note: debug.cpp is compiled with '-D_GLIBCXX_DEBUG'
//--- roster.h
#include <vector>
struct Roster { std::vector<int> ids; int count() const { return ids.size(); } };
//--- debug.cpp
#include "roster.h"
int count() { return Roster().count(); }
//--- main.cpp
#include "roster.h"
int main() { return Roster().count(); }
