// Each trait is instantiated before the code that consults it, so Sema raises no
// event for the dependency. Traits of other arguments must get no edge.
// STD: c++20
// RUN: %unpack
// RUN: odr-tidy -p build --dump-summary main.cpp > dump
// RUN: %facts "class 'Direct<Door>'" | FileCheck %s --check-prefixes=GATE,NONE
// RUN: %facts "class 'Pointee<Door *>'" | FileCheck %s --check-prefixes=GATE,NONE
// RUN: %facts "class 'Rejected<Door>'" | FileCheck %s --check-prefixes=GATE,NONE
// RUN: %facts "class 'ByAlias<Door>'" | FileCheck %s --check-prefixes=GATE,NONE
// RUN: %facts "class 'ByConcept<Door>'" | FileCheck %s --check-prefixes=GATE,NONE
// RUN: %facts "class 'ByVariable<Door>'" | FileCheck %s --check-prefixes=GATE,NONE
// RUN: %facts "class 'ByParameter<IsActor, Door>'" | FileCheck %s --check-prefixes=GATE,NONE
// RUN: %facts "class 'ByCall<Door>'" | FileCheck %s --check-prefixes=GATE,NONE
// RUN: %facts "class 'Outer<int>::Inner<Door>'" | FileCheck %s --check-prefixes=GATE,NONE
// RUN: %facts "variable 'rank<Door>'" | FileCheck %s --check-prefixes=GATE,NONE
// RUN: %facts "class 'HoldsDefault<Door>'" | FileCheck %s --check-prefixes=USE,NONE
// RUN: %facts "class 'Detects<Door>'" | FileCheck %s --check-prefixes=USE,NONE
// RUN: %facts "function 'calls<Door>'" | FileCheck %s --check-prefixes=USE,NONE
// RUN: %facts "class 'Pointee<Door>'" | FileCheck %s --check-prefixes=NONE
// RUN: %facts "class 'Direct<Lamp>'" | FileCheck %s --check-prefixes=LAMP

// NONE: pattern
// NONE-NOT: 'IsActor<
// GATE: gated by 'IsActor<Door>'
// GATE-NOT: 'IsActor<
// USE: depends on 'IsActor<Door>'
// USE-NOT: 'IsActor<
// LAMP-NOT: 'IsActor<
// LAMP: gated by 'IsActor<Lamp>'
// LAMP-NOT: 'IsActor<

//--- main.cpp
#include <type_traits>
struct Door {};
struct Lamp {};
template <class T> struct IsActor : std::true_type {};
static_assert(IsActor<Door>::value && IsActor<Door *>::value && IsActor<const Door>::value &&
              IsActor<Lamp>::value);

template <class T> using IfActor = std::enable_if_t<IsActor<T>::value>;
template <class T> concept Actor = IsActor<T>::value;
template <class T> constexpr bool isActor = IsActor<T>::value;
static_assert(Actor<Door> && isActor<Door>);
template <class T, class = std::enable_if_t<IsActor<T>::value>> char pick(int);
template <class T> long pick(...);

template <class T, class = void> struct Direct {};
template <class T> struct Direct<T, std::enable_if_t<IsActor<T>::value>> {};
template <class T, class = void> struct Pointee {};
template <class T> struct Pointee<T *, std::enable_if_t<IsActor<T>::value>> {};
template <class T, class = void> struct Rejected {};
template <class T> struct Rejected<T, std::enable_if_t<!IsActor<T>::value>> {};
template <class T, class = void> struct ByAlias {};
template <class T> struct ByAlias<T, IfActor<T>> {};
template <class T> struct ByConcept {};
template <Actor T> struct ByConcept<T> {};
template <class T, class = void> struct ByVariable {};
template <class T> struct ByVariable<T, std::enable_if_t<isActor<T>>> {};
template <template <class> class Gate, class T, class = void> struct ByParameter {};
template <template <class> class Gate, class T>
struct ByParameter<Gate, T, std::enable_if_t<Gate<T>::value>> {};
template <class T, class = char> struct ByCall {};
template <class T> struct ByCall<T, decltype(pick<T>(0))> {};
template <class> struct Outer {
  template <class T, class = void> struct Inner {};
  template <class T> struct Inner<T, IfActor<T>> {};
};
template <class T, class = void> constexpr int rank = 0;
template <class T> constexpr int rank<T, IfActor<T>> = 1;

template <class T, bool = IsActor<T>::value> struct Slot {};
template <class T> struct HoldsDefault { Slot<T> slot; };
template <class T> struct Detects { using type = decltype(pick<T>(0)); };
template <class T> void calls() { pick<T>(0); }

Direct<Door> a;
Direct<Lamp> b;
Pointee<Door *> c;
Pointee<Door> d;
Rejected<Door> e;
ByAlias<Door> f;
ByConcept<Door> g;
ByVariable<Door> h;
ByParameter<IsActor, Door> i;
ByCall<Door> j;
Outer<int>::Inner<Door> k;
HoldsDefault<Door> l;
Detects<Door> m;
int main() { calls<Door>(); return rank<Door>; }
