// The bitmap of Ref addresses, mapped lazily for each region that holds one.
#include "RefSlots.h"

#include <refs/detail/Counter.h>
#include <refs/detail/Mode.h>

#include <algorithm>
#include <atomic>
#include <sys/mman.h>

namespace refs::detail {
namespace {

using Cell = std::atomic<std::uint64_t>;

constexpr std::uint64_t SlotBytes = sizeof(void *);
constexpr std::uint64_t CellBytes = 64 * SlotBytes;
constexpr std::uint64_t RegionBytes = std::uint64_t(1) << 30;
// Higher bits are tags, or zero.
constexpr std::uint64_t RegionCount = (std::uint64_t(1) << 48) / RegionBytes;
constexpr std::size_t BitmapBytes = RegionBytes / CellBytes * sizeof(Cell);

std::atomic<Cell *> Bitmaps[RegionCount];

std::atomic<Cell *> &bitmapOf(std::uint64_t Address) {
  return Bitmaps[Address / RegionBytes % RegionCount];
}

Cell *findCell(std::uint64_t Address) {
  Cell *Bitmap = bitmapOf(Address).load(std::memory_order_acquire);
  return Bitmap ? Bitmap + Address % RegionBytes / CellBytes : nullptr;
}

std::uint64_t bitOf(std::uint64_t Address) {
  return std::uint64_t(1) << Address % CellBytes / SlotBytes;
}

void mapBitmap(std::uint64_t Address) {
  void *Mapped = mmap(nullptr, BitmapBytes, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (Mapped == MAP_FAILED)
    fail("the memory analyzer is out of address space");
  Cell *Absent = nullptr;
  if (!bitmapOf(Address).compare_exchange_strong(Absent,
                                                 static_cast<Cell *>(Mapped)))
    munmap(Mapped, BitmapBytes);
}

// Reading first keeps untouched pages unmapped and shared cache lines clean.
void clearBits(Cell *Bits, std::uint64_t Mask) {
  if (Bits && (Bits->load(std::memory_order_relaxed) & Mask))
    Bits->fetch_and(~Mask, std::memory_order_relaxed);
}

} // namespace

void trackRef(const void *Slot) noexcept {
  auto Address = reinterpret_cast<std::uintptr_t>(Slot);
  if (!findCell(Address))
    mapBitmap(Address);
  if (!isRefSlot(Address))
    findCell(Address)->fetch_or(bitOf(Address), std::memory_order_relaxed);
}

void untrackRef(const void *Slot) noexcept {
  auto Address = reinterpret_cast<std::uintptr_t>(Slot);
  clearBits(findCell(Address), bitOf(Address));
}

bool isRefSlot(std::uintptr_t Address) noexcept {
  const Cell *Bits = findCell(Address);
  return Bits && (Bits->load(std::memory_order_relaxed) & bitOf(Address));
}

void clearRefSlots(std::uintptr_t Begin, std::uintptr_t End) noexcept {
  for (std::uint64_t First = Begin; First < End;) {
    std::uint64_t Next = First - First % CellBytes + CellBytes;
    std::uint64_t Last = std::min<std::uint64_t>(Next, End) - 1;
    std::uint64_t FromFirst = ~(bitOf(First) - 1);
    std::uint64_t ToLast = bitOf(Last) | (bitOf(Last) - 1);
    clearBits(findCell(First), FromFirst & ToLast);
    First = Next;
  }
}

} // namespace refs::detail
