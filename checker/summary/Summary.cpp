//===- Summary.cpp - What one translation unit says about the program -----===//

#include "summary/Summary.h"

namespace odr {

uint64_t digest(const Summary &S, const Definition &D) {
  constexpr uint16_t Significant =
      Definition::PassedInMemory | Definition::Union | Definition::OutOfLine;
  uint64_t Hash = mix(mix(uint64_t(D.Kind), uint64_t(D.From)),
                      mix(S.Terms.key(D.Pattern), D.Flags & Significant));
  Hash = mix(mix(Hash, D.Size << 16 | D.Alignment), D.BorrowedDigest);
  for (const Part &P : D.Parts) {
    Hash = mix(mix(Hash, S.Terms.key(P.Name)), S.Terms.key(P.Value));
    Hash = mix(Hash, uint64_t(P.Kind) << 32 | P.Code);
    Hash = mix(Hash, P.OffsetInBits ^ P.SizeInBits << 32);
  }
  for (const Binding &B : D.Bindings)
    Hash = mix(mix(Hash, S.Terms.key(B.Name)), S.Terms.key(B.Meaning));
  return Hash;
}

} // namespace odr
