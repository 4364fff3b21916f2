//===- Revisions.cpp - Instantiations that would now come out otherwise ---===//

#include "extract/Extraction.h"
#include "extract/SemaRequery.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprConcepts.h"

using namespace clang;

namespace odr {
namespace {

class Reviser {
public:
  Reviser(Extraction &X, Sema &S) : X(X), Now(S) {}

  void revise(const RequeryCandidate &Candidate) {
    Revision R;
    if (!(Candidate.Concept ? reviseConcept(Candidate, R)
                            : reviseEntity(Candidate, R)))
      return;
    // A broken function can make a test fail, but cannot declare a pattern.
    if (X.Errors.hasDoubts() && !R.Late)
      return;
    R.Name = Candidate.Name;
    if (const FunctionDecl *Overload = R.Late ? nullptr : blame(Candidate))
      R.Overload = {X.Terms.name(*Overload),
                    X.Files.locate(Overload->getLocation())};
    X.Result.Revisions.push_back(R);
  }

private:
  static bool hasReason(const RequeryCandidate &Candidate) {
    return Candidate.Completed || !Candidate.LaterOverloads.empty();
  }

  /// Resolving a call marks its target, even in an unevaluated operand.
  static const FunctionDecl *blame(const RequeryCandidate &Candidate) {
    for (const FunctionDecl *F : Candidate.LaterOverloads)
      if (F->isReferenced())
        return F;
    return Candidate.Completed ? nullptr : Candidate.LaterOverloads.front();
  }

  bool reviseConcept(const RequeryCandidate &Candidate, Revision &R) {
    bool Before = Candidate.Concept->isSatisfied();
    if (!hasReason(Candidate) ||
        Now.isSatisfied(*Candidate.Concept).value_or(Before) == Before)
      return false;
    R.Before = X.Terms.text(Before ? "true" : "false");
    R.After = X.Terms.text(Before ? "false" : "true");
    return true;
  }

  bool reviseEntity(const RequeryCandidate &Candidate, Revision &R) {
    const NamedDecl &D = *Candidate.Entity;
    if (reviseChoice(Candidate, R))
      return true;
    if (!hasReason(Candidate))
      return false;
    const auto *Class = dyn_cast<CXXRecordDecl>(&D);
    if (Class ? reviseMembers(*Class, R) : reviseVariable(cast<VarDecl>(D), R))
      return true;
    R = {};
    return Candidate.Completed && !isSystem(*patternOf(D)) &&
           reviseTraits(Candidate, R);
  }

  /// Asking a standard trait again gives its old answer, so this asks the
  /// innermost templates that made that answer.
  bool reviseTraits(const RequeryCandidate &Candidate, Revision &R) {
    SmallVector<const CXXRecordDecl *> Public;
    for (const CXXRecordDecl *Trait : Candidate.StandardClasses) {
      const Instantiation *Asked = X.Instantiations.find(*Trait);
      if (!Trait->hasDefinition() || !Trait->isEmpty() || !patternOf(*Trait) ||
          llvm::none_of(X.Parts.of(*Trait), [&](const NamedDecl *Part) {
            const auto *Class = dyn_cast<CXXRecordDecl>(Part);
            return Class && Class->hasDefinition() &&
                   X.Instantiations.wasIncomplete(*Class, Asked->When);
          }))
        continue;
      if (!hasReservedName(*Trait))
        Public.push_back(Trait);
      // The one to name is the outermost that was then being instantiated.
      const auto *Outer = llvm::find_if(Public, [&](const CXXRecordDecl *T) {
        return X.Instantiations.wasIncomplete(*T, Asked->When);
      });
      if (Revision Inner;
          Outer != Public.end() && reviseMembers(*Trait, Inner)) {
        R.Member = X.Terms.name(**Outer);
        return true;
      }
    }
    return false;
  }

  bool isLate(const NamedDecl &Partial, Moment When) const {
    return Now.wasIgnored(Partial) ||
           InstantiationLog::cameAfter(
               *partialAsWritten(&Partial)->getCanonicalDecl(), When);
  }

  /// The last partial specialization that is not the standard library's.
  const NamedDecl *lastPartial(RedeclarableTemplateDecl &Template) {
    auto [Entry, New] = LastPartials.try_emplace(Template.getCanonicalDecl());
    if (New)
      for (const NamedDecl *Partial : partialsOf(Template))
        if (!isStandard(*Partial))
          Entry->second = Partial;
    return Entry->second;
  }

  bool reviseChoice(const RequeryCandidate &Candidate, Revision &R) {
    const NamedDecl &D = *Candidate.Entity;
    RedeclarableTemplateDecl *Template = templateOf(D);
    if (!Template)
      return false;
    const NamedDecl *Last = lastPartial(*Template);
    bool Outdated =
        Last && (hasReason(Candidate) || isLate(*Last, Candidate.When));
    if (RedeclarableTemplateDecl *Written = asWritten(Template);
        !Outdated && Written != Template && lastPartial(*Written))
      Outdated = llvm::any_of(Now.partialsFor(D), [&](const NamedDecl *P) {
        return isLate(*P, Candidate.When);
      });
    if (!Outdated)
      return false;

    const NamedDecl *Best = Now.choose(D), *Chosen = SemaRequery::chosenFor(D);
    if (Best == Chosen || declaresSameEntity(Best, Chosen) ||
        (Best && isStandard(*Best)))
      return false;
    R.Late = Best && isLate(*Best, Candidate.When);
    R.Pattern =
        X.Terms.name(Best ? *partialAsWritten(Best) : *asWritten(Template));
    return R.Late || hasReason(Candidate);
  }

  bool reviseType(const NamedDecl &D, TypeSourceInfo *Pattern, QualType Before,
                  Revision &R) {
    if (!Pattern || !Pattern->getType()->isInstantiationDependentType() ||
        Pattern->getType()->containsUnexpandedParameterPack())
      return false;
    QualType After = Now.substitute(*Pattern, D);
    if (After.isNull() || X.Terms.key(After) == X.Terms.key(Before))
      return false;
    R.Before = X.Terms.type(Before);
    R.After = X.Terms.type(After);
    // Each substitution makes a closure type anew.
    return !X.Terms.mentionsLambda(After);
  }

  bool reviseValue(const NamedDecl &D, const Expr *Pattern,
                   const llvm::APSInt &Before, QualType Type, Revision &R) {
    if (!Pattern || !Pattern->isInstantiationDependent())
      return false;
    std::optional<llvm::APSInt> Raw = Now.evaluate(*Pattern, D);
    if (!Raw)
      return false;
    llvm::APSInt After =
        Type->isBooleanType() ? llvm::APSInt::get(*Raw != 0) : *Raw;
    After = After.extOrTrunc(Before.getBitWidth());
    After.setIsSigned(Before.isSigned());
    if (After == Before)
      return false;
    R.Before = X.Terms.value(APValue(Before), Type);
    R.After = X.Terms.value(APValue(After), Type);
    return true;
  }

  bool reviseVariable(const VarDecl &Variable, Revision &R) {
    if (!Variable.hasInit() || !Variable.getType().isConstQualified() ||
        !Variable.getType()->isIntegralOrEnumerationType())
      return false;
    const APValue *Before = Variable.evaluateValue();
    return Before && Before->isInt() &&
           reviseValue(Variable,
                       cast<VarDecl>(patternOf(Variable))->getAnyInitializer(),
                       Before->getInt(), Variable.getType(), R);
  }

  bool reviseMembers(const CXXRecordDecl &Class, Revision &R) {
    const auto &Pattern = *cast<CXXRecordDecl>(patternOf(Class));
    if (Pattern.getNumBases() == Class.getNumBases())
      for (auto [Written, Made] : llvm::zip(Pattern.bases(), Class.bases()))
        if (reviseType(Class, Written.getTypeSourceInfo(), Made.getType(), R))
          return true;
    for (const Decl *Member : Class.decls()) {
      if (const auto *Enum = dyn_cast<EnumDecl>(Member)) {
        for (const EnumConstantDecl *Enumerator : Enum->enumerators())
          if (reviseMember(Class, Pattern, *Enumerator, R))
            return true;
      } else if (isa<TypedefNameDecl, FieldDecl>(Member) &&
                 reviseMember(Class, Pattern, *cast<NamedDecl>(Member), R)) {
        return true;
      }
    }
    return false;
  }

  bool reviseMember(const CXXRecordDecl &Class, const CXXRecordDecl &Pattern,
                    const NamedDecl &Member, Revision &R) {
    DeclContext::lookup_result Found = Pattern.lookup(Member.getDeclName());
    if (!Found.isSingleResult() || Found.front()->getKind() != Member.getKind())
      return false;
    const NamedDecl *Written = Found.front();
    bool Changed;
    if (const auto *Alias = dyn_cast<TypedefNameDecl>(Written))
      Changed =
          reviseType(Class, Alias->getTypeSourceInfo(),
                     cast<TypedefNameDecl>(Member).getUnderlyingType(), R);
    else if (const auto *Field = dyn_cast<FieldDecl>(Written))
      Changed = reviseType(Class, Field->getTypeSourceInfo(),
                           cast<FieldDecl>(Member).getType(), R);
    else
      Changed = reviseValue(
          Class, cast<EnumConstantDecl>(Written)->getInitExpr(),
          cast<EnumConstantDecl>(Member).getInitVal(), X.Context.IntTy, R);
    if (Changed)
      R.Member = X.Terms.text(Member.getName());
    return Changed;
  }

  Extraction &X;
  SemaRequery Now;
  llvm::DenseMap<const Decl *, const NamedDecl *> LastPartials;
};

} // namespace

void addRevisions(Extraction &X, Sema &S) {
  Reviser Again(X, S);
  for (const RequeryCandidate &Candidate : X.Candidates)
    Again.revise(Candidate);
}

} // namespace odr
