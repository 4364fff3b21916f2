//===- PrecompiledCode.h - User code that passes for system code ----------===//
//
// CMake's wrapper for precompiled headers declares itself a system header, and
// Clang extends that to all that it includes. Header search still knows which
// files are system headers in their own right.
//
//===----------------------------------------------------------------------===//

#ifndef ODR_TIDY_EXTRACT_PRECOMPILEDCODE_H
#define ODR_TIDY_EXTRACT_PRECOMPILEDCODE_H

#include "clang/Basic/SourceManager.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace odr {

/// Whether Where is in a system header other than through CMake's wrapper.
bool isReallySystem(const clang::Preprocessor &PP, clang::SourceLocation Where);

/// While it lives, the source manager agrees with isReallySystem(). It must not
/// outlive the extraction, or the compiler would warn of what it finds there.
class PrecompiledUserCode {
public:
  explicit PrecompiledUserCode(const clang::Preprocessor &PP);
  ~PrecompiledUserCode();
  PrecompiledUserCode(const PrecompiledUserCode &) = delete;
  PrecompiledUserCode &operator=(const PrecompiledUserCode &) = delete;

  /// The starts of the files that are user code again.
  auto files() const { return llvm::make_first_range(Originals); }

private:
  const clang::SourceManager &Sources;
  std::vector<
      std::pair<clang::SourceLocation, clang::SrcMgr::CharacteristicKind>>
      Originals;
};

} // namespace odr

#endif
