//===- InstantiationLog.cpp - When and why each template was instantiated -===//

#include "extract/InstantiationLog.h"
#include "extract/DeclOrigin.h"
#include "extract/PrecompiledCode.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/TemplateInstCallback.h"

using namespace clang;

namespace odr {

using Context = Sema::CodeSynthesisContext;

class InstantiationLog::Listener : public TemplateInstantiationCallback {
public:
  explicit Listener(InstantiationLog &Log) : Log(Log) {}

  void initialize(const Sema &) override {}
  void finalize(const Sema &) override {}

  void atTemplateBegin(const Sema &S, const Context &C) override;
  void atTemplateEnd(const Sema &S, const Context &C) override;

private:
  struct Frame {
    /// Null for a frame that only changes the phase.
    Instantiation *Own = nullptr;
    /// The innermost instantiation that is not the standard library's.
    Instantiation *Owner = nullptr;
    /// Whether Owner is choosing among partial specializations.
    bool Gate = false;
    /// Whether a standard template stands between Owner and here.
    bool Indirect = false;
    /// Whether any instantiation around this one is choosing.
    bool UnderGate = false;
  };

  static bool opensFrame(const Context &C);
  void consult(const NamedDecl &D, bool Standard);
  Instantiation &enter(const Sema &S, const Context &C, const NamedDecl &D);

  InstantiationLog &Log;
  SmallVector<Frame, 32> Stack = {Frame()};
  /// A variable template's partial specializations are tried before there is a
  /// variable to put that down to.
  std::map<const Decl *, Instantiation> VariableGates;
};

bool InstantiationLog::Listener::opensFrame(const Context &C) {
  if (C.Kind == Context::TemplateInstantiation)
    return isa<TagDecl, FunctionDecl, VarDecl>(C.Entity);
  return C.Kind == Context::DeducedTemplateArgumentSubstitution &&
         isPartial(*C.Entity);
}

void InstantiationLog::Listener::consult(const NamedDecl &D, bool Standard) {
  const Frame &Top = Stack.back();
  if (!Top.Owner || Top.Owner->Entity == &D ||
      (Standard && Top.Indirect && !Top.UnderGate))
    return;
  Instantiation::Edge Edge(&D, Top.Gate);
  auto &Edges = Top.Owner->Consulted;
  if (!llvm::is_contained(ArrayRef(Edges).take_back(8), Edge))
    Edges.push_back(Edge);
}

Instantiation &InstantiationLog::Listener::enter(const Sema &S,
                                                 const Context &C,
                                                 const NamedDecl &D) {
  Instantiation *&Known = Log.ByDecl[D.getCanonicalDecl()];
  if (!Known) {
    Known = &Log.Entries.emplace_back();
    Known->Entity = &D;
  } else if (const auto *Variable = dyn_cast<VarDecl>(&D);
             Variable && Variable->getAnyInitializer()) {
    return *Known;
  }
  // A class comes here once to choose its pattern and, if that has a
  // definition, again to be instantiated. The last time is the one that counts.
  Instantiation &Entry = *Known;
  Entry.When = {++Log.Clock, {}};
  if (auto *File = static_cast<Lexer *>(S.PP.getCurrentFileLexer()))
    Entry.When.Position = File->getSourceLocation();

  auto InUserCode = [&](SourceLocation Where) {
    return Where.isValid() && !isReallySystem(S.PP, Where);
  };
  const auto *Outermost = llvm::find_if(S.CodeSynthesisContexts, [&](auto &X) {
    return InUserCode(X.PointOfInstantiation);
  });
  if (Outermost != S.CodeSynthesisContexts.end())
    Entry.UsedAt = Outermost->PointOfInstantiation;
  else if (InUserCode(C.PointOfInstantiation))
    Entry.UsedAt = C.PointOfInstantiation;

  if (isa<VarTemplateSpecializationDecl>(D) && !isPartial(D))
    if (auto Tried = VariableGates.extract(templateOf(D)->getCanonicalDecl()))
      Entry.Consulted.append(Tried.mapped().Consulted);
  return Entry;
}

void InstantiationLog::Listener::atTemplateBegin(const Sema &S,
                                                 const Context &C) {
  if (Log.Closed)
    return;
  if (C.Kind == Context::Memoization) {
    if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(C.Entity);
        Class && Class->isExplicitSpecialization())
      Log.Required.insert(Class->getCanonicalDecl());
    if (Stack.back().Owner && isa<CXXRecordDecl>(C.Entity))
      consult(*cast<NamedDecl>(C.Entity), isStandard(*C.Entity));
    return;
  }
  if (!opensFrame(C))
    return;

  const auto &D = *cast<NamedDecl>(C.Entity);
  bool Standard = isStandard(D);
  Frame Next = Stack.back();
  Next.Own = nullptr;
  if (C.Kind != Context::TemplateInstantiation) {
    if (!Standard && isa<VarDecl>(D))
      Next = {nullptr, &VariableGates[templateOf(D)->getCanonicalDecl()], true};
    else if (!Standard && Stack.back().Own)
      Next = {nullptr, Stack.back().Own, true};
  } else {
    if (!Standard || (Next.UnderGate && isa<TagDecl>(D)) ||
        !hasReservedName(D)) {
      consult(D, Standard);
      Next.Own = &enter(S, C, D);
    }
    if (Standard)
      Next.Indirect = true;
    else
      Next = {Next.Own, Next.Own};
  }
  Next.UnderGate = Next.Gate || Stack.back().UnderGate;
  Stack.push_back(Next);
}

void InstantiationLog::Listener::atTemplateEnd(const Sema &S,
                                               const Context &C) {
  if (Log.Closed || !opensFrame(C))
    return;
  if (Instantiation *Done = Stack.pop_back_val().Own)
    Done->AfterError = S.Diags.hasUncompilableErrorOccurred();
}

void InstantiationLog::listenTo(Sema &S) {
  S.TemplateInstCallbacks.push_back(std::make_unique<Listener>(*this));
}

void InstantiationLog::CompletedTagDefinition(const TagDecl *D) {
  CompletedAt[D] = ++Clock;
}

bool InstantiationLog::wasIncomplete(const CXXRecordDecl &Type,
                                     Moment When) const {
  const CXXRecordDecl *Definition = Type.getDefinition();
  if (!Definition) {
    // An instantiation that nothing asked for could have been had.
    if (auto *Template = dyn_cast_or_null<ClassTemplateDecl>(templateOf(Type));
        Template && specializationKind(Type) != TSK_ExplicitSpecialization)
      return !cast<CXXRecordDecl>(asWritten(Template)->getTemplatedDecl())
                  ->hasDefinition() &&
             partialsOf(*Template).empty();
    const CXXRecordDecl *Pattern = Type.getInstantiatedFromMemberClass();
    return !Pattern || !Pattern->hasDefinition();
  }
  const Instantiation *Made = find(*Definition);
  if (const CXXRecordDecl *Pattern =
          Definition->getTemplateInstantiationPattern();
      Pattern && (!Made || Made->When.Tick > When.Tick))
    Definition = Pattern;
  if (When.Tick)
    return CompletedAt.lookup(Definition) > When.Tick;
  return cameAfter(*Definition, When);
}

bool InstantiationLog::cameAfter(const Decl &D, Moment When) {
  return When.Position.isValid() && D.getLocation().isValid() &&
         D.getASTContext().getSourceManager().isBeforeInTranslationUnit(
             When.Position, D.getLocation());
}

} // namespace odr
