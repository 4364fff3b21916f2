// One bit for each word of the address space: whether a Ref is there.
#ifndef REFS_SRC_REFSLOTS_H
#define REFS_SRC_REFSLOTS_H

#include <cstdint>

namespace refs::detail {

// trackRef and untrackRef set and clear the bits, without a lock. The bits are
// what tells a Ref from a raw pointer or a WeakRef to the same object.

bool isRefSlot(std::uintptr_t Address) noexcept;

/// Forgets the Refs in memory that is released without their destructors.
void clearRefSlots(std::uintptr_t Begin, std::uintptr_t End) noexcept;

} // namespace refs::detail

#endif // REFS_SRC_REFSLOTS_H
