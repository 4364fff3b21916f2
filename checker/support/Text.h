//===- Text.h - Text as messages show it ----------------------------------===//

#ifndef ODR_TIDY_SUPPORT_TEXT_H
#define ODR_TIDY_SUPPORT_TEXT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace odr {

/// Spells control characters as <U+001B> and bytes that are not UTF-8 as <E9>,
/// as Clang does, so that no file can steer a terminal.
std::string printable(llvm::StringRef Text);

/// "1 byte", "2 bytes".
std::string counted(uint64_t Count, llvm::StringRef Noun);

/// The bytes in the identifier, or else the one character, that starts Text.
size_t lengthOfWord(llvm::StringRef Text);

/// The one of Known that Name may be a slip for. Empty if none is that near.
llvm::StringRef nearest(llvm::StringRef Name,
                        llvm::ArrayRef<llvm::StringRef> Known);

/// Ends a message about a name that is none of Known: with the nearest if there
/// is a near one, and otherwise with a list.
std::string suggest(llvm::StringRef Name,
                    llvm::ArrayRef<llvm::StringRef> Known);

/// Takes one character off Text, and returns it as printable() would.
std::string takePrintableCharacter(llvm::StringRef &Text);

} // namespace odr

#endif
