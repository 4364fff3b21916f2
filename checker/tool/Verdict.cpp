//===- Verdict.cpp - From evidence to a report and an exit status ---------===//

#include "tool/Verdict.h"
#include "fix/Apply.h"
#include "project/Database.h"
#include "project/Paths.h"
#include "report/Display.h"
#include "report/NoLint.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace odr {

static Error cannotWrite(StringRef Path, std::error_code Cause) {
  return createStringError(
      "cannot write " + (Path == "-" ? "the report" : "'" + Path.str() + "'") +
      ": " + Cause.message());
}

static Error checkWritable(StringRef Path) {
  if (Path.empty() || Path == "-")
    return Error::success();
  std::string Real = resolvePath("", Path);
  std::error_code Cause =
      sys::fs::is_directory(Real)
          ? std::make_error_code(std::errc::is_a_directory)
          : sys::fs::access(
                sys::fs::exists(Path) ? Path : sys::path::parent_path(Real),
                sys::fs::AccessMode::Write);
  return Cause ? cannotWrite(Path, Cause) : Error::success();
}

/// A file name that was left out makes the next argument pass for the output.
static Error checkExpendable(StringRef Path, const Request &R) {
  if (!sys::fs::is_regular_file(Path))
    return Error::success();
  auto Is = [&](StringRef Input) { return sys::fs::equivalent(Path, Input); };
  const char *What = nullptr;
  if (kindByName(Path) != Entry::Kind::Other)
    What = "is a source file";
  else if (any_of(R.Binaries, Is) ||
           sys::path::filename(Path) == "compile_commands.json" ||
           (Path != R.WriteBaseline && Is(R.Baseline)))
    What = "is an input";
  else if (Path == R.WriteBaseline && !Baseline::mayReplace(Path))
    What = "is not a baseline";
  if (!What)
    return Error::success();
  return createStringError("will not overwrite '" + Path + "', which " + What +
                           "; name another file");
}

static std::string scopeOf(const Evidence &E) {
  std::string Scope = counted(E.Input.Units.size(), "translation unit");
  const std::vector<Program> &Programs = E.Input.Graph.Programs;
  if (any_of(Programs, [](const Program &P) { return !P.Assumed; }))
    Scope += " of " + counted(Programs.size(), "program");
  return Scope;
}

Judge::Judge(const Request &R, Console &Out) : R(R), Out(Out) {
  Style.Format = R.Format;
  Style.Color = (R.Output.empty() || R.Output == "-") && wantsColor(outs());
  Style.WorkingDirectory = resolvePath("", ".");
  Style.ToolVersion = ODR_TIDY_VERSION;
}

Expected<Judge> Judge::prepare(const Request &R, Console &Out) {
  Judge Self(R, Out);
  for (const std::string &Path : R.Paths) {
    if (!sys::fs::exists(Path))
      return createStringError("'" + Path + "' does not exist");
    Self.Wanted.add(Self.Style.WorkingDirectory, Path);
  }
  for (const std::string &Path : {R.Output, R.WriteBaseline, R.ExportFixes}) {
    if (Error Failure = checkWritable(Path))
      return Failure;
    if (Error Failure = checkExpendable(Path, R))
      return Failure;
  }
  if (!R.Baseline.empty() && R.WriteBaseline.empty())
    if (Error Failure = Baseline::read(R.Baseline).moveInto(Self.Known))
      return Failure;
  return Self;
}

Expected<ExitStatus> Judge::run(Evidence &E) {
  if (R.FillCacheOnly)
    return close(E, "shard " + Twine(R.Scanning.Shard + 1) + "/" +
                        Twine(R.Scanning.Shards) + " has " +
                        counted(E.Units.size(), "translation unit") +
                        "; run without --shard for the findings");
  return R.Explain.empty() ? check(E) : explain(E);
}

Expected<ExitStatus> Judge::explain(Evidence &E) {
  Expected<std::vector<Explanation>> Found = E.explain(R.Explain);
  if (!Found)
    return Found.takeError();
  if (Found->empty()) {
    close(E, "searched " + scopeOf(E));
    return createStringError("no translation unit defines or instantiates '" +
                             R.Explain + "'");
  }
  if (Error Failure = write([&](raw_ostream &OS) {
        writeExplanations(*Found, E.Units, Style, Sources, OS);
      }))
    return Failure;
  return close(E, "searched " + scopeOf(E));
}

Expected<ExitStatus> Judge::check(Evidence &E) {
  Expected<AnalysisResult> Result = E.analyze();
  if (!Result)
    return Result.takeError();

  Report Outcome;
  Outcome.Units = E.Units;
  Outcome.Findings = Result->Findings;
  Outcome.Undecided = Result->Undecided;
  Outcome.Unchecked = E.Unchecked;
  erase_if(Outcome.Findings,
           [&](const Finding &F) { return E.Exclude.contains(F.Where.Path); });

  NoLintResult Waived = removeSuppressed(Outcome.Findings, Sources);
  for (const Note &N : Waived.Unmatched)
    Out.warning(spell(N.Where, Style.WorkingDirectory) + ": " + N.Message);
  Outcome.Suppressed = Waived.Suppressed;
  if (Waived.Suppressed)
    Remarks.push_back(utostr(Waived.Suppressed) + " suppressed by NOLINT");
  // The baseline sees all findings, so that PATHs make no entry look stale.
  if (Error Failure = applyBaseline(Outcome))
    return Failure;
  keepWantedPaths(Outcome);

  FixEnvironment Means = E.fixEnvironment();
  Means.WorkingDirectory = Style.WorkingDirectory;
  Means.Requested = R.Fix || !R.ExportFixes.empty();
  Outcome.Fixes =
      findFixes(Outcome.Findings, Result->Findings, E.Input, Means, Sources);
  if (Error Failure = write(
          [&](raw_ostream &OS) { writeReport(Outcome, Style, Sources, OS); }))
    return Failure;

  Expected<unsigned> Fixed = deliverFixes(Outcome);
  if (!Fixed)
    return Fixed.takeError();

  if (!Outcome.Undecided.empty())
    Remarks.push_back(counted(Outcome.Undecided.size(), "latent pair") +
                      " undecided" + (R.Statistics ? "" : " (see --stats)"));
  if (R.Statistics)
    for (const UndecidedPair &Pair : Outcome.Undecided)
      Out.note("undecided whether '" + Pair.Instantiation + "' at " +
               spell(Pair.Use, Style.WorkingDirectory) + " in " +
               E.Units[Pair.Unit].Name + " matches the specialization at " +
               spell(Pair.Specialization, Style.WorkingDirectory));

  size_t Count = Outcome.Findings.size();
  ExitStatus Status =
      close(E, (Count ? counted(Count, "finding") : "no findings") + " in " +
                   scopeOf(E));
  return Count > *Fixed ? ExitStatus::Findings : Status;
}

Error Judge::applyBaseline(Report &Outcome) {
  if (!R.WriteBaseline.empty()) {
    Outcome.Baselined = Outcome.Findings.size();
    Remarks.push_back(utostr(Outcome.Baselined) + " written to the baseline '" +
                      R.WriteBaseline + "'");
    Baseline New = Baseline::of(std::exchange(Outcome.Findings, {}));
    // A finding that did not appear may be in a unit that failed.
    if (any_of(Outcome.Units, [](auto &U) { return !U.Problem.empty(); }))
      if (auto Earlier = expectedToOptional(Baseline::read(R.WriteBaseline)))
        if (unsigned Kept = New.keep(*Earlier))
          Remarks.push_back(utostr(Kept) + " kept from the earlier one");
    return New.write(R.WriteBaseline);
  }
  if (!Known)
    return Error::success();

  Baseline::Outcome Matched = Known->removeKnown(Outcome.Findings);
  Outcome.Baselined = Matched.Known;
  if (Matched.Known)
    Remarks.push_back(utostr(Matched.Known) + " in the baseline");
  if (Matched.Stale && R.Selection.Programs.empty() && R.Checks.empty())
    Remarks.push_back(utostr(Matched.Stale) +
                      " in the baseline no longer found");
  return Error::success();
}

void Judge::keepWantedPaths(Report &Outcome) {
  if (Wanted.empty())
    return;
  // A finding is mostly in a header, but people name the source they edited.
  auto IsWanted = [&](const Finding &F) {
    return Wanted.contains(F.Where.Path) || Wanted.contains(F.Cause.Path) ||
           any_of(F.Views, [&](const View &V) {
             return any_of(V.Units, [&](UnitId Id) {
               return Wanted.contains(Outcome.Units[Id].Path);
             });
           });
  };
  size_t Before = Outcome.Findings.size();
  erase_if(Outcome.Findings, std::not_fn(IsWanted));
  if (size_t Dropped = Before - Outcome.Findings.size())
    Remarks.push_back(utostr(Dropped) + " outside the given paths");
}

Expected<unsigned> Judge::deliverFixes(const Report &Outcome) {
  if (!R.ExportFixes.empty())
    if (Error Failure = exportFixes(Outcome.Findings, Outcome.Fixes, Sources,
                                    R.ExportFixes))
      return Failure;
  if (!R.Fix || Outcome.Findings.empty())
    return 0;

  Expected<AppliedFixes> Applied = applyFixes(Outcome.Fixes, Sources);
  if (!Applied)
    return Applied.takeError();
  for (const std::string &File : Applied->Files)
    Out.note("edited " + relativeTo(File, Style.WorkingDirectory));
  Remarks.push_back("fixed " + utostr(Applied->Findings) + " of " +
                    utostr(Outcome.Findings.size()));
  return Applied->Findings;
}

Error Judge::write(function_ref<void(raw_ostream &)> Write) {
  Out.eraseProgress();
  StringRef Path = R.Output.empty() ? StringRef("-") : R.Output;
  std::error_code Cause;
  raw_fd_ostream OS(Path, Cause);
  if (!Cause) {
    OS.enable_colors(Style.Color);
    Write(OS);
    OS.flush();
    Cause = OS.error();
    OS.clear_error();
  }
  return Cause ? cannotWrite(Path, Cause) : Error::success();
}

ExitStatus Judge::close(Evidence &E, const Twine &Headline) {
  E.finish(Out, R.Statistics);
  unsigned Incomplete = 0;
  for (const ReportedUnit &U : E.Units) {
    if (!U.Problem.empty()) {
      Out.error(U.Name + ": " + U.Problem);
      ++Incomplete;
    }
  }

  std::vector<std::string> Phrases = {Headline.str()};
  append_range(Phrases, Remarks);
  if (Incomplete)
    Phrases.push_back(counted(Incomplete, "unit") + " not fully analysed");
  append_range(Phrases, E.Omissions);
  Out.say(join(Phrases, "; "));
  return Incomplete ? ExitStatus::Incomplete : ExitStatus::Clean;
}

} // namespace odr
