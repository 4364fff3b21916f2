// The concept is tested before the overload, and Clang keeps that answer.
// EXPECT: odr-unstable-specialization Describable<Money
// STD: c++20
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: main.cpp:3:24: warning: 'Describable<Money>' is false in main.cpp, though it would be true by the end of the file, because main.cpp declares an overload of 'describe' too late (latent) [odr-unstable-specialization]
// CHECK: main.cpp:4:5: note: main.cpp declares this 'describe' only after instantiating 'Describable<Money>'
//--- main.cpp
template <class T> concept Describable = requires(T t) { describe(t); };
struct Money {};
constexpr bool early = Describable<Money>;
int describe(Money);
int main() { return early == Describable<Money>; }
