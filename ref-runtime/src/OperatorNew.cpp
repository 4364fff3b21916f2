// Replaces the global operator new and delete, to learn the heap's buffers.
//
// An object owns the buffers that its memory points to. Two measures keep dead
// bytes from passing for such pointers: new memory is zeroed, and an address is
// not reused while a dangling pointer to it remains, as one does in a cleared
// std::function or in the spare capacity of a vector.
//
// The definitions are weak, and nothing else refers to this file, so those of
// the program or of a sanitizer come first.
#ifdef REFS_ANALYZER

#include "Registry.h"

#include <refs/detail/Block.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>

namespace refs::detail {
namespace {

/// Deleted memory that has not gone back to malloc. The registry's lock guards
/// it. A sweep reads the whole heap, so one is run only after deletions in
/// proportion to the heap.
class Quarantine {
public:
  void add(void *Memory, std::size_t Size, const Registry &State) {
    Held.push_back({Memory, Size, false});
    AddedBytes += Size + sizeof(Entry);
    if (AddedBytes > std::max(MinSweepBytes, State.AllocatedBytes))
      sweep(State);
  }

private:
  static constexpr std::size_t MinSweepBytes = std::size_t(1) << 20;

  struct Entry {
    void *Memory;
    std::size_t Size;
    bool PointedTo;

    std::uintptr_t begin() const {
      return reinterpret_cast<std::uintptr_t>(Memory);
    }
  };

  void sweep(const Registry &State) {
    std::sort(Held.begin(), Held.end(), [](const Entry &A, const Entry &B) {
      return A.begin() < B.begin();
    });
    for (const auto &[Begin, Live] : State.Allocations)
      markTargets({Begin.get(), Begin.get() + Live.Size});
    for (const MarkedRoot &Root : State.Roots)
      markTargets(Root.Variable);

    std::size_t Kept = 0;
    for (Entry Next : Held) {
      if (Next.PointedTo)
        Held[Kept++] = {Next.Memory, Next.Size, false};
      else
        std::free(Next.Memory);
    }
    Held.resize(Kept);
    AddedBytes = 0;
  }

  void markTargets(Range Live) {
    Range All{Held.front().begin(), Held.back().begin() + Held.back().Size};
    for (auto At = Live.firstWord(); At + WordBytes <= Live.End;
         At += WordBytes) {
      std::uintptr_t Word = readWord(At);
      if (Word < All.Begin || Word >= All.End)
        continue;
      Entry &Below = *std::prev(std::partition_point(
          Held.begin(), Held.end(),
          [Word](const Entry &E) { return E.begin() <= Word; }));
      Below.PointedTo |= Word - Below.begin() < Below.Size;
    }
  }

  std::vector<Entry> Held;
  std::size_t AddedBytes = 0;
};

Quarantine &theQuarantine() {
  static auto *NeverDestroyed = new Quarantine;
  return *NeverDestroyed;
}

void *allocateZeroed(std::size_t Size, std::size_t Alignment) {
  if (Alignment <= alignof(std::max_align_t))
    return std::calloc(1, Size);
  void *Memory = nullptr;
  if (posix_memalign(&Memory, Alignment, Size) != 0)
    return nullptr;
  return std::memset(Memory, 0, Size);
}

void *allocate(std::size_t Size, std::size_t Alignment) {
  Size = std::max<std::size_t>(Size, 1);
  for (;;) {
    if (void *Memory = allocateZeroed(Size, Alignment)) {
      trackBuffer(Memory, Size);
      return Memory;
    }
    if (std::new_handler MakeRoom = std::get_new_handler()) {
      MakeRoom();
      continue;
    }
#ifdef __cpp_exceptions
    throw std::bad_alloc();
#else
    fail("out of memory");
#endif
  }
}

template <class... Args> void *newOrNull(Args... Arguments) noexcept {
#ifdef __cpp_exceptions
  try {
    return ::operator new(Arguments...);
  } catch (...) {
    return nullptr;
  }
#else
  return ::operator new(Arguments...);
#endif
}

void deallocate(void *Memory) noexcept {
  if (Memory && !OwnAllocations::active()) {
    LockedRegistry State;
    if (std::size_t Size = State->remove(Memory)) {
      // AddressSanitizer has a quarantine too, and must see the deletion.
      if (!hasAddressSanitizer())
        return theQuarantine().add(Memory, Size, *State);
    }
  }
  std::free(Memory);
}

} // namespace
} // namespace refs::detail

using Alignment = std::align_val_t;
using NoThrow = const std::nothrow_t &;
using refs::detail::newOrNull;
using std::size_t;

[[gnu::weak]] void *operator new(size_t Size) {
  return refs::detail::allocate(Size, 1);
}
[[gnu::weak]] void *operator new(size_t Size, Alignment Align) {
  return refs::detail::allocate(Size, static_cast<size_t>(Align));
}
[[gnu::weak]] void operator delete(void *Memory) noexcept {
  refs::detail::deallocate(Memory);
}
[[gnu::weak]] void operator delete(void *Memory, Alignment) noexcept {
  refs::detail::deallocate(Memory);
}

// The other forms forward as [new.delete] says. They are spelled out because a
// sanitizer's versions would not.
// clang-format off
[[gnu::weak]] void *operator new[](size_t S) { return operator new(S); }
[[gnu::weak]] void *operator new[](size_t S, Alignment A) { return operator new(S, A); }
[[gnu::weak]] void *operator new(size_t S, NoThrow) noexcept { return newOrNull(S); }
[[gnu::weak]] void *operator new[](size_t S, NoThrow) noexcept { return newOrNull(S); }
[[gnu::weak]] void *operator new(size_t S, Alignment A, NoThrow) noexcept { return newOrNull(S, A); }
[[gnu::weak]] void *operator new[](size_t S, Alignment A, NoThrow) noexcept { return newOrNull(S, A); }
[[gnu::weak]] void operator delete[](void *P) noexcept { operator delete(P); }
[[gnu::weak]] void operator delete(void *P, size_t) noexcept { operator delete(P); }
[[gnu::weak]] void operator delete[](void *P, size_t) noexcept { operator delete[](P); }
[[gnu::weak]] void operator delete(void *P, NoThrow) noexcept { operator delete(P); }
[[gnu::weak]] void operator delete[](void *P, NoThrow) noexcept { operator delete[](P); }
[[gnu::weak]] void operator delete[](void *P, Alignment A) noexcept { operator delete(P, A); }
[[gnu::weak]] void operator delete(void *P, size_t, Alignment A) noexcept { operator delete(P, A); }
[[gnu::weak]] void operator delete[](void *P, size_t, Alignment A) noexcept { operator delete[](P, A); }
[[gnu::weak]] void operator delete(void *P, Alignment A, NoThrow) noexcept { operator delete(P, A); }
[[gnu::weak]] void operator delete[](void *P, Alignment A, NoThrow) noexcept { operator delete[](P, A); }
// clang-format on

#endif // REFS_ANALYZER
