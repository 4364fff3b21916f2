// Each kind of instantiation is logged with what was known just then, and with
// the line of the user's that led to it.
// RUN: %unpack
// RUN: odr-tidy -p build --dump-summary main.cpp > dump
// RUN: %facts "class 'Box<Early>'" | FileCheck %s --check-prefix=EARLY -DLINE=9
// RUN: %facts "variable 'size<Early>'" | FileCheck %s --check-prefix=EARLY -DLINE=10
// RUN: %facts "function 'now<Early>'" | FileCheck %s --check-prefix=EARLY -DLINE=11
// RUN: %facts "function 'later<Early>'" | FileCheck %s --check-prefix=LATE -DLINE=12
// RUN: %facts "class 'Box<Early *>'" | FileCheck %s --check-prefix=LATE -DLINE=12
// RUN: %facts "class 'Asks<Early>'" | FileCheck %s --check-prefix=EARLY -DLINE=15

// EARLY: pattern {{.*}}, used at main.cpp:[[LINE]]:
// EARLY: incomplete 'Early', declared at main.cpp:2:8, defined at main.cpp:14:8
// LATE: pattern {{.*}}, used at main.cpp:[[LINE]]:
// LATE-NOT: incomplete

//--- main.cpp
#include <type_traits>
struct Early;
template <class T> struct Box { T *item; };
template <class T> constexpr int size = sizeof(T *);
template <class T> auto now() { return 1; }
template <class T> int later() { return sizeof(Box<T *>); }
// The standard trait remembers the class as incomplete.
template <class T> struct Asks { using type = typename std::is_convertible<T *, int *>::type; };
Box<Early> box;
static_assert(size<Early> > 0);
int first = now<Early>();
int second = later<Early>();
static_assert(!std::is_convertible<Early *, int *>::value);
struct Early {};
Asks<Early> asks;
