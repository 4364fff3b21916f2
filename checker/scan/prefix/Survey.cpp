//===- Survey.cpp - What a unit could share, found without parsing it -----===//

#include "scan/prefix/Survey.h"
#include "extract/ClangVersion.h"
#include "scan/Frontend.h"
#include "scan/RecordingFileSystem.h"
#include "scan/prefix/IncludeWatcher.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/SetVector.h"
#include <bitset>

using namespace clang;

namespace odr {
namespace {

constexpr size_t Never = size_t(-1);

class IncludeRecorder : public IncludeWatcher {
public:
  IncludeRecorder(Preprocessor &PP, IncludeSurvey &Result)
      : IncludeWatcher(PP), Result(Result) {}

  void finish() {
    for (const IdentifierInfo *Name : LibraryMacros)
      Result.LibraryMacros.push_back(Name->getName().str());
    unsigned End = endOfIncludes();
    for (OwnInclude &I : Own) {
      if (I.File &&
          (I.Offset > End ||
           !PP.getHeaderSearchInfo().isFileMultipleIncludeGuarded(*I.File)))
        break;
      Result.FirstIncludes.push_back(std::move(I.Surveyed));
    }
  }

private:
  /// An include in the main file, or all the forced ones.
  struct OwnInclude {
    IncludeSurvey::Include Surveyed;
    OptionalFileEntryRef File;
    unsigned Offset = 0;
  };

  void onInclude(const Include &I) override {
    NextHeader = I.System ? hoistableHeader(I.Name) : std::nullopt;
    if (inLibrary() && !I.System)
      Result.HoistAfter = Never;
    auto [Includer, Offset] = Sources.getDecomposedLoc(I.Where);
    if (Includer == PP.getPredefinesFileID() && Own.empty())
      Own.emplace_back();
    else if (Includer == Sources.getMainFileID() && I.File)
      Own.push_back({{directiveFor(I)}, I.File, Offset});
  }

  std::string directiveFor(const Include &I) const {
    if (I.Angled)
      return ("#include <" + I.Name + ">").str();
    FileManager &Files = Sources.getFileManager();
    SmallString<256> Beside =
        Sources.getFileEntryRefForID(Sources.getMainFileID())
            ->getDir()
            .getName();
    llvm::sys::path::append(Beside, I.Name);
    OptionalFileEntryRef Found = Files.getOptionalFileRef(Beside);
    if (!Found || *Found != *I.File)
      return ("#include \"" + I.Name + "\"").str();
    Files.makeAbsolutePath(Beside);
    return ("#include \"" + Beside + "\"").str();
  }

  void onEnter(FileID Id, bool) override {
    size_t Owner = inLibrary() ? Owners.back() : Never;
    if (std::optional<HeaderId> Header = std::exchange(NextHeader, {});
        Header && !SeenHeaders[*Header]) {
      SeenHeaders.set(*Header);
      Owner = Result.Headers.size();
      Result.Headers.push_back({*Header, 0, Own.size() - 1});
    }
    Owners.push_back(Owner);

    const FileEntry *File = Sources.getFileEntryForID(Id);
    if (!File || !SeenFiles.insert(File).second)
      return;
    uint64_t Size = File->getSize();
    Result.Weight += Id == Sources.getMainFileID() ? Size * SourceWeight : Size;
    if (Owner != Never)
      Result.Headers[Owner].Bytes += Size;
    else if (!Own.empty())
      Own.back().Surveyed.Bytes += Size;
  }

  void onLeave() override { Owners.pop_back(); }

  void onMacroChange(const IdentifierInfo &Name,
                     SourceLocation Where) override {
    if (inLibrary())
      return;
    FileID File = Sources.getFileID(Where);
    if (File != PP.getPredefinesFileID())
      SetAfter[&Name] = File == Sources.getMainFileID() ? Never : Own.size();
    else if (Sources.isWrittenInCommandLineFile(Where))
      SetAfter[&Name] = 0;
  }

  void onMacroUse(const IdentifierInfo &Name) override {
    auto Set = SetAfter.find(&Name);
    if (Set == SetAfter.end() || !inLibrary())
      return;
    if (Set->second == 0)
      LibraryMacros.insert(&Name);
    Result.HoistAfter = std::max(Result.HoistAfter, Set->second);
  }

  void SourceRangeSkipped(SourceRange Range, SourceLocation) override {
    if (Sources.isWrittenInMainFile(Range.getBegin()))
      Skipped.push_back(Range);
  }

  /// The offset of the first thing in the main file, outside skipped code, that
  /// could bear on the includes that follow it.
  unsigned endOfIncludes() const {
    FileID Main = Sources.getMainFileID();
    Lexer Raw(Main, Sources.getBufferOrFake(Main), Sources, PP.getLangOpts());
    ArrayRef<SourceRange> Ahead = Skipped;
    clang::Token T;
    for (Raw.LexFromRawLexer(T); T.isNot(tok::eof); Raw.LexFromRawLexer(T)) {
      SourceLocation Where = T.getLocation();
      while (!Ahead.empty() && Ahead.front().getEnd() <= Where)
        Ahead = Ahead.drop_front();
      if (!T.isAtStartOfLine() ||
          (!Ahead.empty() && Ahead.front().getBegin() <= Where))
        continue;
      if (T.isNot(tok::hash))
        break;
      Raw.LexFromRawLexer(T);
      StringRef Word = T.is(tok::raw_identifier) ? T.getRawIdentifier() : "";
      if (Word != "include" && Word != "endif" && !Word.starts_with("if") &&
          !Word.starts_with("el") && !onlyTunesWarnings(Where))
        break;
    }
    return Sources.getFileOffset(T.getLocation());
  }

  IncludeSurvey &Result;
  std::vector<OwnInclude> Own;
  std::vector<SourceRange> Skipped;
  std::optional<HeaderId> NextHeader;
  /// For each open file, the entry of Result.Headers that it counts towards.
  SmallVector<size_t, 64> Owners = {Never};
  std::bitset<MaxHoistableHeaders> SeenHeaders;
  llvm::DenseSet<const FileEntry *> SeenFiles;
  /// How many of the unit's own includes it takes to set a macro.
  llvm::DenseMap<const IdentifierInfo *, size_t> SetAfter;
  llvm::SetVector<const IdentifierInfo *> LibraryMacros;
};

/// The directives of each file, which are found once for all units.
class DirectiveCache {
public:
  using Directives = ArrayRef<dependency_directives_scan::Directive>;

  std::optional<Directives> get(FileEntryRef File, SourceManager &Sources) {
    std::optional<llvm::MemoryBufferRef> Buffer =
        Sources.getMemoryBufferForFileOrNone(File);
    if (!Buffer)
      return std::nullopt;
    auto [It, New] =
        Files.try_emplace({File.getUniqueID(), Buffer->getBufferSize()});
    Scanned &S = It->second;
    if (New)
      S.Failed = scanSourceForDependencyDirectives(Buffer->getBuffer(),
                                                   S.Tokens, S.Found);
    return S.Failed ? std::nullopt : std::optional(Directives(S.Found));
  }

private:
  struct Scanned {
    SmallVector<dependency_directives_scan::Token, 0> Tokens;
    SmallVector<dependency_directives_scan::Directive, 0> Found;
    bool Failed = false;
  };
  std::map<std::pair<llvm::sys::fs::UniqueID, size_t>, Scanned> Files;
};

class SurveyAction : public PreprocessorFrontendAction {
public:
  SurveyAction(DirectiveCache &Cache, IncludeSurvey &Result)
      : Cache(Cache), Result(Result) {}

private:
  void ExecuteAction() override {
    Preprocessor &PP = getCompilerInstance().getPreprocessor();
    auto Getter = lexOnlyDirectives(getCompilerInstance(), [&](auto File) {
      return Cache.get(File, PP.getSourceManager());
    });
    auto Owned = std::make_unique<IncludeRecorder>(PP, Result);
    IncludeRecorder &Watcher = *Owned;
    PP.addPPCallbacks(std::move(Owned));
    PP.IgnorePragmas();
    PP.EnterMainSourceFile();
    PP.LexTokensUntilEOF();
    Watcher.finish();
  }

  DirectiveCache &Cache;
  IncludeSurvey &Result;
};

/// Units with the same key get the same command from the driver.
uint64_t driverKey(const Task &T) {
  const Unit &U = *T.Subject;
  uint64_t Hash =
      mix(mix(0, U.Directory), llvm::sys::path::extension(U.Arguments.back()));
  for (const std::string &Argument : ArrayRef(U.Arguments).drop_back())
    Hash = mix(Hash, Argument);
  return mix(Hash, T.Declarer ? driverKey({T.Declarer}) : 0);
}

void describeCommand(const FrontendCommand &Command, StringRef Directory,
                     IncludeSurvey &O) {
  for (const std::string &Argument : Command.Dialect)
    O.Dialect = mix(O.Dialect, Argument);
  O.Configuration = mix(O.Dialect, Directory);
  for (const auto *Flags :
       {&Command.Folders, &Command.Macros, &Command.ForcedIncludes})
    for (const FrontendCommand::Flag &F : *Flags)
      O.Configuration = mix(mix(O.Configuration, F.Option), F.Value);
  for (const FrontendCommand::Flag &F : Command.Macros)
    O.MacroFlags.push_back(F.Option + F.Value);
}

void write(const IncludeSurvey &O, ByteWriter &Out) {
  Out.number(O.Dialect).number(O.Configuration);
  Out.number(O.HoistAfter).number(O.Weight);
  for (const auto *Strings : {&O.MacroFlags, &O.LibraryMacros}) {
    Out.number(Strings->size());
    for (const std::string &S : *Strings)
      Out.string(S);
  }
  Out.number(O.Headers.size());
  for (const IncludeSurvey::Header &H : O.Headers)
    Out.number(H.Id).number(H.Bytes).number(H.After);
  Out.number(O.FirstIncludes.size());
  for (const IncludeSurvey::Include &I : O.FirstIncludes)
    Out.string(I.Directive).number(I.Bytes);
}

void read(ByteReader &In, IncludeSurvey &O) {
  O.Dialect = In.number();
  O.Configuration = In.number();
  O.HoistAfter = In.number();
  O.Weight = std::max(O.Weight, In.number());
  for (auto *Strings : {&O.MacroFlags, &O.LibraryMacros}) {
    Strings->resize(In.number());
    for (std::string &S : *Strings)
      S = In.string();
  }
  O.Headers.resize(In.number());
  for (IncludeSurvey::Header &H : O.Headers)
    H = {HeaderId(In.number()), In.number(), In.number()};
  O.FirstIncludes.resize(In.number());
  for (IncludeSurvey::Include &I : O.FirstIncludes)
    I = {In.string().str(), In.number()};
}

} // namespace

std::string survey(ArrayRef<Task> Tasks, const Overlays &Edits) {
  auto Files = llvm::makeIntrusiveRefCnt<RecordingFileSystem>(Edits);
  Files->stopRecording();
  DirectiveCache Directives;
  std::map<uint64_t, std::optional<FrontendCommand>> Commands;
  ByteWriter Out;
  for (const Task &T : Tasks) {
    const Unit &U = *T.Subject;
    auto [Known, New] = Commands.try_emplace(driverKey(T));
    std::optional<FrontendCommand> &Command = Known->second;
    if (New)
      Command = llvm::expectedToOptional(runDriver(T, *Files));

    IncludeSurvey O;
    if (Command && Command->CanShare &&
        !Files->setCurrentWorkingDirectory(U.Directory)) {
      describeCommand(*Command, U.Directory, O);
      runFrontend(*Command, {U.Arguments.back()}, *Files,
                  std::make_unique<SurveyAction>(Directives, O),
                  [&](const CompileError &) { O.Dialect = 0; });
    }
    write(O, Out);
  }
  return Out.take();
}

void decodeSurveys(StringRef Bytes, MutableArrayRef<IncludeSurvey> Surveys) {
  ByteReader In(Bytes);
  for (IncludeSurvey &O : Surveys)
    if (!In.atEnd())
      read(In, O);
}

} // namespace odr
