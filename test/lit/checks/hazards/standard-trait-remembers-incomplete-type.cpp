// The only file lays Camera out before Player is complete. The gate is a
// standard trait, which keeps its first answer. The flag keeps the trait a class in
// libstdc++ 14 and later.
// FLAGS main.cpp: -D_GLIBCXX_DO_NOT_USE_BUILTIN_TRAITS
// EXPECT: odr-unstable-specialization Ref<Player
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: main.cpp:9:29: warning: 'Ref<Player>' rests on 'std::is_convertible<Player *, Actor *>' in main.cpp, which would give another answer by the end of the file, because 'Player' is incomplete where main.cpp instantiates it (latent) [odr-unstable-specialization]
// CHECK: main.cpp:8:8: note: main.cpp has only this declaration of 'Player' at that point
// CHECK: main.cpp:10:8: note: 'Player' is defined here
// CHECK: main.cpp:9:8: note: the layout of 'Camera', now 8 bytes, depends on it
//--- main.cpp
#include <type_traits>
struct Actor {};
template <class T, class = void> struct Ref { T *target; };
template <class T> struct Ref<T, std::enable_if_t<std::is_convertible_v<T *, Actor *>>> {
  T *target;
  long id;
};
struct Player;
struct Camera { Ref<Player> follows; };
struct Player : Actor {};
int main() { return sizeof(Camera) == 16 ? 0 : 1; }
