// Records the allocations, blocks and roots that the program reports.
#include "Registry.h"
#include "RefSlots.h"

#include <algorithm>
#include <pthread.h>
#include <string_view>

// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" [[gnu::weak]] int __sanitizer_install_malloc_and_free_hooks(
    void (*OnMalloc)(const volatile void *, std::size_t),
    void (*OnFree)(const volatile void *));

namespace refs {
namespace detail {
namespace {

// The other TLS models may allocate on first use.
[[gnu::tls_model("initial-exec")]] thread_local bool InAnalyzer = false;
std::mutex RegistryMutex;

Registry &theRegistry() {
  static auto *State = new Registry;
  return *State;
}

/// GCC's signature ends in "[with T = Name]", and Clang's in "[T = Name]".
std::string typeName(std::string_view Signature) {
  std::size_t Begin = Signature.find("T = ");
  if (Begin == std::string_view::npos)
    return std::string(Signature);
  Begin += 4;
  return std::string(Signature.substr(Begin, Signature.rfind(']') - Begin));
}

[[gnu::constructor(101)]] void attachToProcess() {
  pthread_atfork([] { RegistryMutex.lock(); }, [] { RegistryMutex.unlock(); },
                 [] { RegistryMutex.unlock(); });
  // A sanitizer's operator new takes the place of ours.
  if (&__sanitizer_install_malloc_and_free_hooks)
    __sanitizer_install_malloc_and_free_hooks(
        [](const volatile void *Memory, std::size_t Size) {
          trackBuffer(const_cast<const void *>(Memory), Size);
        },
        [](const volatile void *Memory) {
          untrackBuffer(const_cast<const void *>(Memory));
        });
}

} // namespace

OwnAllocations::OwnAllocations() : WasActive(InAnalyzer) { InAnalyzer = true; }
OwnAllocations::~OwnAllocations() { InAnalyzer = WasActive; }
bool OwnAllocations::active() { return InAnalyzer; }

LockedRegistry::LockedRegistry() : Lock(RegistryMutex), State(theRegistry()) {}

void Registry::add(const void *Memory, const Allocation &Added) {
  HiddenAddress Begin(Memory);
  // An overlap means that a pool is being carved up. The pieces replace the
  // pool, unless it is part of an object, which then owns them all anyway.
  auto After = Allocations.lower_bound(HiddenAddress(Begin.get() + Added.Size));
  while (After != Allocations.begin()) {
    auto Last = std::prev(After);
    if (Last->first.get() + Last->second.Size <= Begin.get())
      break;
    if (Last->second.isBlock())
      return;
    AllocatedBytes -= Last->second.Size;
    Allocations.erase(Last);
  }
  Allocations.emplace_hint(After, Begin, Added);
  AllocatedBytes += Added.Size;
}

std::size_t Registry::remove(const void *Memory) {
  auto Found = Allocations.find(HiddenAddress(Memory));
  if (Found == Allocations.end())
    return 0;
  std::size_t Size = Found->second.Size;
  clearRefSlots(Found->first.get(), Found->first.get() + Size);
  AllocatedBytes -= Size;
  Allocations.erase(Found);
  return Size;
}

Index Registry::internSite(const char *Signature, SourceSite Site) {
  auto [Known, IsNew] =
      ByAddress.try_emplace({Signature, Site.File, Site.Line});
  if (IsNew) {
    MemorySnapshot::Site Named{typeName(Signature), Site.File ? Site.File : "",
                               Site.Line};
    Known->second =
        ByText.try_emplace({Named.Type, Named.File, Named.Line}, Sites.size())
            .first->second;
    if (Known->second == Sites.size())
      Sites.push_back(std::move(Named));
  }
  return Known->second;
}

void trackBlock(const RefCounter *Block, std::size_t Size,
                std::size_t ObjectOffset, const char *Signature,
                SourceSite Site) noexcept {
  LockedRegistry State;
  Allocation Made{Size, State->NextId++, State->internSite(Signature, Site),
                  static_cast<std::uint32_t>(ObjectOffset)};
  auto Found = State->Allocations.find(HiddenAddress(Block));
  Made.WasBuffer =
      Found != State->Allocations.end() && Found->second.Size == Size;
  if (Made.WasBuffer)
    Found->second = Made;
  else
    State->add(Block, Made);
}

void untrackBlock(const RefCounter *Block) noexcept {
  LockedRegistry State;
  auto Found = State->Allocations.find(HiddenAddress(Block));
  // The block is a plain buffer again until operator delete reports it.
  if (Found != State->Allocations.end() && Found->second.WasBuffer)
    Found->second = {Found->second.Size};
  else
    State->remove(Block);
}

void trackRoot(const void *Key, const char *Name, const void *Variable,
               std::size_t Size) {
  auto Begin = reinterpret_cast<std::uintptr_t>(Variable);
  LockedRegistry State;
  State->Roots.push_back({Key, Name ? Name : "", {Begin, Begin + Size}});
}

void untrackRoot(const void *Key) noexcept {
  LockedRegistry State;
  auto &Roots = State->Roots;
  // Marks mostly end in the reverse of the order in which they began.
  auto Found =
      std::find_if(Roots.rbegin(), Roots.rend(),
                   [Key](const auto &Root) { return Root.Key == Key; });
  if (Found != Roots.rend())
    Roots.erase(std::prev(Found.base()));
}

} // namespace detail

void trackBuffer(const void *Buffer, std::size_t Size) noexcept {
  if (Buffer && Size && !detail::OwnAllocations::active())
    detail::LockedRegistry()->add(Buffer, {Size});
}

void untrackBuffer(const void *Buffer) noexcept {
  if (Buffer && !detail::OwnAllocations::active())
    detail::LockedRegistry()->remove(Buffer);
}

} // namespace refs
