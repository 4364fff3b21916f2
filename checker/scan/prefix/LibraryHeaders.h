//===- LibraryHeaders.h - The headers whose order does not matter ---------===//
//
// [using.headers] lets a program include the standard headers in any order.
// Other libraries promise no such thing, wherever they are installed, so these
// lists go by name.
//
//===----------------------------------------------------------------------===//

#ifndef ODR_TIDY_SCAN_PREFIX_LIBRARYHEADERS_H
#define ODR_TIDY_SCAN_PREFIX_LIBRARYHEADERS_H

#include "llvm/ADT/StringRef.h"
#include <optional>

namespace odr {

/// Numbers the C++ standard headers that a prefix may include early.
using HeaderId = uint8_t;
constexpr size_t MaxHoistableHeaders = 128;

std::optional<HeaderId> hoistableHeader(llvm::StringRef Name);
llvm::StringRef headerName(HeaderId Header);

/// Whether Name belongs to the C or C++ library, to POSIX or to the compiler.
bool isLibraryHeader(llvm::StringRef Name);

} // namespace odr

#endif
