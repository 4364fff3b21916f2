//===- PrecompiledCode.cpp - User code that passes for system code --------===//

#include "extract/PrecompiledCode.h"
#include "extract/ClangInternals.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace odr {

static bool isWrapper(StringRef Path) {
  return Path.contains("cmake_pch") &&
         llvm::sys::path::filename(Path).starts_with("cmake_pch");
}

static bool usesWrapper(const Preprocessor &PP) {
  const PreprocessorOptions &Options = PP.getPreprocessorOpts();
  return isWrapper(Options.ImplicitPCHInclude) ||
         llvm::any_of(Options.Includes, isWrapper);
}

/// Whether the wrapper includes File by way of user code alone.
static bool isWrapped(const Preprocessor &PP, FileID File) {
  const SourceManager &Sources = PP.getSourceManager();
  for (FileID Next = File;;
       Next = Sources.getFileID(Sources.getIncludeLoc(Next))) {
    OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(Next);
    if (!Entry)
      return false;
    if (isWrapper(Entry->getName()))
      return Next != File;
    if (SrcMgr::isSystem(PP.getHeaderSearchInfo().getFileDirFlavor(*Entry)))
      return false;
  }
}

bool isReallySystem(const Preprocessor &PP, SourceLocation Where) {
  const SourceManager &Sources = PP.getSourceManager();
  return Sources.isInSystemHeader(Where) &&
         !(usesWrapper(PP) &&
           isWrapped(PP, Sources.getFileID(Sources.getExpansionLoc(Where))));
}

PrecompiledUserCode::PrecompiledUserCode(const Preprocessor &PP)
    : Sources(PP.getSourceManager()) {
  if (!usesWrapper(PP))
    return;
  // Returns how many entries it has dealt with. Those that a system header
  // gave rise to are passed over, since each would have to be loaded.
  auto Visit = [&](const SrcMgr::SLocEntry &Entry) -> unsigned {
    if (!Entry.isFile() ||
        !SrcMgr::isSystem(Entry.getFile().getFileCharacteristic()))
      return 1;
    auto Start = SourceLocation::getFromRawEncoding(Entry.getOffset());
    FileID File = Sources.getFileID(Start);
    if (isWrapped(PP, File))
      Originals.emplace_back(Start, Entry.getFile().getFileCharacteristic());
    else if (Sources.getFileEntryRefForID(File))
      return std::max(1U, Sources.getNumCreatedFIDsForFileID(File));
    return 1;
  };
  // Loaded entries are numbered backwards.
  for (int I = int(Sources.loaded_sloc_entry_size()) - 1; I >= 0;)
    I -= Visit(Sources.getLoadedSLocEntry(I));
  for (unsigned I = 1; I < Sources.local_sloc_entry_size();)
    I += Visit(Sources.getLocalSLocEntry(I));

  for (SourceLocation Start : files())
    setFileCharacteristic(Sources, Sources.getFileID(Start), SrcMgr::C_User);
}

PrecompiledUserCode::~PrecompiledUserCode() {
  for (auto [Start, Kind] : Originals)
    setFileCharacteristic(Sources, Sources.getFileID(Start), Kind);
}

} // namespace odr
