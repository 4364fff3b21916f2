// In a single file, the detector is asked before the overload is declared and
// keeps its answer.
// EXPECT: odr-unstable-specialization CanSave<Level
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: main.cpp:6:24: warning: 'CanSave<Level>' comes from the primary template in main.cpp, though a partial specialization applies by the end of the file, because main.cpp declares an overload of 'save' too late (latent) [odr-unstable-specialization]
// CHECK: main.cpp:7:6: note: main.cpp declares this 'save' only after instantiating 'CanSave<Level>'
//--- main.cpp
#include <type_traits>
#include <utility>
template <class T, class = void> struct CanSave : std::false_type {};
template <class T> struct CanSave<T, std::void_t<decltype(save(std::declval<T &>()))>> : std::true_type {};
struct Level {};
constexpr bool early = CanSave<Level>::value;
void save(Level &) {}
int main() { return early || CanSave<Level>::value ? 0 : 1; }
