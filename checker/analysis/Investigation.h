//===- Investigation.h - The steps of an analysis, and what they share ----===//

#ifndef ODR_TIDY_ANALYSIS_INVESTIGATION_H
#define ODR_TIDY_ANALYSIS_INVESTIGATION_H

#include "analysis/Fault.h"
#include "analysis/UnitFacts.h"
#include <set>

namespace odr {

struct Investigation {
  const AnalysisInput &Input;
  Corpus &Units;
  const Index &Claims;
  const Programs &Links;

  FaultList Faults = {};
  std::vector<UndecidedPair> Undecided = {};
  std::set<UnitId> Consulted = {};
};

/// Finds the entities on which two units of a program disagree, and why.
void findDisagreements(Investigation &I);

/// Finds the instantiations that their own unit would now make otherwise.
void findRevisions(Investigation &I);

/// Finds the specializations that would be chosen, but that no unit has chosen.
void findLatentHazards(Investigation &I);

/// Finds the specializations that are in the file of none of their owners.
void findFragileSpecializations(Investigation &I);

/// The faults that are left when those with one cause have been joined.
std::vector<Fault> joinRelated(Investigation &I);

} // namespace odr

#endif
