//===- FileKind.cpp - What a file is, to go by its name -------------------===//

#include "support/FileKind.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace odr {

FileKind fileKind(StringRef Path) {
  StringRef Written = sys::path::extension(Path);
  // Only these two tell C++ from C by a capital.
  if (Written == ".C")
    return FileKind::CxxSource;
  if (Written == ".M")
    return FileKind::ObjectiveCxxSource;

  std::string Extension = Written.lower();
  auto IsOneOf = [&](std::initializer_list<StringRef> Extensions) {
    return is_contained(Extensions, Extension);
  };
  if (IsOneOf({".cpp", ".cc", ".cxx", ".c++", ".cp"}))
    return FileKind::CxxSource;
  if (IsOneOf({".cppm", ".ccm", ".cxxm", ".c++m", ".ixx"}))
    return FileKind::CxxModule;
  if (Extension == ".mm")
    return FileKind::ObjectiveCxxSource;
  if (IsOneOf({".c", ".m", ".cu"}))
    return FileKind::OtherSource;
  if (IsOneOf(
          {".h", ".hh", ".hp", ".hpp", ".hxx", ".h++", ".inl", ".ipp", ".tcc"}))
    return FileKind::Header;
  return FileKind::Unknown;
}

} // namespace odr
