//===- LeadGuard.cpp - A unit must start as its prefix did ----------------===//

#include "scan/prefix/Guards.h"
#include "scan/prefix/IncludeWatcher.h"
#include "llvm/Support/FileSystem.h"

using namespace clang;

namespace odr {
namespace {

class Guard final : public IncludeWatcher, public LeadGuard {
public:
  Guard(Preprocessor &PP, GiveUp Abandon)
      : IncludeWatcher(PP), Abandon(std::move(Abandon)) {}

  void beginInclude() override { Noting = true; }

  void beginSource() override {
    InSource = true;
    TokensBefore = PP.getTokenCount();
  }

  void finish() override { refuseWhileRepeating(); }

  void restoreIncludes(Summary &S) const override {
    for (const Lead &L : Leads) {
      SmallString<256> Path;
      if (llvm::sys::fs::real_path(L.File.getName(), Path))
        continue;
      for (auto [Id, File] : llvm::enumerate(S.Files))
        if (Id > 1 && !File.IncludedFrom && File.Path == Path)
          File.IncludedFrom = {1, Sources.getPresumedLineNumber(L.Repeated),
                               Sources.getPresumedColumnNumber(L.Repeated)};
    }
  }

private:
  struct Lead {
    FileEntryRef File;
    bool System;
    SourceLocation InPrefix, Repeated;
  };

  bool repeating() const { return InSource && Next < Leads.size(); }

  void refuseWhileRepeating() {
    if (repeating())
      Abandon("it does not start with the includes of its prefix");
  }

  void onInclude(const Include &I) override {
    if (std::exchange(Noting, false) && I.File)
      Leads.push_back({*I.File, I.System, I.Where, {}});
    MustSkip = repeating();
    if (!MustSkip)
      return;
    if (!I.File || *I.File != Leads[Next].File ||
        I.System != Leads[Next].System || PP.getTokenCount() != TokensBefore)
      refuseWhileRepeating();
    Leads[Next++].Repeated = I.Where;
  }

  void onEnter(FileID, bool) override {
    if (MustSkip)
      Abandon("one of its first includes has no include guard");
  }

  /// Files get their locations in the order that they are entered.
  void onMacroUse(const IdentifierInfo &Name) override {
    if (!repeating())
      return;
    const MacroDirective *Last = PP.getLocalMacroDirectiveHistory(&Name);
    if (Last && Leads[Next].InPrefix <= Last->getLocation())
      Abandon("it tests '" + Name.getName() + "' before including its header");
  }

  // Even a directive that changes nothing now might have, before the includes.
  void onMacroDirective() override { refuseWhileRepeating(); }

  void PragmaDirective(SourceLocation Where, PragmaIntroducerKind) override {
    if (repeating() && !onlyTunesWarnings(Where))
      refuseWhileRepeating();
  }

  /// Clang ignores the pragma in a main file, but only at the top of its stack.
  void FileChanged(SourceLocation Where, FileChangeReason Reason,
                   SrcMgr::CharacteristicKind, FileID) override {
    if (Reason == SystemHeaderPragma && Sources.isWrittenInMainFile(Where))
      Abandon("it calls itself a system header");
  }

  GiveUp Abandon;
  std::vector<Lead> Leads;
  size_t Next = 0;
  unsigned TokensBefore = 0;
  bool Noting = false, InSource = false, MustSkip = false;
};

} // namespace

LeadGuard &LeadGuard::attach(Preprocessor &PP, GiveUp Abandon) {
  auto Owned = std::make_unique<Guard>(PP, std::move(Abandon));
  Guard &Result = *Owned;
  PP.addPPCallbacks(std::move(Owned));
  return Result;
}

} // namespace odr
