//===- HoistGuard.cpp - A unit must not notice headers that came early ----===//
//
// Sema has no hook for name lookup, but it marks each declaration that it
// settles on, even in a failed substitution, and each class that it needs
// complete. The guard clears those marks in the files that are ahead, and looks
// at them again when the unit includes the file.
//
//===----------------------------------------------------------------------===//

#include "extract/ClangInternals.h"
#include "scan/prefix/Guards.h"
#include "scan/prefix/IncludeWatcher.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTMutationListener.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Sema/Sema.h"
#include "llvm/ADT/SetVector.h"
#include <set>

using namespace clang;

namespace odr {
namespace {

/// Calls Visit on D, or on the specializations if D is a template.
void forEachEntity(NamedDecl &D, llvm::function_ref<void(NamedDecl &)> Visit) {
  if (auto *Functions = dyn_cast<FunctionTemplateDecl>(&D)) {
    for (FunctionDecl *Specialization : Functions->specializations())
      Visit(*Specialization);
  } else if (auto *Classes = dyn_cast<ClassTemplateDecl>(&D)) {
    // An instantiation takes the location of the pattern that was chosen.
    for (CXXRecordDecl *Specialization : Classes->specializations())
      if (!Specialization->isThisDeclarationADefinition() ||
          Specialization->getBraceRange() ==
              Classes->getTemplatedDecl()->getBraceRange())
        Visit(*Specialization);
  } else {
    Visit(D);
  }
}

/// Projects define these for compilers that lack them. The library uses them
/// only in the messages of failed assertions.
bool namesFunction(StringRef Name) {
  return Name == "__PRETTY_FUNCTION__" || Name == "__FUNCTION__" ||
         Name == "__func__";
}

class Guard final : public IncludeWatcher, public HoistGuard {
public:
  Guard(CompilerInstance &Compiler, GiveUp Abandon)
      : IncludeWatcher(Compiler.getPreprocessor()), Compiler(Compiler),
        Abandon(std::move(Abandon)) {}

  std::unique_ptr<ASTConsumer> createConsumer() override {
    return std::make_unique<Consumer>(*this);
  }

  void beginHoisting() override {
    for (auto &Entry : Ahead) {
      checkMarks(Entry.second);
      showMacros(Entry.second);
    }
    if (underPragma())
      Abandon("its first includes leave a #pragma in force");
    Hoisting = true;
  }

  void endHoisting() override {
    Hoisting = false;
    for (Decl *D : std::exchange(Parsed, {}))
      watch(*D);
    chooseMacrosToHide();
    for (auto &Entry : Ahead) {
      clearMarks(Entry.second);
      hideMacros(Entry.second);
    }
    Named.reserve(PP.getIdentifierTable().size());
    for (const auto &Entry : PP.getIdentifierTable())
      Named.insert(Entry.getValue());
  }

  void changeSearchPath(llvm::function_ref<void()> Change) override {
    std::vector<OptionalFileEntryRef> Before;
    Before.reserve(Lookups.size());
    for (const auto &[Name, Angled] : Lookups)
      Before.push_back(search(Name, Angled));
    Change();
    for (const auto &[Lookup, Old] : llvm::zip(Lookups, Before)) {
      OptionalFileEntryRef New = search(Lookup.first, Lookup.second);
      // A quoted name that no folder had was found beside its includer.
      if (New != Old && (Old || Lookup.second))
        Abandon("it has another '" + Lookup.first + "'");
    }
  }

  void finish() override {
    if (!Ahead.empty())
      Abandon("it does not include all the headers of its prefix");
  }

private:
  struct HiddenMacro {
    IdentifierInfo *Name;
    MacroInfo *Library, *Project = nullptr;
  };

  struct AheadFile {
    std::vector<HiddenMacro> Macros;
    std::vector<NamedDecl *> Declarations;
    /// Those that were referenced before the marks were cleared.
    std::vector<Decl *> Referenced;
  };

  class Consumer : public ASTConsumer, ASTMutationListener {
  public:
    explicit Consumer(Guard &Owner) : Owner(Owner) {}

  private:
    ASTMutationListener *GetASTMutationListener() override { return this; }

    bool HandleTopLevelDecl(DeclGroupRef Group) override {
      if (Owner.Hoisting)
        llvm::append_range(Owner.Parsed, Group);
      return true;
    }

    void HandleTagDeclDefinition(TagDecl *D) override {
      if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(D))
        Owner.checkInstantiation(*Class, Class->getTemplateArgs().asArray());
    }

    void HandleTagDeclRequiredDefinition(const TagDecl *D) override {
      Owner.checkRequired(*D);
    }

    using ASTMutationListener::AddedCXXTemplateSpecialization;
    void AddedCXXTemplateSpecialization(
        const VarTemplateDecl *,
        const VarTemplateSpecializationDecl *D) override {
      Owner.checkInstantiation(*D, D->getTemplateArgs().asArray());
    }

    Guard &Owner;
  };

  /// Library headers may come in any order, so they need no watching.
  bool watching() const { return !Hoisting && !Ahead.empty() && !inLibrary(); }

  bool isAhead(SourceLocation Where) const {
    return Ahead.contains(fileOf(Where));
  }

  void refuse(const NamedDecl &D) {
    Abandon("it uses '" + D.getQualifiedNameAsString() +
            "' before including its header");
  }

  /// Whether a header that came now would get other layouts.
  bool underPragma() const {
    const Sema &S = Compiler.getSema();
    return S.AlignPackStack.hasValue() || S.MSStructPragmaOn;
  }

  OptionalFileEntryRef search(StringRef Name, bool Angled) {
    // SkipCache also replaces what the cache has from the old search path.
    return PP.getHeaderSearchInfo().LookupFile(
        Name, SourceLocation(), Angled, /*FromDir=*/nullptr, /*CurDir=*/nullptr,
        /*Includers=*/{}, /*SearchPath=*/nullptr, /*RelativePath=*/nullptr,
        /*RequestingModule=*/nullptr, /*SuggestedModule=*/nullptr,
        /*IsMapped=*/nullptr, /*IsFrameworkFound=*/nullptr, /*SkipCache=*/true,
        /*BuildSystemModule=*/false, /*OpenFile=*/false);
  }

  void onInclude(const Include &I) override {
    LastInclude = I.Where;
    if (!I.File)
      return;
    if (!Hoisting) {
      if (Ahead.contains(&I.File->getFileEntry()) && underPragma())
        Abandon("it includes '" + I.Name + "' under a #pragma");
      return reach(&I.File->getFileEntry());
    }
    if (!I.System)
      Abandon("it has its own '" + I.Name + "'");
    Lookups.emplace(I.Name, I.Angled);
    if (const FileEntry *Includer = fileOf(I.Where))
      Includes[Includer].push_back(&I.File->getFileEntry());
  }

  void HasInclude(SourceLocation, StringRef Name, bool Angled,
                  OptionalFileEntryRef, SrcMgr::CharacteristicKind) override {
    if (Hoisting)
      Lookups.emplace(Name, Angled);
  }

  void onEnter(FileID Id, bool) override {
    const FileEntry *File = Sources.getFileEntryForID(Id);
    if (File && Entered.insert(File).second && Hoisting)
      Ahead[File];
  }

  void reach(const FileEntry *File) {
    auto It = Ahead.find(File);
    if (It == Ahead.end())
      return;
    checkMarks(It->second);
    for (Decl *D : It->second.Referenced)
      D->setReferenced();
    showMacros(It->second);
    for (const HiddenMacro &M : It->second.Macros)
      Hidden.erase(M.Name);
    Ahead.erase(It);
    if (auto Next = Includes.find(File); Next != Includes.end())
      for (const FileEntry *Included : Next->second)
        reach(Included);
  }

  void onMacroChange(const IdentifierInfo &Name, SourceLocation) override {
    if (Hoisting)
      Defined.insert(&Name);
    else if (watching() && Named.contains(&Name) && !Hidden.contains(&Name) &&
             !namesFunction(Name.getName()))
      Abandon("it sets '" + Name.getName() + "' before a standard header");
  }

  void onMacroUse(const IdentifierInfo &Name) override {
    if (Hoisting && !Name.hasMacroDefinition())
      TestedUndefined.insert(&Name);
    if (!Name.hasMacroDefinition() || !watching())
      return;
    const MacroInfo *Current = PP.getMacroInfo(&Name);
    for (const MacroDirective *D = PP.getLocalMacroDirectiveHistory(&Name); D;
         D = D->getPrevious())
      if (const auto *Def = dyn_cast<DefMacroDirective>(D);
          Def && !isAhead(Def->getInfo()->getDefinitionLoc()) &&
          Def->getInfo()->isIdenticalTo(*Current, PP, /*Syntactically=*/true))
        return;
    Abandon("it uses '" + Name.getName() + "' before including its header");
  }

  /// Projects test for macros such as SIZE_MAX, and supply their own. If the
  /// library defines one once and whatever came before, then to hide it until
  /// its file is reached is to do just what a plain parse does.
  void chooseMacrosToHide() {
    for (const IdentifierInfo *Name : Defined) {
      const MacroDirective *D = PP.getLocalMacroDirectiveHistory(Name);
      if (Name->getName().starts_with("_") || D->getPrevious() ||
          !D->isDefined() || TestedUndefined.contains(Name))
        continue;
      auto File = Ahead.find(fileOf(D->getLocation()));
      IdentifierInfo *Mutable = PP.getIdentifierInfo(Name->getName());
      if (File != Ahead.end() && Hidden.insert(Name).second)
        File->second.Macros.push_back({Mutable, PP.getMacroInfo(Mutable)});
    }
    Defined.clear();
  }

  void hideMacros(const AheadFile &File) {
    for (const HiddenMacro &M : File.Macros) {
      if (M.Project)
        PP.appendDefMacroDirective(M.Name, M.Project, LastInclude);
      else
        PP.appendMacroDirective(M.Name, new (PP.getPreprocessorAllocator())
                                            UndefMacroDirective(LastInclude));
    }
  }

  void showMacros(AheadFile &File) {
    for (HiddenMacro &M : File.Macros) {
      M.Project = PP.getMacroInfo(M.Name);
      PP.appendDefMacroDirective(M.Name, M.Library, LastInclude);
    }
  }

  void watch(Decl &D) {
    if (isa<NamespaceDecl, LinkageSpecDecl>(D)) {
      for (Decl *Member : cast<DeclContext>(D).decls())
        watch(*Member);
      return;
    }
    auto File = Ahead.find(fileOf(D.getLocation()));
    if (File == Ahead.end() || D.isOutOfLine())
      return;
    // <stdlib.h> and <math.h> add std's overloads to the global ones.
    if (auto *Shadow = dyn_cast<UsingShadowDecl>(&D)) {
      if (D.getDeclContext()->getRedeclContext()->isFileContext() &&
          !D.getDeclContext()->getEnclosingNamespaceContext()->isNamespace() &&
          Shadow->getTargetDecl()->isInStdNamespace() &&
          Shadow->getTargetDecl()->getAsFunction())
        File->second.Declarations.push_back(Shadow);
    } else if (auto *Tag = dyn_cast<TagDecl>(&D)) {
      if (Tag->isThisDeclarationADefinition())
        File->second.Declarations.push_back(Tag);
    } else if (auto *Template = dyn_cast<ClassTemplateDecl>(&D)) {
      if (Template->isThisDeclarationADefinition())
        File->second.Declarations.push_back(Template);
    } else if (isa<FunctionDecl, FunctionTemplateDecl, VarDecl,
                   TypedefNameDecl>(D)) {
      File->second.Declarations.push_back(cast<NamedDecl>(&D));
    }
  }

  static void clearMarks(AheadFile &File) {
    for (NamedDecl *Declared : File.Declarations)
      forEachEntity(*Declared->getUnderlyingDecl(), [&](NamedDecl &D) {
        if (auto *Tag = dyn_cast<TagDecl>(&D)) {
          forgetRequiredComplete(*Tag);
        } else if (D.isThisDeclarationReferenced()) {
          D.setReferenced(false);
          File.Referenced.push_back(&D);
        }
      });
  }

  void checkMarks(const AheadFile &File) {
    for (NamedDecl *Declared : File.Declarations)
      forEachEntity(*Declared->getUnderlyingDecl(), [&](NamedDecl &D) {
        if (!isa<TagDecl>(D) && D.isThisDeclarationReferenced() &&
            !isInSight(*Declared))
          refuse(D);
      });
  }

  /// Whether a file that the unit has reached declares the same entity.
  bool isInSight(const Decl &D) const {
    return llvm::any_of(D.redecls(), [&](const Decl *Other) {
      return !isAhead(Other->getLocation());
    });
  }

  /// Whether Sema came to D only by trying an overload that is ahead. That can
  /// add facts to a summary but hides none, and a finding is checked anyway.
  bool weighingCandidate(const Decl &D) const {
    ActiveInstantiations Active(Compiler.getSema());
    for (size_t I = 0; I < Active.size(); ++I)
      if (const Decl *Subject = Active.subject(I);
          Subject && Subject != &D && isAhead(Subject->getLocation()))
        return true;
    return false;
  }

  void checkRequired(const TagDecl &D) {
    if (Hoisting || Ahead.empty() || !isAhead(D.getLocation()))
      return;
    if (watching() && !weighingCandidate(D))
      refuse(D);
    // Sema tells only of the first time.
    forgetRequiredComplete(D);
  }

  /// A trait can tell whether its argument is complete without requiring it.
  void checkInstantiation(const NamedDecl &D,
                          ArrayRef<TemplateArgument> Arguments) {
    if (!watching() || weighingCandidate(D))
      return;
    for (const TemplateArgument &Argument : Arguments) {
      if (Argument.getKind() == TemplateArgument::Pack)
        checkInstantiation(D, Argument.pack_elements());
      if (Argument.getKind() != TemplateArgument::Type)
        continue;
      const CXXRecordDecl *Class = Argument.getAsType()
                                       .getNonReferenceType()
                                       ->getPointeeOrArrayElementType()
                                       ->getAsCXXRecordDecl();
      if (const auto *Instance =
              dyn_cast_or_null<ClassTemplateSpecializationDecl>(Class);
          Instance && !Instance->hasDefinition())
        Class = Instance->getSpecializedTemplate()->getTemplatedDecl();
      if (Class && Class->hasDefinition() &&
          isAhead(Class->getDefinition()->getLocation()))
        refuse(*Class);
    }
  }

  const CompilerInstance &Compiler;
  GiveUp Abandon;
  bool Hoisting = false;
  llvm::DenseMap<const FileEntry *, AheadFile> Ahead;
  llvm::DenseSet<const FileEntry *> Entered;
  llvm::DenseMap<const FileEntry *, std::vector<const FileEntry *>> Includes;
  /// The names that hoisted files looked up, and whether in angle brackets.
  std::set<std::pair<std::string, bool>> Lookups;
  /// Every identifier that had been seen when hoisting last ended.
  llvm::DenseSet<const IdentifierInfo *> Named;
  /// The macros that this round of hoisting has set.
  llvm::SetVector<const IdentifierInfo *> Defined;
  llvm::DenseSet<const IdentifierInfo *> TestedUndefined, Hidden;
  SourceLocation LastInclude;
  /// Hoisted declarations that have not been given to watch() yet.
  std::vector<Decl *> Parsed;
};

} // namespace

HoistGuard &HoistGuard::attach(CompilerInstance &Compiler, GiveUp Abandon) {
  auto Owned = std::make_unique<Guard>(Compiler, std::move(Abandon));
  Guard &Result = *Owned;
  Compiler.getPreprocessor().addPPCallbacks(std::move(Owned));
  return Result;
}

} // namespace odr
