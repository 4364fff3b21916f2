//===- Hash.cpp - Hashes that are the same everywhere ---------------------===//

#include "support/Hash.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace odr {

uint64_t mix(uint64_t Hash, StringRef Text) {
  return mix(Hash, xxh3_64bits(Text));
}

uint64_t mixAll(uint64_t Hash, ArrayRef<std::string> Texts) {
  for (const std::string &Text : Texts)
    Hash = mix(Hash, Text);
  return mix(Hash, Texts.size());
}

} // namespace odr
