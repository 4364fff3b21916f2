// Many kinds of name, type and statement, whose keys and hashes must not depend on the version of
// LLVM. Each entity that depends on N says so.
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <tuple>
#include <typeinfo>
#include <vector>

namespace game {
inline namespace v1 {

struct Base {
  virtual ~Base() = default;
  virtual int kind() const & noexcept { return 0; }
  explicit operator bool() const { return true; }
  auto operator<=>(const Base &) const = default;
  int id = 0;
};

struct Fields : virtual Base { // differs: game::Fields
  char name[N];
  unsigned bits : 3;
  int Base::*member;
  void (Base::*method)() const;
  int (*callback)(int, ...);
  std::size_t size;
  decltype(nullptr) null;
  _Complex double complex;
  __int128 wide;
  char8_t unit;
  float __attribute__((vector_size(16))) lanes;
  union { int whole; char bytes[4]; };
  std::map<std::string, std::vector<std::unique_ptr<Base>>> children;
};

enum class Level : short { low = N, high }; // differs: game::Level
inline const double ratios[] = {0.5, N};    // differs: game::ratios

template <class T> concept Small = sizeof(T) <= 8 && requires(T t) { { t + t } -> std::same_as<T>; };
struct Point { int x, y; };
template <Point P, double D, Level L, auto Any> struct Values { int value = P.x; };
inline Values<Point{1, 2}, 1.5, Level(9), 'c'> values;
template <int Base::*M, void (*F)(int), const int *P> struct Pointers {};
void wait(int seconds = N); // differs: game::wait::(default argument)
inline Pointers<&Base::id, &wait, nullptr> pointers;
inline void usesDefault() { wait(); }

template <class T, class = void> struct Trait {};
template <class T> struct Trait<T, std::void_t<typename T::type, decltype(T::value)>> {};
template <class T> struct Trait<T *, std::enable_if_t<std::is_class_v<T> && !std::is_empty<T>::value>> {};
template <class T> struct Trait<T, typename T::template rebind<int>::other> {};
template <class R, class C, class... A> struct Trait<R (C::*)(A...) const> {};
template <class T, std::size_t Size> struct Trait<T[Size]> {};
template <template <class...> class List, class... T> struct Trait<List<T...>, int> {};
template <Small T> struct Trait<T &> {};
template <class T> struct Trait<T, __underlying_type(T)> {};
template <class T> struct Trait<T, __remove_cvref(T) *> {};
template <class T, bool B> struct Trait<T() noexcept(B)> {};
inline Trait<Base *> gated;
inline Trait<int &> constrained;

template <class T> struct Box : T::Parent {
  using Self = Box;
  using Size = typename T::template Size<Box>;
  Box *next;
  typename T::Inner::Deeper deep;
  Box() : T::Parent(), next(nullptr) {}
  template <class U> explicit Box(const Box<U> &other) : deep{other.deep} {}
  template <class U> operator U *() const { return static_cast<U *>(this->get()); }
  friend bool operator==(const Box &a, const Box &b) { return a.next == b.next; }
  void destroy(T *item) { item->~T(); item->template as<int>(); T::template make<T>(1); }
  struct Nested { T item; Nested *self() { return this; } };
  Nested nested(typename Box::Nested n) { return Nested(n); }
  enum { count = sizeof(T) / alignof(T) };
  static constexpr int twice = count * 2;
  int total() const { return twice + Box::count + Self::twice; }
};

template <class T, int... Is> int fold(T item) { // differs: game::fold
  return ((item.*Is)(N) + ...) + sizeof...(Is);
}
template <class T> requires(sizeof(T) > 1)
auto pick(T &&t) noexcept(noexcept(t[0])) -> decltype(t[0]) { return t[N]; } // differs: game::pick
template <class... T> auto forward(T &&...items) {
  auto [first, second] = std::tuple<T...>{std::forward<T>(items)...};
  if constexpr (requires { typename decltype(first)::type; first.size(); })
    return [&first, ... copies = items]<class U>(U u, auto... rest) mutable { return u + first; };
  else
    return __is_same(decltype(second), int) ? (T{}, ...) : 0;
}
template <class T> decltype(auto) casts(T value, const std::vector<T> &all) {
  T local(value), many[2] = {};
  const auto &alias = local;
  decltype(auto) same = (alias);
  for (const T &item : all)
    local += T(item) + (T)1 + reinterpret_cast<std::size_t>(&many);
  std::vector other{value, local};
  return std::is_same_v<T, int> || typeid(T) == typeid(same) ? new T[2] : nullptr;
}

inline int statements(int (&list)[2], const char *text) { // differs: game::statements
  static int calls = 'a';
  thread_local long depth = 1UL << 3;
  for (auto &value : list)
    if (auto [a, b] = list; a < b) value = -(long)b; else ++calls;
  try { delete new Base(); } catch (Base &base) { return base.kind(); } catch (...) { throw; }
  switch (calls--) { case 1: [[fallthrough]]; default: break; }
  do { if (!text) goto end; } while (depth-- > 0 && 1.5f < 2.0L);
end:
  Point point{.x = 1, .y = int(sizeof(Point) + alignof(Point) + __builtin_offsetof(Point, y))};
  std::string name = std::string("a") + text + "b";
  std::vector<int> numbers = {1, 2, point.x};
  std::function<int(int)> twice = [](int n) { return n * 2; };
  std::size_t count = numbers.size() - (text - name.data());
  struct Local { int value = 1; int get() const { return value; } } local;
  asm volatile("" : : "r"(count) : "memory");
  bool ordered = Base() < Base() && name != "x" && __is_pod(Point) && noexcept(local.get());
  return [=, &local](int n) { return ordered ? twice(n) + local.get() : L"x"[0]; }(N);
}

static int helper() { return N; } // differs: game::helper
inline int callsHelper() { return helper(); }

} // namespace v1
} // namespace game
