// RUN: %unpack
// RUN: odr-tidy -p build --dump-summary main.cpp | FileCheck %s --implicit-check-not='revision of'
// CHECK: revision of 'Late<int *>', late pattern 'Late<T *>'
// CHECK: revision of 'Complete<Door>', new pattern 'Complete<T, ...>'

//--- main.cpp
template <class T> struct Late {};
Late<int *> early;
Late<int> unaffected;
template <class T> struct Late<T *> {};

struct Door;
template <class T, class = void> struct Complete {};
template <class T> struct Complete<T, decltype(void(sizeof(T)))> {};
Complete<Door> asked;
struct Door {};
