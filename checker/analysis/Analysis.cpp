//===- Analysis.cpp - From summaries to findings --------------------------===//

#include "analysis/Analysis.h"
#include "analysis/Account.h"

using namespace llvm;

namespace odr {

static std::optional<Finding> describeFault(Investigation &I, const Fault &F) {
  if (F.Kind == Check::FragileSpecialization)
    return describeFragileSpecialization(I, F);
  Account A(I, F);
  switch (F.Kind) {
  case Check::MissingSpecialization:
    return describeMissingSpecialization(A);
  case Check::LateSpecialization:
    return describeLateSpecialization(A);
  case Check::UnstableSpecialization:
    return describeUnstableSpecialization(A);
  default:
    return describeConflictingDefinition(A);
  }
}

Expected<AnalysisResult> analyze(const AnalysisInput &Input) {
  Corpus Units(Input);
  Index Claims;
  Programs Linked(Input.Graph, Input.Units.size(), {});
  for (UnitId Unit = 0; Unit < Input.Units.size(); ++Unit) {
    if (Input.Units[Unit].Bytes.empty() || Linked.of(Unit).none())
      continue;
    Expected<Summary> S = Units.read(Unit);
    if (!S)
      return S.takeError();
    Claims.add(Unit, *S);
  }

  Programs Links(Input.Graph, Input.Units.size(), Claims.Mains);
  Investigation I{Input, Units, Claims, Links};
  // These run whichever checks are on: a difference whose check is off must
  // still be recognized, or its symptoms would pass for faults of their own.
  findDisagreements(I);
  findRevisions(I);
  if (Input.Checks.has(Check::MissingSpecialization))
    findLatentHazards(I);
  if (Input.Checks.has(Check::FragileSpecialization))
    findFragileSpecializations(I);

  AnalysisResult Result;
  for (const Fault &F : joinRelated(I))
    if (std::optional<Finding> Found = describeFault(I, F))
      Result.Findings.push_back(std::move(*Found));
  auto Order = [](const Finding &F) {
    return std::tie(F.Where.Path, F.Where.Line, F.Where.Column, F.Message,
                    F.Programs, F.CauseId);
  };
  sort(Result.Findings,
       [&](const Finding &X, const Finding &Y) { return Order(X) < Order(Y); });
  Result.Undecided = std::move(I.Undecided);
  sort(Result.Undecided, [](const UndecidedPair &X, const UndecidedPair &Y) {
    auto Order = [](const UndecidedPair &P) {
      return std::tie(P.Instantiation, P.Specialization.Path,
                      P.Specialization.Line, P.Unit);
    };
    return Order(X) < Order(Y);
  });
  Result.Consulted.assign(I.Consulted.begin(), I.Consulted.end());
  return Result;
}

} // namespace odr
