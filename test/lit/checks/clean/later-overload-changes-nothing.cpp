// The later overload is worse than the one that was found.
// EXPECT: clean
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- main.cpp
template <class T, class = void> struct HasText { static constexpr bool value = false; };
template <class T> struct HasText<T, decltype(describe(T()))> { static constexpr bool value = true; };
struct Money {};
struct Time {};
void describe(Money);
constexpr bool both = HasText<Money>::value && HasText<Time>::value;
void describe(Money, int);
void describe(Time *);
int main() { return both; }
