//===- PreprocessorLog.cpp - The macros and pragmas that shaped the code --===//

#include "extract/PreprocessorLog.h"
#include "extract/DeclOrigin.h"
#include "extract/PrecompiledCode.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace odr {

const PreprocessorLog::FileLog *
PreprocessorLog::logOf(SourceLocation Where) const {
  auto It = Logs.find(inclusionOf(PP.getSourceManager(), Where));
  return It == Logs.end() ? nullptr : &It->second;
}

static std::pair<unsigned, unsigned> offsetsOf(const SourceManager &Sources,
                                               SourceRange Range) {
  CharSourceRange InFile = Sources.getExpansionRange(Range);
  return {Sources.getFileOffset(InFile.getBegin()),
          Sources.getFileOffset(InFile.getEnd())};
}

SmallVector<SourceLocation, 0>
PreprocessorLog::fragmentsIn(SourceRange Range) const {
  SmallVector<SourceLocation, 0> Found;
  auto [Begin, End] = offsetsOf(PP.getSourceManager(), Range);
  if (const FileLog *File = logOf(Range.getBegin()))
    for (auto [Offset, Start] : File->Inclusions)
      if (Begin < Offset && Offset < End)
        Found.push_back(Start);
  for (size_t Next = 0; Next < Found.size(); ++Next)
    if (const FileLog *File = logOf(Found[Next]))
      llvm::append_range(Found, llvm::make_second_range(File->Inclusions));
  return Found;
}

bool PreprocessorLog::hasConditionalMembers(const CXXRecordDecl &Class) const {
  if (const CXXRecordDecl *Pattern = Class.getTemplateInstantiationPattern())
    return hasConditionalMembers(*Pattern);
  auto [Known, New] = ConditionalClasses.try_emplace(&Class);
  SourceRange Braces = Class.getBraceRange();
  const FileLog *File =
      New && Braces.isValid() ? logOf(Braces.getBegin()) : nullptr;
  if (!File)
    return Known->second;
  auto Opens = [&](SourceRange Range) {
    return
        [Span = offsetsOf(PP.getSourceManager(), Range)](const Conditional &C) {
          return Span.first < C.Begin && C.Begin < Span.second;
        };
  };
  auto Left = llvm::count_if(File->Conditionals, Opens(Braces));
  if (Left)
    for (SourceRange Body : nestedBodies(Class))
      Left -= llvm::count_if(File->Conditionals, Opens(Body));
  return Known->second = Left > 0;
}

std::pair<PreprocessorLog::FileLog *, unsigned>
PreprocessorLog::find(SourceLocation Where) {
  if (InSystemCode)
    return {};
  const SourceManager &Sources = PP.getSourceManager();
  return {&Logs[inclusionOf(Sources, Where)],
          Sources.getDecomposedExpansionLoc(Where).second};
}

void PreprocessorLog::FileChanged(SourceLocation Where, FileChangeReason Reason,
                                  SrcMgr::CharacteristicKind Kind, FileID) {
  InSystemCode = SrcMgr::isSystem(Kind) &&
                 (Reason == SystemHeaderPragma || isReallySystem(PP, Where));
  const SourceManager &Sources = PP.getSourceManager();
  if (Reason == EnterFile && !InSystemCode) {
    UserFiles.push_back(Where);
    if (PresumedLoc Start = Sources.getPresumedLoc(Where);
        Start.isValid() && Start.getIncludeLoc().isValid()) {
      auto [Includer, Offset] = find(Start.getIncludeLoc());
      // A line marker outside the main file enters nothing new.
      if (Includer != logOf(Where))
        Includer->Inclusions.emplace_back(Offset, Where);
    }
  } else if (Reason == SystemHeaderPragma && !UserFiles.empty() &&
             Sources.isWrittenInSameFile(UserFiles.back(), Where)) {
    UserFiles.pop_back();
  }
}

void PreprocessorLog::MacroExpands(const Token &Name, const MacroDefinition &MD,
                                   SourceRange, const MacroArgs *) {
  auto [Log, Offset] = find(Name.getLocation());
  const MacroInfo *Info = MD.getMacroInfo();
  if (!Log || !Info)
    return;
  if (Info->isBuiltinMacro()) {
    if (StringRef Id = Name.getIdentifierInfo()->getName();
        Id.starts_with("__has_") || Id.starts_with("__is_"))
      Log->LastQuestion = Offset;
    return;
  }
  // Arguments are expanded before the body, which belongs at the macro's name.
  std::vector<Use> &Uses = Log->Expansions;
  auto After = Uses.end();
  while (After != Uses.begin() && After[-1].Offset > Offset)
    --After;
  Uses.insert(After, {Offset, Name.getIdentifierInfo(), Info});
}

void PreprocessorLog::open(SourceLocation Where) {
  if (auto [Log, Offset] = find(Where); Log) {
    Log->Open.push_back(Log->Conditionals.size());
    Log->Conditionals.push_back({Offset, ~0U, {}});
  }
}

void PreprocessorLog::test(SourceLocation Where, const IdentifierInfo *Name) {
  auto [Log, Offset] = find(Where);
  if (!Log || Log->Open.empty())
    return;
  const MacroInfo *Info = PP.getMacroInfo(Name);
  if (!Info || !Info->isBuiltinMacro())
    Log->Conditionals[Log->Open.back()].Tests.push_back({Offset, Name, Info});
}

/// -frewrite-includes, which distributed compilers use, puts the value of a
/// condition in its place and leaves its text in a disabled block above.
static StringRef conditionAsWritten(StringRef Buffer, unsigned Offset,
                                    StringRef Text) {
  if (!Text.contains("/* evaluated by -frewrite-includes */"))
    return Text;
  StringRef Block =
      Buffer.take_front(Offset).rsplit("#endif").first.rsplit("#endif").first;
  return Block.rsplit('#').second.ltrim();
}

/// No callback reports a name that counts as zero for being undefined, so the
/// condition is read from its text.
void PreprocessorLog::test(SourceLocation Where, SourceRange Condition,
                           ConditionValueKind Value) {
  auto [Log, Offset] = find(Where);
  if (!Log || Log->Open.empty())
    return;
  const SourceManager &Sources = PP.getSourceManager();
  unsigned End = Sources.getDecomposedExpansionLoc(Condition.getEnd()).second;
  StringRef Buffer = Sources.getBufferData(Sources.getFileID(Where));
  StringRef Text = conditionAsWritten(
      Buffer, Offset, Buffer.slice(Offset, Buffer.find('\n', End)));
  auto InName = [](char C) { return isAsciiIdentifierContinue(C); };
  Text = Text.split("//").first.drop_while(InName);
  StringRef FirstLine =
      Text.split('\n').first.split("/*").first.trim(" \t\r\\");
  // A distributed compiler has put the answers in place of the questions.
  bool Asks = Log->LastQuestion > Offset || Text.contains("__has_");
  while (!(Text = Text.drop_until(InName)).empty()) {
    StringRef Name = Text.take_while(InName);
    Text = Text.drop_front(Name.size());
    if (!isDigit(Name.front()) && Name != "defined")
      test(Where, PP.getIdentifierInfo(Name));
  }

  // The macros that those expand to are tested too.
  std::vector<Use> &Uses = Log->Expansions;
  for (; !Uses.empty() && Uses.back().Offset > Offset; Uses.pop_back())
    Log->Conditionals[Log->Open.back()].Tests.push_back(Uses.back());
  if (Asks)
    Log->Conditionals[Log->Open.back()].Tests.push_back(
        {Offset, PP.getIdentifierInfo(FirstLine), nullptr, Value == CVK_True});
}

/// Whether -frewrite-includes wrote the conditional that begins at Where.
static bool isScaffolding(const Preprocessor &PP, SourceLocation Where) {
  const SourceManager &Sources = PP.getSourceManager();
  if (!Sources.isWrittenInMainFile(Where))
    return false;
  auto [File, Offset] = Sources.getDecomposedLoc(Where);
  StringRef Line = Sources.getBufferData(File).substr(Offset).split('\n').first;
  return Line.contains(" expanded by -frewrite-includes */") ||
         Line.contains(" disabled by -frewrite-includes */");
}

void PreprocessorLog::If(SourceLocation Where, SourceRange Condition,
                         ConditionValueKind Value) {
  if (isScaffolding(PP, Where))
    return;
  open(Where);
  test(Where, Condition, Value);
}

void PreprocessorLog::Elif(SourceLocation Where, SourceRange Condition,
                           ConditionValueKind Value, SourceLocation) {
  if (Value != CVK_NotEvaluated)
    test(Where, Condition, Value);
}

void PreprocessorLog::Ifdef(SourceLocation Where, const Token &Name,
                            const MacroDefinition &) {
  open(Where);
  test(Where, Name.getIdentifierInfo());
}

void PreprocessorLog::Ifndef(SourceLocation Where, const Token &Name,
                             const MacroDefinition &MD) {
  Ifdef(Where, Name, MD);
}

void PreprocessorLog::Elifdef(SourceLocation Where, const Token &Name,
                              const MacroDefinition &) {
  test(Where, Name.getIdentifierInfo());
}

void PreprocessorLog::Elifndef(SourceLocation Where, const Token &Name,
                               const MacroDefinition &) {
  test(Where, Name.getIdentifierInfo());
}

void PreprocessorLog::Endif(SourceLocation Where, SourceLocation If) {
  if (isScaffolding(PP, If))
    return;
  if (auto [Log, Offset] = find(Where); Log && !Log->Open.empty())
    Log->Conditionals[Log->Open.pop_back_val()].End = Offset;
}

void PreprocessorLog::PragmaDirective(SourceLocation Where,
                                      PragmaIntroducerKind) {
  const SourceManager &Sources = PP.getSourceManager();
  auto [File, Offset] = Sources.getDecomposedSpellingLoc(Where);
  StringRef Line = Sources.getBufferData(File).substr(Offset).split('\n').first;
  StringRef Words = Line.substr(Line.find("ragma") + 5).ltrim(" \t(\"");
  if (!Words.starts_with("pack"))
    return;

  SourceLocation InForce = Sources.getExpansionLoc(Where), Here = InForce;
  Words = Words.split(')').first;
  if (Words.contains("push"))
    PushedPacks.push_back(Packs.empty() ? SourceLocation()
                                        : Packs.back().second);
  if (Words.contains("pop") && !PushedPacks.empty()) {
    InForce = PushedPacks.back();
    PushedPacks.pop_back();
  }
  Packs.emplace_back(Here, InForce);
}

SourceLocation PreprocessorLog::packingAt(SourceLocation Where) const {
  auto After = llvm::partition_point(Packs, [&](const auto &Pack) {
    return PP.getSourceManager().isBeforeInTranslationUnit(Pack.first, Where);
  });
  return After == Packs.begin() ? SourceLocation() : After[-1].second;
}

void MacroTable::collect(SourceRange Range, Ids &Found,
                         ArrayRef<SourceRange> Holes) {
  if (Range.isInvalid())
    return;
  const SourceManager &Sources = PP.getSourceManager();
  SmallVector<Span> Gaps;
  for (SourceRange Hole : Holes)
    Gaps.push_back(offsetsOf(Sources, Hole));
  collect(Log.logOf(Range.getBegin()), offsetsOf(Sources, Range), Gaps, Found);
  for (SourceLocation Fragment : Log.fragmentsIn(Range))
    collect(Log.logOf(Fragment), {0, ~0U}, {}, Found);
}

void MacroTable::collect(const PreprocessorLog::FileLog *File, Span Within,
                         ArrayRef<Span> Holes, Ids &Found) {
  if (!File)
    return;
  auto InHole = [&](unsigned Offset) {
    return llvm::any_of(Holes, [&](Span Hole) {
      return Hole.first < Offset && Offset < Hole.second;
    });
  };

  for (const PreprocessorLog::Conditional &C : File->Conditionals) {
    if (C.Begin > Within.second)
      break;
    if (C.End < Within.first || InHole(C.Begin))
      continue;
    for (const PreprocessorLog::Use &Test : C.Tests)
      if (!isHeaderGuard(Test))
        add(Test, /*Tested=*/true, Found);
  }
  auto Use = llvm::partition_point(
      File->Expansions, [&](const auto &U) { return U.Offset < Within.first; });
  for (; Use != File->Expansions.end() && Use->Offset <= Within.second; ++Use)
    if (!InHole(Use->Offset))
      add(*Use, /*Tested=*/false, Found);
}

bool MacroTable::isHeaderGuard(const PreprocessorLog::Use &Test) const {
  const MacroInfo *Now = PP.getMacroInfo(Test.Name);
  if (Test.Info || !Now)
    return false;
  if (Now->isUsedForHeaderGuard())
    return true;
  // Clang sees no guards in a header that was pasted into the main file.
  const SourceManager &Sources = PP.getSourceManager();
  SourceLocation Defined = Now->getDefinitionLoc();
  const PreprocessorLog::FileLog *File = Log.logOf(Defined);
  return File && !File->Conditionals.empty() &&
         File->Conditionals.front().Begin == Test.Offset &&
         Now->getNumTokens() == 0 && Sources.isWrittenInMainFile(Defined) &&
         !Sources.isInMainFile(Defined);
}

void MacroTable::add(const PreprocessorLog::Use &Use, bool Tested, Ids &Found) {
  constexpr MacroId InProgress = ~0U;
  std::pair<const void *, unsigned> Identity(
      Use.Info, Use.Answer ? 2 + *Use.Answer : Tested);
  if (!Use.Info)
    Identity.first = Use.Name;
  auto [Entry, New] = Known.try_emplace(Identity, InProgress);
  MacroId Id = Entry->second;
  if (New) {
    Macro Described = describe(Use, Tested);
    Id = Known[Identity] = Macros.size();
    Macros.push_back(std::move(Described));
  }
  if (Id != InProgress && !llvm::is_contained(Found, Id))
    Found.push_back(Id);
}

Macro MacroTable::describe(const PreprocessorLog::Use &Use, bool Tested) {
  Macro M;
  M.Name = Use.Name->getName();
  M.Tested = Tested;
  if (Use.Answer) {
    M.Body = *Use.Answer ? "true" : "false";
    M.From = Macro::Source::Compiler;
  }
  if (!Use.Info)
    return M;

  SmallString<32> Buffer;
  for (const Token &T : Use.Info->tokens()) {
    if (!M.Body.empty() && T.hasLeadingSpace())
      M.Body += ' ';
    M.Body += PP.getSpelling(T, Buffer);
  }
  // An export macro differs between a library and its users by design.
  if (StringRef(M.Body).starts_with("__attribute__")
          ? StringRef(M.Body).contains("visibility")
          : StringRef(M.Body).starts_with("__declspec(dll"))
    M.Body.clear();
  constexpr size_t LongestQuoted = 32;
  if (M.Body.size() > LongestQuoted)
    M.Body = "\n" + llvm::utohexstr(uint32_t(mix(0, M.Body)));

  const SourceManager &Sources = PP.getSourceManager();
  SourceLocation Where = Use.Info->getDefinitionLoc();
  if (Sources.isWrittenInCommandLineFile(Where)) {
    M.From = Macro::Source::CommandLine;
  } else if (Where.isInvalid() || Sources.isWrittenInBuiltinFile(Where)) {
    M.From = Macro::Source::Compiler;
  } else {
    M.From = Sources.isInSystemHeader(Where) ? Macro::Source::SystemHeader
                                             : Macro::Source::UserCode;
    M.Where = Files.locate(Where);
    collect(Where, M.Conditions);
  }
  return M;
}

} // namespace odr
