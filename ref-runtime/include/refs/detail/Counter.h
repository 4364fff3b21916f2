// The two counts at the head of every block.
#ifndef REFS_DETAIL_COUNTER_H
#define REFS_DETAIL_COUNTER_H

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <utility>

namespace refs {

class RefCounter;

namespace detail {

/// Misuse that would corrupt memory stops the program in every build: a check
/// that followed NDEBUG would give inline functions two definitions.
[[noreturn, gnu::cold, gnu::noinline]] inline void
fail(const char *Message) noexcept {
  std::fprintf(stderr, "refs: fatal error: %s\n", Message);
  std::abort();
}

/// What all blocks of one type share.
struct BlockType {
  /// Destroys the object, then frees the block unless a WeakRef keeps it.
  void (*Destroy)(RefCounter *) noexcept;
  /// Frees a block that has outlived its object.
  void (*Free)(RefCounter *) noexcept;
  bool Atomic;
};

/// How a count is changed. Only the block can tell for an interface or WeakRef.
enum class Counting { Plain, Atomic, AskBlock };

struct Counts;

} // namespace detail

/// The head of the block that mmake allocates. It is opaque: a constructor that
/// receives one only hands it to its RefCounterable bases.
class alignas(8) RefCounter {
public:
  RefCounter(const RefCounter &) = delete;
  RefCounter &operator=(const RefCounter &) = delete;

private:
  friend struct detail::Counts;

  explicit RefCounter(const detail::BlockType *Of) noexcept : Type(Of) {}

  /// Positive while the object lives; see Counts for the negative ranges. The
  /// first count is mmake's own, so a Ref that comes and goes in the
  /// constructor destroys nothing.
  std::int32_t Strong = 1;
  /// The WeakRefs, plus one until the object has been destroyed.
  std::int32_t Weak = 1;
  const detail::BlockType *Type;
};

namespace detail {

/// Every operation on a RefCounter.
struct Counts {
  /// The strong count from the start of the destructor on. From here a Ref to
  /// self can neither return to zero nor make lock() succeed.
  static constexpr std::int32_t Dead = INT32_MIN / 2;
  /// Added to the strong count while a constructor that has the counter and may
  /// throw is running. Such counts are below Dead.
  static constexpr std::int32_t Unfinished = INT32_MIN;

  static RefCounter create(const BlockType *Type) noexcept {
    return RefCounter(Type);
  }

  template <Counting How> static void retain(RefCounter &C) noexcept {
    increment<How>(C, C.Strong);
  }

  template <Counting How> static void release(RefCounter &C) noexcept {
    if (__builtin_expect((isAtomic<How>(C) && isOnlyReference(C)) ||
                             decrement<How>(C, C.Strong),
                         false))
      C.Type->Destroy(&C);
  }

  /// Takes Unfinished off the strong count.
  template <Counting How> static void finish(RefCounter &C) noexcept {
    if (isAtomic<How>(C))
      __atomic_fetch_sub(&C.Strong, Unfinished, __ATOMIC_RELEASE);
    else
      C.Strong -= Unfinished;
  }

  /// Retains the object unless it is dead or dying.
  static bool tryRetain(RefCounter &C) noexcept {
    if (!C.Type->Atomic) {
      if (C.Strong <= 0 && !isBeingBuilt(C.Strong))
        return false;
      retain<Counting::Plain>(C);
      return true;
    }
    std::int32_t Seen = __atomic_load_n(&C.Strong, __ATOMIC_RELAXED);
    do {
      if (Seen <= 0 && !isBeingBuilt(Seen))
        return false;
      if (Seen == INT32_MAX)
        overflow();
    } while (!__atomic_compare_exchange_n(&C.Strong, &Seen, Seen + 1, true,
                                          __ATOMIC_ACQ_REL, __ATOMIC_RELAXED));
    return true;
  }

  static void retainWeak(RefCounter &C) noexcept {
    increment<Counting::AskBlock>(C, C.Weak);
  }

  static void releaseWeak(RefCounter &C) noexcept {
    if (decrement<Counting::AskBlock>(C, C.Weak))
      C.Type->Free(&C);
  }

  static std::int32_t rawStrong(const RefCounter &C) noexcept {
    return __atomic_load_n(&C.Strong, __ATOMIC_RELAXED);
  }

  static std::int32_t rawWeak(const RefCounter &C) noexcept {
    return __atomic_load_n(&C.Weak, __ATOMIC_ACQUIRE);
  }

  static void setStrong(RefCounter &C, std::int32_t Count) noexcept {
    __atomic_store_n(&C.Strong, Count, __ATOMIC_RELAXED);
  }

  static void setWeak(RefCounter &C, std::int32_t Count) noexcept {
    __atomic_store_n(&C.Weak, Count, __ATOMIC_RELAXED);
  }

  /// The strong and weak counts, for a thread that may not own the object.
  [[gnu::no_sanitize("thread")]] static std::pair<std::int32_t, std::int32_t>
  peek(const volatile RefCounter &C) noexcept {
    std::int32_t Strong = C.Strong;
    return {Strong < Dead ? Strong - Unfinished : Strong, +C.Weak};
  }

  static long useCount(const RefCounter *C) noexcept {
    std::int32_t Count = C ? rawStrong(*C) : 0;
    if (Count > 0)
      return Count;
    return isBeingBuilt(Count) ? Count - Unfinished : 0;
  }

private:
  /// A constructor that throws destroys its members before mmake can mark the
  /// object Dead [except.ctor]. The exception in flight is the only sign.
  [[gnu::cold]] static bool isUnwinding() noexcept {
    return std::uncaught_exceptions() > 0;
  }

  static bool isBeingBuilt(std::int32_t Strong) noexcept {
    return Strong < Dead && !isUnwinding();
  }

  [[noreturn]] static void overflow() noexcept {
    fail("too many references to one object; the limit is 2147483647");
  }

  template <Counting How> static bool isAtomic(const RefCounter &C) noexcept {
    return How == Counting::AskBlock ? C.Type->Atomic : How == Counting::Atomic;
  }

  /// With one Ref and no WeakRef, no other thread can reach the counts, which
  /// saves a locked instruction. Both must be read at once: between two loads,
  /// a thread could trade one kind of reference for the other.
  static bool isOnlyReference(const RefCounter &C) noexcept {
    using BothCounts [[gnu::may_alias]] = const std::uint64_t;
    if constexpr (__atomic_always_lock_free(sizeof(BothCounts), nullptr))
      return __atomic_load_n(reinterpret_cast<BothCounts *>(&C),
                             __ATOMIC_ACQUIRE) == 0x1'0000'0001;
    else
      return false;
  }

  template <Counting How>
  static void increment(const RefCounter &C, std::int32_t &Count) noexcept {
    if (isAtomic<How>(C)
            ? __atomic_fetch_add(&Count, 1, __ATOMIC_RELAXED) == INT32_MAX
            : __builtin_add_overflow(Count, 1, &Count))
      overflow();
  }

  /// Returns whether that was the last one.
  template <Counting How>
  static bool decrement(const RefCounter &C, std::int32_t &Count) noexcept {
    return isAtomic<How>(C)
               ? __atomic_sub_fetch(&Count, 1, __ATOMIC_ACQ_REL) == 0
               : --Count == 0;
  }
};

} // namespace detail
} // namespace refs

#endif // REFS_DETAIL_COUNTER_H
