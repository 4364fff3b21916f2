//===- MemberDiff.cpp - Differences in access and in declared members -----===//

#include "analysis/MemberDiff.h"
#include "analysis/MacroTrace.h"

using namespace llvm;

namespace odr {
namespace {

bool isMember(const Part &P) { return P.Protection != Part::Access::None; }

/// The members and bases of one class.
class Members {
public:
  explicit Members(Side Class) : Class(Class) {
    for (const Part &P : Class.Def.Parts)
      if (isMember(P))
        ByKey.try_emplace(keyOf(P), &P);
  }

  /// The counterpart of P, which is a part of Other.
  const Part *find(const Members &Other, const Part &P) const {
    return ByKey.lookup(Other.keyOf(P));
  }

  /// A declaration of the given name that Other has too or, without Shared,
  /// that it lacks.
  const Part *named(StringRef Name, const Members &Other, bool Shared) const {
    const Part *Found = find_if(Class.Def.Parts, [&](const Part &P) {
      return P.isDeclaration() && baseName(Class.Unit.Terms, P.Name) == Name &&
             (Other.find(*this, P) != nullptr) == Shared;
    });
    return Found == Class.Def.Parts.end() ? nullptr : Found;
  }

  const Side Class;

private:
  Key keyOf(const Part &P) const {
    return Class.Unit.key(P.Name ? P.Name : P.Value);
  }

  DenseMap<Key, const Part *> ByKey;
};

StringRef levelOf(const UnitFacts &Unit) {
  for (StringRef Flag : Unit.LayoutFlags)
    if (Flag.starts_with(LanguageLevelFlag))
      return Flag;
  return {};
}

/// Headers declare operator<=> for C++20 and operator< before it, and mean the
/// two to be mixed.
bool followsLanguageLevel(Side A, Side B, Mismatch<Part> Parts) {
  if (A.Def.Text != B.Def.Text || levelOf(A.Unit) == levelOf(B.Unit))
    return false;
  MacroTrace Trace = traceParts(A, B, Parts);
  return !Trace || Trace.flag() == LanguageLevelFlag ||
         Macro::isCondition(Trace.origin().Name);
}

/// A declaration that only Own has, and what Other has in its place.
Mismatch<Part> unsharedMember(const Members &Own, const Members &Other) {
  for (const Part &P : Own.Class.Def.Parts) {
    if (!P.isDeclaration() || Other.find(Own, P))
      continue;
    StringRef Name = baseName(Own.Class.Unit.Terms, P.Name);
    Mismatch<Part> Found = {&P, Other.named(Name, Own, /*Shared=*/false)};
    // A further overload matters only if it takes a call, and calls are
    // compared.
    if (!Found.Second && Own.named(Name, Other, /*Shared=*/true))
      continue;
    if (!followsLanguageLevel(Own.Class, Other.Class, Found))
      return Found;
  }
  return {};
}

} // namespace

Mismatch<Part> memberMismatch(Side A, Side B) {
  // The declarations in a system header are not recorded.
  if (!bothRecord(A.Unit, B.Unit, Feature::Members) || A.file().System ||
      B.file().System)
    return {};
  Members As(A), Bs(B);
  for (const Part &X : A.Def.Parts) {
    const Part *Y = isMember(X) ? Bs.find(As, X) : nullptr;
    // The name of a function's symbol says nothing of its result or of
    // 'static'.
    if (Y && A.Unit.Terms[X.Name].Text != UnnamedField &&
        (X.Protection != Y->Protection || X.Kind != Y->Kind ||
         (X.isDeclaration() && A.Unit.key(X.Value) != B.Unit.key(Y->Value))) &&
        !followsLanguageLevel(A, B, {&X, Y}))
      return {&X, Y};
  }
  if (Mismatch<Part> Found = unsharedMember(As, Bs))
    return Found;
  Mismatch<Part> Found = unsharedMember(Bs, As);
  return {Found.Second, Found.First};
}

Mismatch<Part> firstDifference(Side A, Side B) {
  Mismatch<Part> Parts = partMismatch(A, B, /*WithCode=*/true);
  return Parts || layoutsDiffer(A, B) ? Parts : memberMismatch(A, B);
}

} // namespace odr
