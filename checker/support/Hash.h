//===- Hash.h - Hashes that are the same everywhere -----------------------===//

#ifndef ODR_TIDY_SUPPORT_HASH_H
#define ODR_TIDY_SUPPORT_HASH_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <string>

namespace odr {

/// Folds Value into Hash. The result is the same on every host and with every
/// version of LLVM, which llvm::hash_combine does not promise.
inline uint64_t mix(uint64_t Hash, uint64_t Value) {
  Hash = (Hash ^ (Hash >> 31)) * 0x9e3779b97f4a7c15 + Value;
  Hash = (Hash ^ (Hash >> 29)) * 0xbf58476d1ce4e5b9;
  return Hash ^ (Hash >> 32);
}
uint64_t mix(uint64_t Hash, llvm::StringRef Text);

uint64_t mixAll(uint64_t Hash, llvm::ArrayRef<std::string> Texts);

} // namespace odr

#endif
