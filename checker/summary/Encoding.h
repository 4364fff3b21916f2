//===- Encoding.h - Summaries as bytes ------------------------------------===//

#ifndef ODR_TIDY_SUMMARY_ENCODING_H
#define ODR_TIDY_SUMMARY_ENCODING_H

#include "summary/Summary.h"
#include "llvm/Support/Error.h"

namespace odr {

/// The first bytes of an encoded summary.
constexpr llvm::StringLiteral SummaryMagic = "ODRS";

/// Writes S in its own version, so that an old summary never passes for a new.
std::string encode(const Summary &S);

/// Checks the header and the checksum of the summary at the start of Bytes,
/// and returns its length. A linker lays summaries end to end.
llvm::Expected<size_t> measure(llvm::StringRef Bytes);

/// Reads the summary at the start of Bytes. Every index in the result is in
/// range, whatever the input.
llvm::Expected<Summary> decode(llvm::StringRef Bytes);

/// Reads the part of a summary that lies under the header and the compression.
/// A fuzzer starts here, since it would never get past the checksum.
llvm::Expected<Summary> decodePayload(llvm::StringRef Payload,
                                      uint32_t Version = SummaryVersion);
std::string encodePayload(const Summary &S);

} // namespace odr

#endif
