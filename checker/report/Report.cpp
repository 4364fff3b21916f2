//===- Report.cpp - Chooses the format, and holds what formats share ------===//

#include "report/Formats.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace odr {

StringRef UncheckedCode::explanation() const {
  switch (Why) {
  case Reason::Prebuilt:
    return "is a prebuilt library";
  case Reason::NoCommand:
    return "has no command in the compile database";
  case Reason::NoSummary:
    return "was built without the plugin, or stripped";
  }
  llvm_unreachable("unknown reason");
}

void writeReport(const Report &R, const ReportOptions &Options,
                 SourceCache &Sources, raw_ostream &OS) {
  switch (Options.Format) {
  case ReportFormat::Text:
    return writeText(R, Options, Sources, OS);
  case ReportFormat::Json:
    return writeJson(R, Options, OS);
  case ReportFormat::Sarif:
    return writeSarif(R, Options, Sources, OS);
  case ReportFormat::Html:
    return writeHtml(R, Options, Sources, OS);
  }
}

void writeExplanations(ArrayRef<Explanation> Explanations,
                       ArrayRef<ReportedUnit> Units,
                       const ReportOptions &Options, SourceCache &,
                       raw_ostream &OS) {
  if (Options.Format == ReportFormat::Json)
    return explainAsJson(Explanations, Units, Options, OS);
  explainAsText(Explanations, Units, Options, OS);
}

const Fix &fixOf(const Report &R, size_t Index) {
  static const Fix None;
  return Index < R.Fixes.size() ? R.Fixes[Index] : None;
}

std::vector<std::string> fingerprints(ArrayRef<Finding> Findings) {
  std::vector<std::string> Result;
  StringMap<unsigned> Seen;
  for (const Finding &F : Findings) {
    std::string Name = (describe(F.Kind).Name + " " + F.Subject).str();
    Result.push_back(utohexstr(xxh3_64bits(Name), true, 16) + ":" +
                     utostr(++Seen[Name]));
  }
  return Result;
}

static std::string namePrograms(ArrayRef<std::string> Programs) {
  constexpr size_t Limit = 5;
  std::string Result =
      Programs.size() == 1 ? "in the program " : "in the programs ";
  for (auto [I, Name] : enumerate(Programs.take_front(Limit))) {
    if (I)
      Result += I + 1 == Programs.size() ? " and " : ", ";
    Result += "'" + Name + "'";
  }
  if (Programs.size() > Limit)
    Result += " and " + utostr(Programs.size() - Limit) + " more";
  return Result;
}

std::vector<Note> notesOf(const Finding &F, const Fix &Cure) {
  std::vector<Note> Result = F.Notes;
  if (!F.Programs.empty())
    Result.push_back({{}, namePrograms(F.Programs)});
  append_range(Result, Cure.Advice);
  return Result;
}

StringRef helpFor(Check Kind) {
  switch (Kind) {
  case Check::MissingSpecialization:
    return "Files that see the specialization and files that do not use "
           "different layouts and code under one name, and the linker does not "
           "notice. Declare the specialization wherever the template is used "
           "with these arguments, best beside the template or an argument.";
  case Check::LateSpecialization:
    return "The compiler keeps the first instantiation, so the result depends "
           "on the order of declarations and includes. Move the specialization "
           "or its include ahead of the first use.";
  case Check::UnstableSpecialization:
    return "The compiler answers a template's question once, with what it "
           "knows at that point, and another place may get another answer. "
           "Complete the type or declare the overload before the first use, "
           "or use a separate class in place of the specialization.";
  case Check::ConflictingDefinition:
    return "The linker keeps one copy of each inline function and virtual "
           "table, so code compiled for one definition runs on the other. Keep "
           "one definition, compiled with the same macros and flags, or rename "
           "one, or put it in an anonymous namespace.";
  case Check::FragileSpecialization:
    return "A file can use the template with these arguments and never see the "
           "specialization. Move it into the header of the template or of one "
           "of its arguments.";
  }
  llvm_unreachable("unknown check");
}

std::string asUTF8(StringRef Text) {
  return json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
}

} // namespace odr
