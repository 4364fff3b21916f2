// The member template is specialized as a whole for Table<int>.
// EXPECT: odr-missing-specialization find<char
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: main.cpp:2:34: warning: 'Table<int>::find<char>' comes from the primary template in main.cpp, but a specialized member template that fast.cpp sees would be chosen (latent) [odr-missing-specialization]
// CHECK: fast.cpp:2:48: note: main.cpp does not see this specialization
// CHECK: fast.cpp:2:48: note: move it into a header, and include that wherever 'Table<int>::find<char>' is used
//--- table.h
template <class K> struct Table { template <class V> int find(V) { return 0; } };
//--- fast.cpp
#include "table.h"
template <> template <class V> int Table<int>::find(V) { return 1; }
int fast() { return Table<int>().find(2L); }
//--- main.cpp
#include "table.h"
int main() { return Table<int>().find('c'); }
