// Clang ignores a member template's partial that follows the instantiation of its class.
// EXPECT: odr-late-specialization Cell<char *
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: main.cpp:4:21: warning: 'Table<int>::Cell<char *>' comes from the primary template in main.cpp because the partial specialization that would be chosen is declared too late (latent) [odr-late-specialization]
// CHECK: main.cpp:3:56: note: main.cpp sees this specialization only after instantiating 'Table<int>::Cell<char *>'
// CHECK: main.cpp:3:56: note: move it above the use
//--- main.cpp
template <class K> struct Table { template <class V> struct Cell { V value; }; };
Table<int> table;
template <class K> template <class V> struct Table<K>::Cell<V *> { V *value; long hits; };
int main() { return sizeof(Table<int>::Cell<char *>); }
