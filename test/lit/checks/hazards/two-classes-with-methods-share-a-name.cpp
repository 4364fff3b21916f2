// The layouts agree and three methods differ, for one reason.
// EXPECT: odr-conflicting-definition Parser
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: ini.cpp:1:29: warning: 'Parser::first' has one body in ini.cpp and another in main.cpp [odr-conflicting-definition]
// CHECK: main.cpp:1:29: note: main.cpp has this definition
//--- ini.cpp
struct Parser { int at; int first() { return 1; } int last() { return 2; } Parser() : at(1) {} };
int ini() { return Parser().first(); }
//--- main.cpp
struct Parser { int at; int first() { return 3; } int last() { return 4; } Parser() : at(2) {} };
int main() { return Parser().first(); }
