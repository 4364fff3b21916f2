//===- Section.h - How summaries travel inside objects --------------------===//
//
// Each unit adds one record to a section, and the linker lays the records end
// to end. A record has the form of an ELF note, in every object format:
//
//   4 bytes   9, the size of the owner; numbers are in the target's byte order
//   4 bytes   the size of the summary
//   4 bytes   1, the type
//   12 bytes  "odr-tidy", the owner, padded with zeros
//   ...       the encoded summary, padded with zeros to a multiple of 4
//
// With --gc-sections, GNU ld keeps the notes of an object whose code it drops,
// but not its other unallocated sections.
//
//===----------------------------------------------------------------------===//

#ifndef ODR_TIDY_LINKED_SECTION_H
#define ODR_TIDY_LINKED_SECTION_H

#include "llvm/Support/Error.h"
#include <optional>

namespace llvm {
class Triple;
} // namespace llvm

namespace odr {

/// File-scope assembly that puts an encoded summary in the section. Nothing if
/// the target's objects cannot carry one.
std::optional<std::string> sectionAssembly(const llvm::Triple &Target,
                                           llvm::StringRef Summary);

/// The contents that a bitcode module's assembly would give the section.
std::string sectionFromAssembly(llvm::StringRef Assembly);

bool isSummarySection(llvm::StringRef Name);

/// The encoded summaries in a section, whose checksums are right.
llvm::Expected<std::vector<llvm::StringRef>>
splitSection(llvm::StringRef Contents);

} // namespace odr

#endif
