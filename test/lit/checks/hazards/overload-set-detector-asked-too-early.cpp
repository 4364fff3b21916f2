// The operator is declared after the only file has asked for it.
// EXPECT: odr-unstable-specialization Comparable<Badge
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: main.cpp:8:43: warning: 'Comparable<Badge>::value' is false in main.cpp, though it would be true by the end of the file, because main.cpp declares an overload of 'operator==' too late (latent) [odr-unstable-specialization]
// CHECK: main.cpp:9:13: note: main.cpp declares this 'operator==' only after instantiating 'Comparable<Badge>::value'
//--- main.cpp
template <class T> class Comparable {
  template <class U> static char probe(const U *u, decltype(*u == *u) = true);
  static long probe(...);
public:
  static constexpr bool value = sizeof(probe(static_cast<const T *>(nullptr))) == 1;
};
struct Badge { int number; };
constexpr bool early = Comparable<Badge>::value;
inline bool operator==(const Badge &, const Badge &) { return true; }
int main() { return early; }
