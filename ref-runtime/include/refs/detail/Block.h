// Allocates, constructs, destroys and frees one counter with its object.
#ifndef REFS_DETAIL_BLOCK_H
#define REFS_DETAIL_BLOCK_H

#include <refs/detail/Counterable.h>
#include <refs/detail/Mode.h>

#include <cstddef>
#include <new>
#include <type_traits>
#include <utility>

// Weak references find AddressSanitizer at link time. Testing for it with the
// preprocessor would make Block differ between sanitized files and the rest.
#ifdef __ELF__
// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" {
[[gnu::weak, gnu::visibility("default")]] void
__asan_poison_memory_region(const volatile void *, std::size_t);
[[gnu::weak, gnu::visibility("default")]] void
__asan_unpoison_memory_region(const volatile void *, std::size_t);
}
// NOLINTEND(bugprone-reserved-identifier)
#endif

namespace refs::detail {

inline bool hasAddressSanitizer() noexcept {
#ifdef __ELF__
  return &__asan_poison_memory_region != nullptr;
#else
  return false;
#endif
}

inline void setPoisoned([[maybe_unused]] void *Begin,
                        [[maybe_unused]] std::size_t Size,
                        [[maybe_unused]] bool Poisoned) noexcept {
#ifdef __ELF__
  if (auto *Mark = Poisoned ? &__asan_poison_memory_region
                            : &__asan_unpoison_memory_region)
    Mark(Begin, Size);
#endif
}

/// Converts to `RefCounter *` and, unlike one, not to `bool` or `void *`.
struct CounterArgument {
  template <class To,
            std::enable_if_t<std::is_same_v<To, RefCounter *> ||
                                 std::is_same_v<To, const RefCounter *>,
                             int> = 0>
  operator To() const;
};
struct UnrelatedArgument {};

/// Whether T can be made from `{First}, Args...`. The braces hide constructors
/// that deduce their first parameter [temp.deduct.call].
template <class T, class First, class... Args>
auto takesBraced(int)
    -> decltype(::new T({std::declval<First>()}, std::declval<Args>()...),
                std::true_type());
template <class...> std::false_type takesBraced(...);

/// Whether a T that accepts any first argument also has an overload for the
/// counter.
template <class T, class... Args> constexpr bool overloadsForCounter() {
  using Unrelated = decltype(takesBraced<T, UnrelatedArgument, Args...>(0));
  using Converted = decltype(takesBraced<T, CounterArgument, Args...>(0));
  using Exact = decltype(takesBraced<T, RefCounter *, Args...>(0));
  using AnyPointer = decltype(takesBraced<T, UnrelatedArgument *, Args...>(0));
  // If braces hide nothing, the overload shows by making the call ambiguous.
  return Unrelated() ? !Converted() : Exact() && !AnyPointer();
}

/// Whether T's constructor asks for the counter. One that accepts any first
/// argument at all does not. Beside such a one, a constructor that does ask is
/// chosen only if T cannot do without.
template <class T, class... Args> constexpr bool takesCounter() {
  if constexpr (!std::is_constructible_v<T, CounterArgument, Args...>)
    return false;
  else if constexpr (!std::is_constructible_v<T, UnrelatedArgument, Args...>)
    return true;
  else
    return !std::is_constructible_v<T, Args...> &&
           overloadsForCounter<T, Args...>();
}

template <class T, class = void> inline constexpr bool CanPostConstruct = false;
template <class T>
inline constexpr bool CanPostConstruct<
    T, std::void_t<decltype(std::declval<T &>().PostRefConstruct())>> = true;

struct PostConstructDecoy {
  void PostRefConstruct();
};
template <class T> struct PostConstructProbe : T, PostConstructDecoy {
  // A virtual destructor needs one, and T's may be private.
  static void operator delete(void *) noexcept {}
};

/// Whether T has the name at all, even private or ambiguous: then it clashes
/// with the decoy's. A final class cannot be asked.
template <class T> constexpr bool namesPostConstruct() {
  if constexpr (std::is_final_v<T>)
    return false;
  else
    return !CanPostConstruct<PostConstructProbe<T>>;
}

REFS_DETAIL_BEGIN_ANALYZED
REFS_DETAIL_BEGIN_HOOKED

/// One allocation: a RefCounter, padding if T is over-aligned, and a T.
template <class T> class Block {
public:
  /// Returns a new object, and with it one strong count.
  template <class... Args>
  static T *create([[maybe_unused]] SourceSite Site, Args &&...Arguments) {
    constexpr bool TakesCounter = takesCounter<T, Args...>();
    // Only such a constructor can leave a WeakRef to a half-destroyed object.
    constexpr bool Guarded =
        TakesCounter &&
        !std::is_nothrow_constructible_v<T, RefCounter *, Args...>;
    constexpr std::int32_t OwnCount = Guarded ? Counts::Unfinished + 1 : 1;

    auto *Counter = ::new (allocate()) RefCounter(Counts::create(&Type));
    if constexpr (Guarded)
      Counts::setStrong(*Counter, OwnCount);
    REFS_DETAIL_IF_HOOKED(onBlockAllocated(Counter, Size));
    REFS_DETAIL_IF_ANALYZED(
        trackBlock(Counter, Size, Offset, signatureOf<T>(), Site));

    Unwinder OnThrow{Counter, OwnCount};
    T *Object;
    if constexpr (TakesCounter)
      Object = ::new (storage(Counter)) T(static_cast<RefCounter *>(Counter),
                                          std::forward<Args>(Arguments)...);
    else
      Object = ::new (storage(Counter)) T(std::forward<Args>(Arguments)...);
    OnThrow.Counter = nullptr;

    if constexpr (Guarded)
      Counts::finish<CountingOf<T>>(*Counter);
    Access::share(Object, Counter);
    return Object;
  }

private:
  static constexpr std::size_t Offset = alignof(T) > sizeof(RefCounter)
                                            ? alignof(T)
                                            : sizeof(RefCounter);
  static constexpr std::size_t Size = Offset + sizeof(T);
  static constexpr bool OverAligned =
      alignof(T) > __STDCPP_DEFAULT_NEW_ALIGNMENT__;

  /// Cleans up after a constructor that throws. Unlike `catch`, this is the
  /// same code with and without -fno-exceptions.
  struct Unwinder {
    RefCounter *Counter;
    std::int32_t OwnCount;

    ~Unwinder() {
      if (!Counter)
        return;
      if (Counts::rawStrong(*Counter) != OwnCount)
        fail("a constructor threw while a Ref to its object is still held; "
             "give out a WeakRef, or give out the Ref in PostRefConstruct");
      Counts::setStrong(*Counter, Counts::Dead);
      retire(Counter);
    }
  };

  static void *storage(RefCounter *Counter) noexcept {
    return reinterpret_cast<char *>(Counter) + Offset;
  }

  static void *allocate() {
    if constexpr (OverAligned)
      return ::operator new(Size, std::align_val_t(alignof(T)));
    else
      return ::operator new(Size);
  }

  static void deallocate(RefCounter *Counter) noexcept {
    REFS_DETAIL_IF_ANALYZED(untrackBlock(Counter));
    REFS_DETAIL_IF_HOOKED(onBlockFreed(Counter));
    if constexpr (OverAligned)
      ::operator delete(Counter, std::align_val_t(alignof(T)));
    else
      ::operator delete(Counter);
  }

  static void destroy(RefCounter *Counter) noexcept {
    Counts::setStrong(*Counter, Counts::Dead);
    std::launder(static_cast<T *>(storage(Counter)))->T::~T();
    if (Counts::rawStrong(*Counter) != Counts::Dead)
      fail("a Ref made in a destructor outlives its object");
    retire(Counter);
  }

  /// Gives up the weak count that the object held on its own block.
  static void retire(RefCounter *Counter) noexcept {
    if (Counts::rawWeak(*Counter) == 1)
      return deallocate(Counter);
    setPoisoned(storage(Counter), sizeof(T), true);
    Counts::releaseWeak(*Counter);
  }

  static void freeRetired(RefCounter *Counter) noexcept {
    setPoisoned(storage(Counter), sizeof(T), false);
    deallocate(Counter);
  }

  static constexpr BlockType Type{&destroy, &freeRetired, IsAtomic<T>};
};

REFS_DETAIL_END_HOOKED
REFS_DETAIL_END_ANALYZED

} // namespace refs::detail

#endif // REFS_DETAIL_BLOCK_H
