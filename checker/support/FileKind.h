//===- FileKind.h - What a file is, to go by its name ---------------------===//

#ifndef ODR_TIDY_SUPPORT_FILEKIND_H
#define ODR_TIDY_SUPPORT_FILEKIND_H

#include "llvm/ADT/StringRef.h"

namespace odr {

enum class FileKind {
  CxxSource,
  /// The source of a C++20 module.
  CxxModule,
  ObjectiveCxxSource,
  /// C, Objective-C or CUDA.
  OtherSource,
  Header,
  Unknown,
};

FileKind fileKind(llvm::StringRef Path);

inline bool isCxxSource(FileKind Kind) {
  return Kind == FileKind::CxxSource || Kind == FileKind::CxxModule;
}

} // namespace odr

#endif
