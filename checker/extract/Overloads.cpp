//===- Overloads.cpp - The functions that a template tries to detect ------===//

#include "extract/Overloads.h"
#include "extract/FileTable.h"
#include "clang/AST/RecursiveASTVisitor.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace odr {

/// Follows aliases, concepts and the signatures of function templates. A class
/// or variable template that is used on the way asks for itself.
class OverloadIndex::NameFinder : public RecursiveASTVisitor<NameFinder> {
  using Base = RecursiveASTVisitor<NameFinder>;

public:
  NameFinder(OverloadIndex &Index, const NamedDecl &Root, Names &Found)
      : Index(Index), Root(Root), Found(Found) {}

  void run() {
    auto *D = const_cast<NamedDecl *>(&Root);
    if (auto *Template = dyn_cast<ClassTemplateDecl>(D))
      return traverseHeads(*Template);
    if (auto *Template = dyn_cast<VarTemplateDecl>(D))
      return traverseHeads(*Template);
    TraverseDecl(D);
  }

  bool shouldWalkTypesOfTypeLocs() const { return false; }

  bool TraverseStmt(Stmt *S, DataRecursionQueue * = nullptr) {
    bool Tests = isa_and_nonnull<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr,
                                 RequiresExpr>(S);
    // Only a function that is itself instantiated has its body looked at.
    if (isa_and_nonnull<CompoundStmt>(S) && !isa<FunctionDecl>(Root))
      return true;
    llvm::SaveAndRestore Enter(Unevaluated, Unevaluated || Tests);
    return Base::TraverseStmt(S);
  }

  template <class... More>
  bool TraverseDecltypeTypeLoc(DecltypeTypeLoc T, More...) {
    llvm::SaveAndRestore Enter(Unevaluated, true);
    return TraverseStmt(T.getUnderlyingExpr());
  }

  bool VisitUnresolvedLookupExpr(UnresolvedLookupExpr *E) {
    if (Unevaluated)
      Found.insert(E->getName());
    for (const NamedDecl *Candidate : E->decls())
      if (isa<FunctionTemplateDecl>(Candidate->getUnderlyingDecl()))
        follow(Candidate->getUnderlyingDecl());
    return true;
  }

  bool VisitBinaryOperator(BinaryOperator *E) {
    return add(*E, BinaryOperator::getOverloadedOperator(E->getOpcode()));
  }

  bool VisitUnaryOperator(UnaryOperator *E) {
    return add(*E, UnaryOperator::getOverloadedOperator(E->getOpcode()));
  }

  bool VisitTemplateSpecializationTypeLoc(TemplateSpecializationTypeLoc T) {
    return TraverseTemplateName(T.getTypePtr()->getTemplateName());
  }

  bool TraverseTemplateName(TemplateName Name) {
    return follow(
        dyn_cast_or_null<TypeAliasTemplateDecl>(Name.getAsTemplateDecl()));
  }

  bool VisitConceptReference(ConceptReference *Concept) {
    return follow(Concept->getNamedConcept());
  }

private:
  template <class TemplateDecl> void traverseHeads(TemplateDecl &Template) {
    traverse(*Template.getTemplateParameters());
    for (NamedDecl *Partial : partialsOf(Template)) {
      if (auto *Class =
              dyn_cast<ClassTemplatePartialSpecializationDecl>(Partial))
        traverseHead(*Class);
      else
        traverseHead(*cast<VarTemplatePartialSpecializationDecl>(Partial));
    }
  }

  template <class PartialDecl> void traverseHead(PartialDecl &Partial) {
    traverse(*Partial.getTemplateParameters());
    if (const auto *Written = Partial.getTemplateArgsAsWritten())
      for (const TemplateArgumentLoc &Argument : Written->arguments())
        TraverseTemplateArgumentLoc(Argument);
  }

  void traverse(TemplateParameterList &Parameters) {
    for (NamedDecl *Parameter : Parameters)
      TraverseDecl(Parameter);
    TraverseStmt(Parameters.getRequiresClause());
  }

  bool follow(const NamedDecl *D) {
    if (D && D != &Root)
      Found.set_union(Index.askedBy(*D));
    return true;
  }

  bool add(const Expr &E, OverloadedOperatorKind Operator) {
    if (!Unevaluated || Operator == OO_None || !E.isTypeDependent())
      return true;
    DeclarationNameTable &Table = Root.getASTContext().DeclarationNames;
    Found.insert(Table.getCXXOperatorName(Operator));
    // Since C++20 a comparison may be rewritten in terms of another.
    if (Operator == OO_ExclaimEqual)
      Found.insert(Table.getCXXOperatorName(OO_EqualEqual));
    else if (const auto *Binary = dyn_cast<BinaryOperator>(&E);
             Binary && Binary->isRelationalOp())
      Found.insert(Table.getCXXOperatorName(OO_Spaceship));
    return true;
  }

  OverloadIndex &Index;
  const NamedDecl &Root;
  Names &Found;
  bool Unevaluated = false;
};

OverloadIndex::OverloadIndex(ArrayRef<const FunctionDecl *> FreeFunctions,
                             ArgumentDecls &Parts)
    : Parts(Parts) {
  for (const FunctionDecl *F : FreeFunctions)
    if (!F->getLexicalDeclContext()->isDependentContext())
      ByName[F->getDeclName()].push_back(F);
}

const OverloadIndex::Names &OverloadIndex::askedBy(const NamedDecl &Asker) {
  std::unique_ptr<Names> &Slot = Asked[&Asker];
  if (Slot)
    return *Slot;
  Slot = std::make_unique<Names>();
  Names &Found = *Slot;
  NameFinder(*this, Asker, Found).run();
  Found.remove_if([&](DeclarationName Name) { return !ByName.contains(Name); });
  return Found;
}

const ArgumentDecls::List &
OverloadIndex::parameterParts(const FunctionDecl &F) {
  auto [Entry, New] = Parameters.try_emplace(&F);
  if (New)
    for (const ParmVarDecl *Parameter : F.parameters())
      Parts.collect(Parameter->getType(), Entry->second);
  return Entry->second;
}

/// Adds what a parameter can be declared as to accept a Part.
static void addAcceptors(const NamedDecl &Part,
                         llvm::SmallPtrSetImpl<const Decl *> &Found) {
  if (!Found.insert(Part.getCanonicalDecl()).second)
    return;
  if (const RedeclarableTemplateDecl *Template = templateOf(Part))
    Found.insert(Template->getCanonicalDecl());
  if (const auto *Class = dyn_cast<CXXRecordDecl>(&Part);
      Class && Class->hasDefinition())
    for (const CXXBaseSpecifier &Base : Class->getDefinition()->bases())
      if (const TagDecl *Tag = Base.getType()->getAsTagDecl())
        addAcceptors(*Tag, Found);
}

OverloadIndex::Functions
OverloadIndex::candidates(ArrayRef<const NamedDecl *> Askers,
                          ArrayRef<const NamedDecl *> ArgumentParts) {
  Names Wanted;
  for (const NamedDecl *Asker : Askers)
    Wanted.set_union(askedBy(*Asker));
  // As in is_detected<describe_t, T>.
  for (const NamedDecl *Part : ArgumentParts)
    if (isa<TypeAliasTemplateDecl>(Part))
      Wanted.set_union(askedBy(*Part));
  if (Wanted.empty())
    return {};

  llvm::SmallPtrSet<const Decl *, 16> Acceptors;
  for (const NamedDecl *Part : ArgumentParts)
    addAcceptors(*Part, Acceptors);
  const SourceManager &Sources = Askers[0]->getASTContext().getSourceManager();
  SourceLocation Asking = Sources.getFileLoc(Askers[0]->getLocation());

  Functions Result;
  for (DeclarationName Name : Wanted) {
    for (const FunctionDecl *F : ByName.lookup(Name)) {
      const ArgumentDecls::List &Takes = parameterParts(*F);
      if (!Takes.empty() && llvm::none_of(Takes, [&](const Decl *Part) {
            return Acceptors.contains(Part);
          }))
        continue;
      // One that precedes the template in its file is there for everyone.
      SourceLocation Where = Sources.getFileLoc(F->getLocation());
      if (Asking < Where ||
          inclusionOf(Sources, Where) != inclusionOf(Sources, Asking))
        Result.push_back(F);
    }
  }
  return Result;
}

} // namespace odr
