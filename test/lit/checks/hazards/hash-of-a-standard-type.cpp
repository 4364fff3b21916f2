// The argument is system code, but the specialization is not.
// EXPECT: odr-missing-specialization hash<std::pair<int, int>
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: main.cpp:4:26: warning: 'std::hash<std::pair<int, int>>' comes from the primary template in main.cpp but from an explicit specialization in cells.cpp (latent) [odr-missing-specialization]
// CHECK: cells.cpp:3:25: note: main.cpp does not see this specialization
// CHECK: cells.cpp:3:25: note: move it into a header, and include that wherever 'std::hash<std::pair<int, int>>' is used
//--- cells.cpp
#include <functional>
#include <utility>
template <> struct std::hash<std::pair<int, int>> { size_t operator()(pair<int, int>) const { return 1; } };
//--- main.cpp
#include <functional>
#include <type_traits>
#include <utility>
int main() { return std::is_default_constructible_v<std::hash<std::pair<int, int>>>; }
