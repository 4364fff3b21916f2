//===- GroupByCause.cpp - The findings that have one cause ----------------===//

#include "analysis/AnalysisContext.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/xxhash.h"
#include <map>

using namespace llvm;

namespace odr {

/// The culprit that most findings have. So two macros from config.h are named
/// for that header, and one macro for itself.
static std::string nameOf(ArrayRef<Finding *> Cause) {
  const Finding &First = *Cause.front();
  if (First.Culprits.empty())
    return "unknown, for '" + First.Subject + "'";
  std::map<std::string, std::pair<unsigned, bool>> Ranks;
  for (const Finding *F : Cause)
    for (const Culprit &C : F->Culprits) {
      auto &[Count, ComesFirst] = Ranks[C.Name];
      ++Count;
      ComesFirst |= &C == &F->Culprits.front();
    }
  return max_element(Ranks, less_second())->first;
}

void groupByCause(MutableArrayRef<Finding> Findings) {
  IntEqClasses Groups(Findings.size());
  std::map<std::pair<StringRef, uint64_t>, unsigned> FirstWith;
  for (auto [Index, F] : enumerate(Findings))
    for (const Culprit &C : F.Culprits)
      Groups.join(
          Index,
          FirstWith.try_emplace({C.Name, C.Detail}, Index).first->second);
  Groups.compress();

  std::vector<std::vector<Finding *>> Causes(Groups.getNumClasses());
  for (auto [Index, F] : enumerate(Findings))
    Causes[Groups[Index]].push_back(&F);
  StringMap<unsigned> Namesakes;
  for (ArrayRef<Finding *> Cause : Causes) {
    std::string Name = nameOf(Cause);
    std::string Id = utohexstr(xxh3_64bits(Name), /*LowerCase=*/true, 16) +
                     ":" + utostr(++Namesakes[Name]);
    for (Finding *F : Cause) {
      F->CauseName = Name;
      F->CauseId = Id;
    }
  }
}

} // namespace odr
