//===- IncludeWatcher.h - The preprocessor's events, as sharing sees them -===//
//
// Only the files of scan/ that work with Clang include this.
//
//===----------------------------------------------------------------------===//

#ifndef ODR_TIDY_SCAN_PREFIX_INCLUDEWATCHER_H
#define ODR_TIDY_SCAN_PREFIX_INCLUDEWATCHER_H

#include "scan/prefix/LibraryHeaders.h"
#include "clang/Lex/Preprocessor.h"

namespace odr {

class IncludeWatcher : public clang::PPCallbacks {
public:
  explicit IncludeWatcher(clang::Preprocessor &PP)
      : PP(PP), Sources(PP.getSourceManager()) {}

protected:
  struct Include {
    clang::SourceLocation Where;
    llvm::StringRef Name;
    bool Angled;
    clang::OptionalFileEntryRef File;
    bool System;
  };

  /// Is called whether or not the file is then entered.
  virtual void onInclude(const Include &) {}
  virtual void onEnter(clang::FileID, bool /*System*/) {}
  virtual void onLeave() {}
  /// A macro is expanded, or a directive asks whether there is one.
  virtual void onMacroUse(const clang::IdentifierInfo &) {}
  /// Any #define or #undef.
  virtual void onMacroDirective() {}
  /// A directive gives a name another meaning than it had.
  virtual void onMacroChange(const clang::IdentifierInfo &,
                             clang::SourceLocation) {}

  /// Whether the current file is a library header, or is part of one.
  bool inLibrary() const { return InLibrary.back(); }

  const clang::FileEntry *fileOf(clang::SourceLocation Where) const {
    return Sources.getFileEntryForID(
        Sources.getFileID(Sources.getExpansionLoc(Where)));
  }

  /// Whether the #pragma that starts at Hash bears on warnings alone.
  bool onlyTunesWarnings(clang::SourceLocation Hash) const {
    llvm::StringRef Text = Sources.getCharacterData(Hash);
    auto Take = [&](llvm::StringRef Word) {
      Text = Text.ltrim(" \t");
      return Text.consume_front(Word);
    };
    return Take("#") && Take("pragma") &&
           (Take("warning") ||
            ((Take("GCC") || Take("clang")) && Take("diagnostic")));
  }

  clang::Preprocessor &PP;
  const clang::SourceManager &Sources;

private:
  using Location = clang::SourceLocation;
  using Token = clang::Token;
  using Definition = clang::MacroDefinition;
  using Characteristic = clang::SrcMgr::CharacteristicKind;

  void InclusionDirective(Location, const Token &, llvm::StringRef Name,
                          bool Angled, clang::CharSourceRange NameRange,
                          clang::OptionalFileEntryRef File, llvm::StringRef,
                          llvm::StringRef, const clang::Module *, bool,
                          Characteristic Kind) final {
    NextIsLibrary = inLibrary() || isLibraryHeader(Name);
    onInclude({Sources.getExpansionLoc(NameRange.getBegin()), Name, Angled,
               File, isSystem(Kind)});
  }

  void LexedFileChanged(clang::FileID File, LexedFileChangeReason Reason,
                        Characteristic Kind, clang::FileID, Location) final {
    if (Reason == LexedFileChangeReason::EnterFile) {
      InLibrary.push_back(NextIsLibrary && isSystem(Kind));
      onEnter(File, isSystem(Kind));
    } else {
      InLibrary.pop_back();
      onLeave();
    }
  }

  void MacroDefined(const Token &Name,
                    const clang::MacroDirective *Directive) final {
    onMacroDirective();
    const clang::MacroDirective *Before = Directive->getPrevious();
    if (!Before || !Before->isDefined() ||
        !Before->getMacroInfo()->isIdenticalTo(*Directive->getMacroInfo(), PP,
                                               /*Syntactically=*/true))
      onMacroChange(*Name.getIdentifierInfo(), Name.getLocation());
  }
  void MacroUndefined(const Token &Name, const Definition &Before,
                      const clang::MacroDirective *) final {
    onMacroDirective();
    if (Before)
      onMacroChange(*Name.getIdentifierInfo(), Name.getLocation());
  }

  void use(const Token &Name) { onMacroUse(*Name.getIdentifierInfo()); }
  void MacroExpands(const Token &Name, const Definition &, clang::SourceRange,
                    const clang::MacroArgs *) final {
    use(Name);
  }
  void Defined(const Token &Name, const Definition &,
               clang::SourceRange) final {
    use(Name);
  }
  void Ifdef(Location, const Token &Name, const Definition &) final {
    use(Name);
  }
  void Ifndef(Location, const Token &Name, const Definition &) final {
    use(Name);
  }
  using PPCallbacks::Elifdef;
  void Elifdef(Location, const Token &Name, const Definition &) final {
    use(Name);
  }
  using PPCallbacks::Elifndef;
  void Elifndef(Location, const Token &Name, const Definition &) final {
    use(Name);
  }

  llvm::SmallVector<bool, 64> InLibrary = {false};
  bool NextIsLibrary = false;
};

} // namespace odr

#endif
