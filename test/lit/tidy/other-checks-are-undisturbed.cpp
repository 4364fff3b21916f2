// To find the late specialization, the module instantiates Gate<Actor>. A check
// that saw that instantiation would warn of its division.
// RUN: %program
// RUN: clang-tidy -load %module -p build a.cpp -checks='-*,odr-*,bugprone-integer-division' \
// RUN:   2>&1 | %check LATE
// LATE: warning: {{.*}}'Ref<Actor>'{{.*}} [odr-late-specialization]

// It does, once the program has the instantiation.
// RUN: echo 'Gate<Actor>::type *p;' >> a.cpp
// RUN: clang-tidy -load %module -p build a.cpp -checks='-*,odr-*,bugprone-integer-division' \
// RUN:   2>&1 | FileCheck %s --check-prefix=SEEN
// SEEN: [bugprone-integer-division]

//--- a.cpp
struct Actor { static constexpr int count = 3; };
template <class T> struct Gate {
  static constexpr double half = T::count / 2;
  static_assert(half > 0);
  using type = void;
};
template <class T, class = void> struct Ref { T *p; };
Ref<Actor> early;
template <class T> struct Ref<T, typename Gate<T>::type> { T *p, *q; };
