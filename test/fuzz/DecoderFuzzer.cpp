//===- DecoderFuzzer.cpp - Feeds the summary reader arbitrary bytes -------===//

#include "summary/Encoding.h"
#include <cstdlib>

using namespace odr;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  llvm::StringRef Bytes(reinterpret_cast<const char *>(Data), Size);
  llvm::consumeError(decode(Bytes).takeError());

  llvm::Expected<Summary> S = decodePayload(Bytes);
  if (!S) {
    llvm::consumeError(S.takeError());
    return 0;
  }
  for (const Definition &D : S->Definitions) {
    S->Terms.print(D.Name);
    S->Terms.scopeOf(D.Name);
  }
  // Whatever is accepted can be written and read again, to the same effect.
  std::string Again = encodePayload(*S);
  if (encodePayload(llvm::cantFail(decodePayload(Again))) != Again)
    std::abort();
  return 0;
}
