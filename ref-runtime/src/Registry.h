// What the analyzer knows of the running program: allocations, sites and roots.
#ifndef REFS_SRC_REGISTRY_H
#define REFS_SRC_REGISTRY_H

#include <refs/Analyzer.h>

#include <map>
#include <mutex>
#include <tuple>

namespace refs::detail {

using Index = MemorySnapshot::Index;
constexpr Index None = MemorySnapshot::None;
constexpr std::size_t WordBytes = sizeof(std::uintptr_t);

/// The addresses [Begin, End).
struct Range {
  std::uintptr_t Begin = 0;
  std::uintptr_t End = 0;

  std::size_t size() const { return End - Begin; }
  /// The first address at which a pointer can be.
  std::uintptr_t firstWord() const { return Begin + -Begin % WordBytes; }
};

/// Reads the program's memory, padding and spare capacity included.
[[gnu::no_sanitize("address", "thread")]] inline std::uintptr_t
readWord(std::uintptr_t Address) {
  using Word [[gnu::may_alias]] = const volatile std::uintptr_t;
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return *reinterpret_cast<Word *>(Address);
}

/// An address that LeakSanitizer does not take for a pointer, so that tracking
/// an allocation does not hide its leak.
class HiddenAddress {
public:
  explicit HiddenAddress(std::uintptr_t Address) : Inverted(~Address) {}
  explicit HiddenAddress(const void *Pointer)
      : HiddenAddress(reinterpret_cast<std::uintptr_t>(Pointer)) {}

  std::uintptr_t get() const { return ~Inverted; }
  bool operator<(HiddenAddress Other) const { return get() < Other.get(); }

private:
  std::uintptr_t Inverted;
};

/// A block that mmake made, or else a plain heap buffer.
struct Allocation {
  std::size_t Size = 0;
  // The rest describes a block.
  std::uint64_t Id = 0;
  Index Site = None;
  std::uint32_t ObjectOffset = 0;
  /// operator new reported it, so operator delete will too.
  bool WasBuffer = false;

  bool isBlock() const { return Site != None; }
};

struct MarkedRoot {
  const void *Key;
  std::string Name;
  Range Variable;
};

/// While one lives, this thread's allocations are the analyzer's own and are
/// not tracked, which also keeps tracking from re-entering itself.
class OwnAllocations {
public:
  OwnAllocations();
  ~OwnAllocations();
  OwnAllocations(const OwnAllocations &) = delete;
  OwnAllocations &operator=(const OwnAllocations &) = delete;

  static bool active();

private:
  bool WasActive;
};

/// Memory in `Allocations` stays readable while the registry is locked, because
/// it is removed before it is freed.
struct Registry {
  /// Disjoint.
  std::map<HiddenAddress, Allocation> Allocations;
  std::size_t AllocatedBytes = 0;
  std::vector<MarkedRoot> Roots;
  /// With zero totals.
  std::vector<MemorySnapshot::Site> Sites;
  std::uint64_t NextId = 1;

  void add(const void *Memory, const Allocation &Added);
  /// Returns the size, or zero for memory that is not tracked.
  std::size_t remove(const void *Memory);
  Index internSite(const char *Signature, SourceSite Site);

private:
  // Each translation unit may have its own copy of a string.
  std::map<std::tuple<const char *, const char *, unsigned>, Index> ByAddress;
  std::map<std::tuple<std::string, std::string, unsigned>, Index> ByText;
};

/// The only way to the one registry, which is never destroyed.
class LockedRegistry {
public:
  LockedRegistry();
  Registry &operator*() const { return State; }
  Registry *operator->() const { return &State; }

private:
  OwnAllocations Own;
  std::lock_guard<std::mutex> Lock;
  Registry &State;
};

} // namespace refs::detail

#endif // REFS_SRC_REGISTRY_H
