// The expression reaches the detector as an alias template.
// EXPECT: odr-unstable-specialization Money
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: main.cpp:2:21: warning: 'Detector<void, DescribeT, Money>' comes from the primary template in main.cpp but from a partial specialization in text.cpp because main.cpp does not see an overload of 'describe' [odr-unstable-specialization]
// CHECK: text.cpp:2:5: note: main.cpp has not declared this 'describe' when it instantiates 'Detector<void, DescribeT, Money>'
// CHECK: text.cpp:2:5: note: move it into a header, and include that wherever 'Detector<void, DescribeT, Money>' is used
//--- detect.h
#include <type_traits>
#include <utility>
template <class, template <class...> class Op, class... A> struct Detector : std::false_type {};
template <template <class...> class Op, class... A>
struct Detector<std::void_t<Op<A...>>, Op, A...> : std::true_type {};
template <class T> using DescribeT = decltype(describe(std::declval<T>()));
template <class T> inline constexpr bool canDescribe = Detector<void, DescribeT, T>::value;
struct Money {};
//--- text.cpp
#include "detect.h"
int describe(Money);
bool text() { return canDescribe<Money>; }
//--- main.cpp
#include "detect.h"
int main() { return canDescribe<Money>; }
