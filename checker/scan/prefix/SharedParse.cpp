//===- SharedParse.cpp - Parsing units on from a common prefix ------------===//
//
// Prefixes are shared by fork(), not by precompiled headers, so nothing is
// serialized and Sema and the extractor are in the state of a plain parse.
//
// The main file of a shared parse is at first a row of pragmas. Each returns
// control to this file, which enters the text of the next step, or branches if
// the node has none left. The last step enters the unit's source and declares
// that the main file. To Clang, all that came before looks like -include.
//
//===----------------------------------------------------------------------===//

#include "scan/prefix/SharedParse.h"
#include "scan/prefix/Guards.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"
#include <deque>

using namespace clang;

namespace odr {
namespace {

/// Clang orders buffers of this name among themselves, and before all others.
constexpr StringRef BuiltIn = "<built-in>";
constexpr StringRef StepPragma = "odr_tidy_step";

/// The directive that a -D or -U flag stands for.
std::string macroDirective(const FrontendCommand::Flag &F) {
  if (F.Option == "-U")
    return "#undef " + F.Value + "\n";
  StringRef Value = F.Value;
  auto [Name, Body] = Value.split('=');
  Body =
      Value.contains('=') ? Body.take_front(Body.find_first_of("\r\n")) : "1";
  // The comment keeps a final backslash from joining the next line.
  return ("#define " + Name + " " + Body + " /**/\n").str();
}

class SharedParser final : public PlainParser {
public:
  SharedParser(const ParseContext &Context, ArrayRef<Task> Tasks,
               const Plan &Tree, JobId Root, Worker &Self)
      : PlainParser(Context, Tasks[Tree.Nodes[Root].Task], Self), Tasks(Tasks),
        Tree(Tree) {
    assert(!Tree.Nodes[Root].IsLeaf && "a lone unit needs a PlainParser");
    enterNode(Root);
  }

private:
  class StepHandler : public PragmaHandler {
  public:
    explicit StepHandler(SharedParser &Owner)
        : PragmaHandler(StepPragma), Owner(Owner) {}

  private:
    void HandlePragma(Preprocessor &PP, PragmaIntroducer, Token &) override {
      PP.DiscardUntilEndOfDirective();
      Owner.takeStep();
    }
    SharedParser &Owner;
  };

  /// Starts with only what all the units below the root agree on.
  void start() override {
    auto Scratch =
        llvm::makeIntrusiveRefCnt<RecordingFileSystem>(Context.Edits);
    FrontendCommand Command = command(*Scratch);
    RootDirectory = Current->Subject->Directory;
    std::ignore = Files->setCurrentWorkingDirectory(RootDirectory);
    Command.Folders.clear();
    Command.ForcedIncludes.clear();
    llvm::erase_if(Command.Macros, [&](const FrontendCommand::Flag &F) {
      return !isLibraryMacro(F);
    });

    // A leaf may add Configure and Force to the steps of the plan.
    std::string Pragmas;
    for (size_t I = 0; I < Tree.LongestPath + 2; ++I)
      Pragmas += ("#pragma " + StepPragma + "\n").str();
    runCompiler(Command, {BuiltIn, Pragmas});
  }

  void beginParse(CompilerInstance &Instance, Consumers &All) override {
    Compiler = &Instance;
    Preprocessor &PP = Compiler->getPreprocessor();
    GiveUp Abandon = [this](const Twine &Reason) { abandon(Reason); };
    Hoisted = &HoistGuard::attach(*Compiler, Abandon);
    FirstIncludes = &LeadGuard::attach(PP, Abandon);
    PP.AddPragmaHandler(new StepHandler(*this));
    All.push_back(Hoisted->createConsumer());
  }

  void endParse() override {
    if (!InSource)
      abandon("its prefix ends the unit");
    FirstIncludes->finish();
    Hoisted->finish();
  }

  void cutOff(CompileError) override { abandon("it has errors"); }

  UnitResult resultFor(Summary &S) override {
    FirstIncludes->restoreIncludes(S);
    UnitResult Result = PlainParser::resultFor(S);
    Result.Shared = true;
    return Result;
  }

  UnitResult resultFor(ArrayRef<Question> Answered) override {
    for (const Question &Q : Answered)
      if (Q.Answer == ProbeAnswer::Chosen)
        abandon("its probe leads to a finding");
    UnitResult Result = PlainParser::resultFor(Answered);
    Result.Shared = true;
    return Result;
  }

  /// A plain parse follows, and has the last word.
  UnitResult failure(const Twine &Cause) const override {
    return {UnitStatus::Skipped, Cause.str(), "", /*Shared=*/true};
  }

  [[noreturn]] void abandon(const Twine &Reason) {
    replyWithoutStoring(failure(Reason));
  }

  bool isLibraryMacro(const FrontendCommand::Flag &F) const {
    return Tree.LibraryMacros.contains(macroName(F.Value));
  }

  void enterNode(JobId Id) {
    const PlanNode &Node = Tree.Nodes[Id];
    Current = &Tasks[Node.Task];
    llvm::append_range(Steps, Node.Steps);
  }

  void takeStep() {
    if (InSource)
      return;
    endStep();
    if (Steps.empty()) {
      enterNode(Self.branch());
    }
    Step Next = Steps.front();
    if (Next.Kind == Step::Action::Source && !Configuration)
      Next.Kind = Step::Action::Configure;
    else if (Next.Kind == Step::Action::Source && !Forced)
      Next.Kind = Step::Action::Force;
    else
      Steps.pop_front();

    switch (Next.Kind) {
    case Step::Action::Configure:
      return configure();
    case Step::Action::Hoist:
      Hoisting = true;
      Hoisted->beginHoisting();
      return enter(Next.Text);
    case Step::Action::Force:
      return force();
    case Step::Action::Include:
      SawProjectCode = true;
      FirstIncludes->beginInclude();
      return enter(Next.Text);
    case Step::Action::Source:
      return enterSource();
    }
  }

  void endStep() {
    Sema &Actions = Compiler->getSema();
    if (Actions.CurContext && !Actions.CurContext->isTranslationUnit())
      abandon("an include ends inside a declaration");
    if (!std::exchange(Hoisting, false))
      return;
    // What the standard library instantiates for itself is the same wherever
    // that happens. Were a unit to specialize it, that would now come too late,
    // and either the error or the finding leads to a plain parse.
    if (!SawProjectCode && !Compiler->getLangOpts().DelayedTemplateParsing) {
      Actions.DefineUsedVTables();
      Actions.PerformPendingInstantiations();
    }
    Hoisted->endHoisting();
  }

  /// The parser looks one token ahead. An empty declaration lets it finish the
  /// last real one before it meets the next pragma.
  void enter(const Twine &Text) {
    enter(Compiler->getSourceManager().createFileID(
        llvm::MemoryBuffer::getMemBufferCopy((Text + "\n;\n").str(), BuiltIn)));
  }

  void enter(FileID File) {
    if (File.isInvalid() || Compiler->getPreprocessor().EnterSourceFile(
                                File, /*Dir=*/nullptr, SourceLocation()))
      abandon("its source cannot be read");
  }

  void configure() {
    if (Files->sawRelativePath() &&
        Current->Subject->Directory != RootDirectory)
      abandon("its toolchain is named by a relative path");
    Configuration = command(*Files);
    Hoisted->changeSearchPath([&] {
      HeaderSearchOptions &Options = Compiler->getHeaderSearchOpts();
      Options.UserEntries = headerSearchOptions(*Configuration).UserEntries;
      ApplyHeaderSearchOptions(
          Compiler->getPreprocessor().getHeaderSearchInfo(), Options,
          Compiler->getLangOpts(), Compiler->getTarget().getTriple());
    });
    std::string Text = "#line 1 \"<command line>\"\n";
    for (const FrontendCommand::Flag &F : Configuration->Macros)
      if (!isLibraryMacro(F))
        Text += macroDirective(F);
    enter(Text);
  }

  /// -include looks in the working directory first.
  void force() {
    Forced = true;
    std::string Text;
    for (const FrontendCommand::Flag &F : Configuration->ForcedIncludes) {
      SmallString<256> Path(F.Value);
      std::ignore = Files->makeAbsolute(Path);
      Text += includeDirective(Files->exists(Path) ? Path.str() : F.Value);
      SawProjectCode = true;
    }
    enter(Text);
  }

  void enterSource() {
    InSource = true;
    prepareProbe();
    OptionalFileEntryRef File = Compiler->getFileManager().getOptionalFileRef(
        source(), /*OpenFile=*/true);
    // If the prefix has read it, then without the headers of a probe.
    if (!File || !Compiler->getPreprocessor().markIncluded(*File))
      abandon("its source is missing, or is part of its prefix");
    SourceManager &Sources = Compiler->getSourceManager();
    FileID Main = Sources.createFileID(*File, SourceLocation(), SrcMgr::C_User);
    Sources.setMainFileID(Main);
    enter(Main);
    FirstIncludes->beginSource();
  }

  ArrayRef<Task> Tasks;
  const Plan &Tree;
  CompilerInstance *Compiler = nullptr;
  HoistGuard *Hoisted = nullptr;
  LeadGuard *FirstIncludes = nullptr;
  std::deque<Step> Steps;
  std::string RootDirectory;
  std::optional<FrontendCommand> Configuration;
  bool Hoisting = false, Forced = false, SawProjectCode = false,
       InSource = false;
};

} // namespace

void parseShared(const ParseContext &Context, ArrayRef<Task> Tasks,
                 const Plan &Tree, JobId Root, Worker &Self) {
  SharedParser(Context, Tasks, Tree, Root, Self).run();
}

} // namespace odr
