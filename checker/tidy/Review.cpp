//===- Review.cpp - From one parsed unit to what it has to report ---------===//

#include "tidy/Review.h"
#include "fix/Edits.h"
#include "fix/Rescan.h"
#include "report/Display.h"
#include "report/NoLint.h"
#include "tidy/FolderLock.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace odr {
namespace {

class Reviewer {
public:
  Reviewer(const Membership &M, const ParsedUnit &Own,
           const ReviewOptions &Options)
      : M(M), Own(Own.Facts), Options(Options), Others(M, Own) {}

  Expected<Review> run();

private:
  AnalysisInput emptyInput() const;
  ScanOptions scanOptions() const;
  Expected<AnalysisResult> compare();
  bool answer(MutableArrayRef<Probe> Probes);

  bool isOwn(UnitId Id) const { return is_contained(M.Own, Id); }
  bool declaresSpecializationAt(const Place &Where) const;
  bool hasPartIn(const Finding &F) const;
  void removeWaived(std::vector<Finding> &Findings,
                    std::vector<Finding> &Marked);
  Expected<std::vector<Fix>> verifiedFixes(ArrayRef<Finding> Findings);
  std::string coverage(size_t Undecided) const;

  const Membership &M;
  const Summary &Own;
  const ReviewOptions &Options;
  Witnesses Others;
  SourceCache Sources;
};

AnalysisInput Reviewer::emptyInput() const {
  AnalysisInput Input;
  Input.Graph = M.P.Graph;
  Input.Checks = Options.Checks;
  if (const PathSet &Set = M.P.Config.ThirdParty; !Set.empty())
    Input.IsThirdParty = [&Set](StringRef Path) { return Set.contains(Path); };
  return Input;
}

ScanOptions Reviewer::scanOptions() const {
  ScanOptions Result;
  Result.CacheFolder = M.CacheFolder;
  Result.Extract.AssertMacros = M.P.Config.AssertMacros;
  return Result;
}

/// Returns false, and parses nothing, if more summaries may give the answers.
bool Reviewer::answer(MutableArrayRef<Probe> Probes) {
  std::vector<Probe> Ours;
  std::vector<Question *> Asked;
  bool Grown = false;
  for (Probe &P : Probes) {
    Probe Narrowed = {P.Unit, P.Headers, P.Donor, {}, P.Declarations};
    for (Question &Q : P.Questions) {
      Q.Answer = Verdict::NotChosen;
      if (!Others.concerns(Q.Instantiation, Q.Partial))
        continue;
      Grown |= Others.addPrecedent(Q.Instantiation, Q.Partial);
      Narrowed.Questions.push_back({Q.Instantiation, Q.Partial});
      Asked.push_back(&Q);
    }
    if (!Narrowed.Questions.empty())
      Ours.push_back(std::move(Narrowed));
  }
  if (Grown || Ours.empty())
    return !Grown;

  // Whoever started clang-tidy has shared out the cores.
  ScanOptions OneAtATime = scanOptions();
  OneAtATime.Jobs = 1;
  Scanner(M.P.Units, OneAtATime).probe(Ours);
  auto Next = Asked.begin();
  for (const Probe &P : Ours)
    for (const Question &Q : P.Questions)
      (*Next++)->Answer = Q.Answer;
  return true;
}

Expected<AnalysisResult> Reviewer::compare() {
  AnalysisInput Input = emptyInput();
  for (const Unit &U : M.P.Units)
    Input.Units.push_back({U.Name, {}});
  for (;;) {
    for (const auto &[Id, Bytes] : Others.summaries())
      Input.Units[Id].Bytes = Bytes;
    bool Answered = true;
    Input.RunProbes = [&](auto Probes) { Answered = answer(Probes); };
    Expected<AnalysisResult> Result = analyze(Input);
    if (!Result || Answered)
      return Result;
  }
}

bool Reviewer::declaresSpecializationAt(const Place &Where) const {
  return any_of(Own.Specializations, [&](const Specialization &X) {
    return X.Where.Line == Where.Line && X.Where.Column == Where.Column &&
           Own.Files[X.Where.File].Path == Where.Path;
  });
}

bool Reviewer::hasPartIn(const Finding &F) const {
  bool IsOffered = F.Latent && F.Kind == Check::MissingSpecialization;
  if ((IsOffered || F.Views.empty()) && declaresSpecializationAt(F.Cause))
    return true;
  return any_of(F.Views, [&](const View &V) {
    return any_of(V.Units, [&](UnitId Id) { return isOwn(Id); });
  });
}

/// Marked gets the findings that clang-tidy itself will see a NOLINT for.
void Reviewer::removeWaived(std::vector<Finding> &Findings,
                            std::vector<Finding> &Marked) {
  erase_if(Findings, [&](const Finding &F) {
    return M.P.Config.Exclude.contains(F.Where.Path);
  });
  for (const Finding &F : Findings) {
    std::vector<Finding> Bare(1);
    Bare[0].Kind = F.Kind;
    Bare[0].Where = F.Where;
    if (removeSuppressed(Bare, Sources).Suppressed)
      Marked.push_back(F);
  }
  removeSuppressed(Findings, Sources);
  if (Options.Known)
    Options.Known->removeKnown(Findings);
}

/// An edit to a header bears on units that clang-tidy has not come to, or never
/// will. So this works as the command does, and all units arrive at one edit.
Expected<std::vector<Fix>> Reviewer::verifiedFixes(ArrayRef<Finding> Findings) {
  // The lock only saves work: who comes second finds the results in the cache.
  FolderLock Lock(M.CacheFolder, "fixes");
  Scanner Whole(M.P.Units, scanOptions());
  Whole.scan();
  AnalysisInput Input = emptyInput();
  Expected<AnalysisResult> All = Whole.analyze(Input);
  if (!All)
    return All.takeError();
  std::vector<Finding> Wanted = All->Findings, Marked;
  removeWaived(Wanted, Marked);

  FixEnvironment Means = rescanning(M.P, Whole, Input);
  Means.WorkingDirectory = Options.WorkingDirectory;
  Means.Requested = true;
  std::vector<Fix> Cures =
      findFixes(Wanted, All->Findings, Input, Means, Sources);

  // Tools refuse two insertions at one place, so edits that touch become one.
  std::vector<Edit> Merged = mergeEdits(editsOf(Cures));
  for (Fix &Cure : Cures)
    for (Edit &Part : Cure.Edits)
      Part = *find_if(Merged, [&](const Edit &E) {
        return E.Where.Path == Part.Where.Path && E.Offset <= Part.Offset &&
               Part.Offset <= E.Offset + E.Length;
      });

  std::vector<Fix> Result(Findings.size());
  for (auto [F, Offer] : zip(Findings, Result)) {
    for (auto [Same, Cure] : zip(Wanted, Cures)) {
      if (Same.Subject != F.Subject || !hasPartIn(Same))
        continue;
      append_range(Offer.Edits, Cure.Edits);
      if (Same.Kind == F.Kind)
        Offer.Advice = Cure.Advice;
    }
  }
  return Result;
}

std::string Reviewer::coverage(size_t Undecided) const {
  std::string Text = M.P.Units[M.Own.front()].Name;
  if (!M.WhyAlone.empty())
    return Text + " was compared with no other translation unit, because " +
           M.WhyAlone;
  Text += " was compared with " + utostr(Others.comparedCount()) + " of " +
          counted(Others.peerCount(), "other translation unit");
  if (any_of(M.P.Graph.Programs, [](const Program &P) { return !P.Assumed; }))
    Text += " linked with it";
  else
    Text += ", taken as one program for want of a link graph";
  if (Own.Partial)
    Text += ", and only up to its first error";
  if (M.FromJournal)
    Text += "; there may be more, as the build has no compile_commands.json";
  else if (M.Unlisted)
    Text += "; the compile database lacks " + utostr(M.Unlisted) + " more";
  if (Undecided)
    Text += "; " + counted(Undecided, "latent pair") + " undecided";
  return Text;
}

Expected<Review> Reviewer::run() {
  Expected<AnalysisResult> Found = compare();
  if (!Found)
    return Found.takeError();

  Review Result;
  copy_if(Found->Findings, std::back_inserter(Result.Findings),
          [&](const Finding &F) { return hasPartIn(F); });
  std::vector<Finding> Marked;
  removeWaived(Result.Findings, Marked);
  // A fix can only be vouched for if all the units that it bears on are known.
  bool KnowsAllUnits = M.WhyAlone.empty() && !M.FromJournal;
  if (Options.WithFixes && !Result.Findings.empty() && KnowsAllUnits)
    if (Error Failure = verifiedFixes(Result.Findings).moveInto(Result.Fixes))
      return Failure;
  append_range(Result.Findings, Marked);
  Result.Fixes.resize(Result.Findings.size());

  Result.Coverage =
      coverage(count_if(Found->Undecided, [&](const UndecidedPair &Pair) {
        return isOwn(Pair.Unit) ||
               declaresSpecializationAt(Pair.Specialization);
      }));
  Result.Complete = KnowsAllUnits && !M.Unlisted && !Own.Partial &&
                    Others.comparedCount() == Others.peerCount();
  Result.CacheFailure = Others.failure();
  return Result;
}

} // namespace

Expected<Review> review(const Membership &M, const ParsedUnit &Own,
                        const ReviewOptions &Options) {
  return Reviewer(M, Own, Options).run();
}

} // namespace odr
