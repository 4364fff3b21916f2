// The members that Ref and WeakRef share with shared_ptr and weak_ptr.
#include <refs/Ref.h>

#include <gtest/gtest.h>

#include <set>
#include <unordered_set>

namespace {

using refs::Ref;
using refs::WeakRef;

struct Shape : refs::RefCounterable {
  virtual ~Shape() = default;
};
struct Mixin {
  int Unused = 0;
};
struct Circle : Mixin, Shape {};
struct Square : Shape {};

struct Later;
struct LaidOutEarly {
  Ref<Later> Strong;
  WeakRef<Later> Weak;
};
static_assert(sizeof(LaidOutEarly) == 3 * sizeof(void *));
struct Later : refs::AtomicRefCounterable {};
static_assert(sizeof(Ref<Later>) == sizeof(void *));

template <class T>
constexpr bool MovesWithoutThrowing =
    std::is_nothrow_move_constructible_v<T> &&
    std::is_nothrow_move_assignable_v<T> && std::is_nothrow_swappable_v<T>;
static_assert(MovesWithoutThrowing<Ref<Shape>>);
static_assert(MovesWithoutThrowing<WeakRef<Shape>>);

template <template <class> class To, template <class> class From>
constexpr bool ConvertsAsPointersDo =
    std::is_convertible_v<From<Circle>, To<const Shape>> &&
    !std::is_convertible_v<From<const Shape>, To<Shape>> &&
    !std::is_convertible_v<From<Shape>, To<Circle>> &&
    !std::is_constructible_v<To<Mixin>, From<Circle>> &&
    !std::is_convertible_v<Shape *, To<Shape>>;
template <class T> using Strong = Ref<T>;
static_assert(ConvertsAsPointersDo<Strong, Strong>);
static_assert(ConvertsAsPointersDo<WeakRef, Strong>);
static_assert(ConvertsAsPointersDo<WeakRef, WeakRef>);

TEST(Ref, IsEmptyByDefault) {
  Ref<Shape> Empty;
  EXPECT_FALSE(Empty);
  EXPECT_EQ(Empty.get(), nullptr);
  EXPECT_EQ(Empty.use_count(), 0);
  EXPECT_FALSE(Ref<Shape>(static_cast<Shape *>(nullptr)));
  EXPECT_TRUE(WeakRef<Shape>(Empty).expired());
  EXPECT_FALSE(WeakRef<Shape>().lock());
}

TEST(Ref, PutsTheObjectRightAfterItsCounter) {
  Ref<Circle> Made = mmake<Circle>();
  EXPECT_EQ(static_cast<void *>(Made->GetRefCounter() + 1), Made.get());
}

TEST(Ref, IsMadeByEverySpelling) {
  EXPECT_EQ(refs::mmake<Square>().use_count(), 1);
  EXPECT_EQ(refs::makeRef<Square>().use_count(), 1);
  EXPECT_EQ(mmake<const Square>().use_count(), 1);
}

TEST(Ref, WorksInAClassLaidOutBeforeItsTarget) {
  LaidOutEarly Holder;
  Holder.Strong = mmake<Later>();
  Holder.Weak = Holder.Strong;
  EXPECT_EQ(LaidOutEarly(Holder).Weak.use_count(), 2);
}

TEST(Ref, ResetsAndSwaps) {
  Ref<Shape> A = mmake<Circle>(), B = mmake<Square>();
  WeakRef<Shape> WasA = A, WasB = B;
  swap(A, B);
  swap(WasA, WasB);
  EXPECT_EQ(WasA.lock(), A);
  A.reset(B.get());
  EXPECT_TRUE(WasA.expired());
  EXPECT_EQ(B.use_count(), 2);
  A = nullptr;
  B = {};
  EXPECT_TRUE(WasB.expired());
}

TEST(Ref, MovesIntoABaseWithoutCounting) {
  Ref<Circle> Derived = mmake<Circle>();
  Shape *Expected = Derived.get();
  Ref<const Shape> Base = std::move(Derived);
  EXPECT_EQ(Base.get(), Expected);
  EXPECT_EQ(Base.use_count(), 1);
  EXPECT_FALSE(Derived); // NOLINT(bugprone-use-after-move)
}

TEST(Ref, Casts) {
  Ref<const Shape> Base = mmake<Circle>();
  Ref<Shape> Mutable = refs::const_pointer_cast<Shape>(Base);
  Ref<Circle> Static = refs::static_pointer_cast<Circle>(Mutable);
  EXPECT_EQ(refs::dynamic_pointer_cast<Circle>(Mutable), Static);
  EXPECT_FALSE(refs::dynamic_pointer_cast<Square>(Mutable));
  EXPECT_FALSE(refs::static_pointer_cast<Circle>(Ref<Shape>()));
  EXPECT_EQ(Base.use_count(), 3);
}

TEST(Ref, ComparesAndHashesAsItsPointer) {
  Ref<Circle> A = mmake<Circle>(), B = mmake<Circle>();
  if (std::less<>()(B.get(), A.get()))
    A.swap(B);
  Ref<Shape> BaseOfA = A;
  EXPECT_TRUE(A == BaseOfA && A <= BaseOfA && A >= BaseOfA);
  EXPECT_FALSE(A != BaseOfA || A < BaseOfA || A > BaseOfA);
  EXPECT_TRUE(A != B && A < B && A <= B && B > A && B >= A);
  EXPECT_TRUE(A != nullptr && nullptr != A && nullptr < A && A > nullptr);
  EXPECT_TRUE(Ref<Shape>() == nullptr && nullptr == Ref<Shape>());
  EXPECT_TRUE(A.owner_before(B) && !BaseOfA.owner_before(A));
  EXPECT_EQ(std::hash<Ref<Circle>>()(A), std::hash<Circle *>()(A.get()));
}

TEST(WeakRef, StaysAKeyAfterItExpires) {
  Ref<Shape> A = mmake<Circle>(), B = mmake<Circle>();
  WeakRef<Shape> WeakA = A, WeakB = B;
  std::set<WeakRef<Shape>> Ordered{WeakA, WeakB};
  std::unordered_set<WeakRef<Shape>> Hashed{WeakA, WeakB};
  EXPECT_TRUE(WeakA == A && A == WeakA && WeakA != B);
  A.reset();
  B.reset();
  EXPECT_TRUE(WeakA != WeakB && WeakA != WeakRef<Shape>());
  EXPECT_EQ(Ordered.erase(WeakA), 1U);
  EXPECT_EQ(Hashed.erase(WeakB), 1U);
  EXPECT_TRUE(*Ordered.begin() == WeakB && *Hashed.begin() == WeakA);
}

TEST(WeakRef, ConvertsToAVirtualBaseAfterItExpires) {
  struct Diamond : Mixin, virtual Shape {};
  Ref<Diamond> Object = mmake<Diamond>();
  WeakRef<Diamond> Weak = Object;
  EXPECT_EQ(WeakRef<Shape>(Weak).lock(), Object);
  EXPECT_EQ(Object.use_count(), 1);

  // Reading the dead object's vtable would trip AddressSanitizer.
  Object.reset();
  WeakRef<const Shape> Copied = Weak;
  EXPECT_TRUE(Copied.expired() && Copied == Weak);
  WeakRef<Shape> Moved = std::move(Weak);
  EXPECT_TRUE(Moved == Copied && !Moved.lock());
  EXPECT_TRUE(Weak == WeakRef<Diamond>()); // NOLINT(bugprone-use-after-move)
}

} // namespace
