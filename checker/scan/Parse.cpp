//===- Parse.cpp - What a worker does with its part of a plan -------------===//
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

#include "scan/Parse.h"
#include "scan/Frontend.h"
#include "scan/Guards.h"
#include "scan/RecordingFileSystem.h"
#include "summary/Encoding.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/MultiplexConsumer.h"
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

std::string includeDirective(StringRef Path) {
  return (Path.contains('"') ? "#include <" + Path + ">\n"
                             : "#include \"" + Path + "\"\n")
      .str();
}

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

class Parser {
public:
  Parser(const Assignment &Work, JobId Root, Worker &Self)
      : Work(Work), Self(Self), Node(&Work.Steps.Nodes[Root]),
        Shared(!Node->IsLeaf),
        Files(llvm::makeIntrusiveRefCnt<RecordingFileSystem>(Work.Edits)) {}

  [[noreturn]] void run() {
    if (Shared)
      startPrefix();
    else
      startPlain();
    fail(FirstError.empty() ? "Clang did not parse it" : FirstError);
  }

private:
  class Action : public ASTFrontendAction {
  public:
    explicit Action(Parser &Owner) : Owner(Owner) {}

  private:
    std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                   StringRef) override {
      return Owner.createConsumer(Compiler);
    }
    Parser &Owner;
  };

  /// Runs a function at the end of the unit.
  class AtEnd : public ASTConsumer {
  public:
    explicit AtEnd(std::function<void()> Run) : Run(std::move(Run)) {}

  private:
    void HandleTranslationUnit(ASTContext &) override { Run(); }
    std::function<void()> Run;
  };

  class StepHandler : public PragmaHandler {
  public:
    explicit StepHandler(Parser &Owner)
        : PragmaHandler(StepPragma), Owner(Owner) {}

  private:
    void HandlePragma(Preprocessor &PP, PragmaIntroducer, Token &) override {
      PP.DiscardUntilEndOfDirective();
      Owner.takeStep();
    }
    Parser &Owner;
  };

  const Task &task() const { return Work.Tasks[Node->Task]; }
  StringRef source() const { return task().Subject->Arguments.back(); }

  FrontendCommand command(llvm::vfs::FileSystem &Through) {
    llvm::Expected<FrontendCommand> Command = runDriver(task(), Through);
    if (!Command)
      fail(toString(Command.takeError()));
    return std::move(*Command);
  }

  void runCompiler(const FrontendCommand &Command, const MainFile &Main) {
    runFrontend(Command, Main, *Files, std::make_unique<Action>(*this),
                [this](std::string Error) {
                  if (Shared)
                    abandon("it has errors");
                  if (FirstError.empty())
                    FirstError = std::move(Error);
                });
  }

  void startPlain() {
    if (!llvm::sys::fs::exists(task().Subject->Source))
      fail("'" + task().Subject->Source +
           "' does not exist; if it is generated, build first");
    FrontendCommand Command = command(*Files);
    if (task().Asked)
      Questions.resize(task().Asked->Questions.size());
    prepareProbe();
    runCompiler(Command, {source()});
  }

  /// Starts with only what all the units below the root agree on.
  void startPrefix() {
    auto Scratch = llvm::makeIntrusiveRefCnt<RecordingFileSystem>(Work.Edits);
    FrontendCommand Command = command(*Scratch);
    RootDirectory = task().Subject->Directory;
    std::ignore = Files->setCurrentWorkingDirectory(RootDirectory);
    Command.Folders.clear();
    Command.ForcedIncludes.clear();
    llvm::erase_if(Command.Macros, [&](const FrontendCommand::Flag &F) {
      return !isLibraryMacro(F);
    });
    // The consumer is given its questions now, before it is known whose.
    for (const Task &T : Work.Tasks)
      if (T.Asked && T.Asked->Questions.size() > Questions.size())
        Questions.resize(T.Asked->Questions.size());

    llvm::append_range(Steps, Node->Steps);
    // A leaf may add Configure and Force to the steps of the plan.
    std::string Pragmas;
    for (size_t I = 0; I < Work.Steps.LongestPath + 2; ++I)
      Pragmas += ("#pragma " + StepPragma + "\n").str();
    runCompiler(Command, {BuiltIn, Pragmas});
  }

  bool isLibraryMacro(const FrontendCommand::Flag &F) const {
    return Work.Steps.LibraryMacros.contains(macroName(F.Value));
  }

  void prepareProbe() {
    if (!task().Asked)
      return;
    llvm::copy(task().Asked->Questions, Questions.begin());
    // The source may end in a backslash.
    std::string Tail = "\n\n";
    for (const std::string &Header : task().Asked->Headers)
      Tail += includeDirective(Header);
    Files->append(task().Subject->Source, Tail + task().Asked->Declarations);
  }

  std::unique_ptr<ASTConsumer> createConsumer(CompilerInstance &Instance) {
    Compiler = &Instance;
    std::vector<std::unique_ptr<ASTConsumer>> Consumers;
    if (Shared) {
      Preprocessor &PP = Compiler->getPreprocessor();
      GiveUp Abandon = [this](const Twine &Reason) { abandon(Reason); };
      Hoisted = &HoistGuard::attach(*Compiler, Abandon);
      Leading = &LeadGuard::attach(PP, Abandon);
      PP.AddPragmaHandler(new StepHandler(*this));
      Consumers.push_back(Hoisted->createConsumer());
    }
    Consumers.push_back(std::make_unique<AtEnd>([this] { endSource(); }));
    if (task().Asked) {
      Compiler->getDiagnostics().setFatalsAsError(true);
      Consumers.push_back(createProbeConsumer(*Compiler, Questions));
      Consumers.push_back(std::make_unique<AtEnd>([this] { replyAnswers(); }));
    } else {
      Consumers.push_back(createSummaryConsumer(
          *Compiler, Work.Extract, [this](Summary S) { replySummary(S); }));
    }
    return std::make_unique<MultiplexConsumer>(std::move(Consumers));
  }

  void takeStep() {
    if (InSource)
      return;
    endStep();
    if (Steps.empty()) {
      Node = &Work.Steps.Nodes[Self.branch()];
      llvm::append_range(Steps, Node->Steps);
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
      Leading->beginInclude();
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
    if (Files->sawRelativePath() && task().Subject->Directory != RootDirectory)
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
    Leading->beginSource();
  }

  void endSource() {
    if (Shared && !InSource)
      abandon("its prefix ends the unit");
    if (Shared) {
      Leading->finish();
      Hoisted->finish();
    }
    ExtractStart = cpuSeconds();
  }

  [[noreturn]] void replySummary(Summary &S) {
    if (Shared)
      Leading->restoreIncludes(S);
    S.Partial |= !FirstError.empty();
    store({S.Partial ? UnitStatus::Partial : UnitStatus::Ok, FirstError,
           encode(S), Shared});
  }

  [[noreturn]] void replyAnswers() {
    std::string Answers;
    for (size_t I = 0; I < task().Asked->Questions.size(); ++I) {
      if (Shared && Questions[I].Answer == Verdict::Chosen)
        abandon("its probe leads to a finding");
      Answers += char(Questions[I].Answer);
    }
    store({UnitStatus::Ok, "", std::move(Answers), Shared});
  }

  [[noreturn]] void store(UnitResult Result) {
    Outcome Reply = {std::move(Result),
                     uint64_t((cpuSeconds() - ExtractStart) * 1e6), ""};
    if (llvm::Error Fault = Work.Store.store(task().CacheName, Files->inputs(),
                                             encodeResult(Reply.Result)))
      Reply.CacheFault = toString(std::move(Fault));
    Self.finish(encodeOutcome(Reply));
  }

  [[noreturn]] void reply(UnitStatus Status, const Twine &Message) {
    Self.finish(encodeOutcome({{Status, Message.str(), "", Shared}, 0, ""}));
  }

  [[noreturn]] void abandon(const Twine &Reason) {
    reply(UnitStatus::Skipped, Reason);
  }

  [[noreturn]] void fail(const Twine &Cause) {
    reply(Shared ? UnitStatus::Skipped : UnitStatus::Failed, Cause);
  }

  const Assignment &Work;
  Worker &Self;
  const PlanNode *Node;
  const bool Shared;
  IntrusiveRefCntPtr<RecordingFileSystem> Files;
  CompilerInstance *Compiler = nullptr;
  std::vector<Question> Questions;
  std::string FirstError;
  double ExtractStart = 0;

  HoistGuard *Hoisted = nullptr;
  LeadGuard *Leading = nullptr;
  std::deque<Step> Steps;
  std::string RootDirectory;
  std::optional<FrontendCommand> Configuration;
  bool Hoisting = false, Forced = false, SawProjectCode = false,
       InSource = false;
};

} // namespace

void parse(const Assignment &Work, JobId Root, Worker &Self) {
  Parser(Work, Root, Self).run();
}

} // namespace odr
