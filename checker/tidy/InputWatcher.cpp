//===- InputWatcher.cpp - The inputs of a parse that is not ours ----------===//

#include "tidy/InputWatcher.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace odr {
namespace {

/// Also lists what a precompiled header or a module was made from.
class FilesRead : public DependencyCollector {
  bool needSystemDependencies() override { return true; }
  bool sawDependency(StringRef Name, bool, bool, bool IsModuleFile,
                     bool) override {
    return !IsModuleFile && !Name.starts_with("<");
  }
};

/// Lists the places where a new file would change what a directive finds.
class FilesMissed : public PPCallbacks {
public:
  explicit FilesMissed(Preprocessor &PP) : PP(PP) {}

  llvm::StringSet<> Paths;

private:
  void InclusionDirective(SourceLocation Hash, const Token &, StringRef Name,
                          bool Angled, CharSourceRange,
                          OptionalFileEntryRef Found, StringRef, StringRef,
                          const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    retrace(Hash, Name, Angled, Found);
  }

  void HasInclude(SourceLocation Where, StringRef Name, bool Angled,
                  OptionalFileEntryRef Found,
                  SrcMgr::CharacteristicKind) override {
    retrace(Where, Name, Angled, Found);
  }

  void retrace(SourceLocation Where, StringRef Name, bool Angled,
               OptionalFileEntryRef Found) {
    const SourceManager &Sources = PP.getSourceManager();
    auto EndsIn = [&](StringRef Folder) {
      SmallString<256> Path(Folder);
      llvm::sys::path::append(Path, Name);
      OptionalFileEntryRef There = PP.getFileManager().getOptionalFileRef(Path);
      if (!There)
        Paths.insert(Path);
      return There && Found && *There == *Found;
    };
    if (llvm::sys::path::is_absolute(Name)) {
      EndsIn("");
      return;
    }
    if (OptionalFileEntryRef Includer = Sources.getFileEntryRefForID(
            Sources.getFileID(Sources.getExpansionLoc(Where)));
        !Angled && Includer && EndsIn(Includer->getDir().getName()))
      return;
    if (!Searched.insert(((Angled ? "<" : "\"") + Name).str()).second)
      return;
    const HeaderSearch &Search = PP.getHeaderSearchInfo();
    for (const DirectoryLookup &Folder : llvm::make_range(
             Angled ? Search.angled_dir_begin() : Search.search_dir_begin(),
             Search.search_dir_end()))
      if (Folder.isNormalDir() && EndsIn(Folder.getName()))
        return;
  }

  Preprocessor &PP;
  llvm::StringSet<> Searched;
};

} // namespace

std::function<void(ParsedUnit &)> watchInputs(CompilerInstance &Compiler) {
  Preprocessor &PP = Compiler.getPreprocessor();
  auto Read = std::make_shared<FilesRead>();
  Read->attachToPreprocessor(PP);
  Compiler.addDependencyCollector(Read);
  auto Callbacks = std::make_unique<FilesMissed>(PP);
  const llvm::StringSet<> &Missed = Callbacks->Paths;
  PP.addPPCallbacks(std::move(Callbacks));

  return [&Compiler, &Missed, Read](ParsedUnit &Into) {
    FileManager &Files = Compiler.getFileManager();
    auto Absolute = [&](SmallString<256> Path) {
      Files.makeAbsolutePath(Path);
      return std::string(Path);
    };
    for (StringRef Path : Missed.keys())
      if (std::string Whole = Absolute(Path);
          !llvm::sys::fs::is_directory(Whole))
        Into.Inputs.addLookup(Whole, InputList::Presence::Missing);
    // The parse's own buffers count, since a file may have changed since.
    for (StringRef Path : Read->getDependencies()) {
      OptionalFileEntryRef File = Files.getOptionalFileRef(Path);
      std::optional<llvm::MemoryBufferRef> Buffer;
      if (File)
        Buffer =
            Compiler.getSourceManager().getMemoryBufferForFileOrNone(*File);
      Into.Files.push_back(Absolute(Path));
      Into.Inputs.addContents(Into.Files.back(),
                              Buffer ? Buffer->getBuffer() : "unreadable");
    }
  };
}

} // namespace odr
