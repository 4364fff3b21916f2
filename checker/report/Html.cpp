//===- Html.cpp - One page that holds a whole report ----------------------===//
//
// The page has no scripts and loads nothing, and its policy forbids both, so it
// is safe to open whatever the sources hold.
//
//===----------------------------------------------------------------------===//

#include "report/Html.h"
#include "report/Display.h"
#include "report/Formats.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace odr {

std::string escapeHtml(StringRef Text) {
  std::string Result;
  raw_string_ostream OS(Result);
  printHTMLEscaped(printable(Text), OS);
  return Result;
}

namespace {

/// Longer lists of units start folded.
constexpr size_t UnitsShown = 4;

/// Sets the 'quoted names' of a message as code.
std::string prose(StringRef Message) {
  SmallVector<StringRef> Pieces;
  Message.split(Pieces, '\'');
  // An apostrophe or a character literal leaves the pairs in doubt.
  bool Paired = Pieces.size() % 2 == 1;
  for (size_t I = 0; Paired && I + 1 < Pieces.size(); I += 2)
    Paired = Pieces[I].empty() || Pieces[I].ends_with(" ");
  if (!Paired)
    return escapeHtml(Message);

  std::string Result;
  for (auto [I, Piece] : enumerate(Pieces))
    Result +=
        I % 2 ? "<code>" + escapeHtml(Piece) + "</code>" : escapeHtml(Piece);
  return Result;
}

class PageWriter {
public:
  PageWriter(const Report &R, const ReportOptions &Options,
             SourceCache &Sources, raw_ostream &OS)
      : R(R), Options(Options), Sources(Sources), OS(OS),
        Failed(count_if(R.Units, [](auto &U) { return !U.Problem.empty(); })) {}

  void page() {
    OS << "<!DOCTYPE html>\n<html lang=en>\n<meta charset=utf-8>\n"
          "<meta http-equiv=Content-Security-Policy "
          "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
          "<meta name=viewport content=\"width=device-width\">\n"
       << "<title>odr-tidy: " << headline() << "</title>\n<style>"
       << htmlStyle() << "</style>\n";
    header();
    OS << "<main>\n";
    failures();
    contents();
    for (auto [I, F] : enumerate(R.Findings))
      finding(F, fixOf(R, I), I + 1);
    undecided();
    unchecked();
    OS << "</main>\n</html>\n";
  }

private:
  std::string headline() const {
    std::string Result = R.Findings.empty()
                             ? "No findings"
                             : counted(R.Findings.size(), "finding");
    return Failed ? Result + ", but the check is incomplete" : Result;
  }

  void header() {
    OS << "<header><h1>" << headline() << "</h1><p>odr-tidy "
       << escapeHtml(Options.ToolVersion) << " &middot; "
       << counted(R.Units.size(), "translation unit");
    if (R.Suppressed)
      OS << " &middot; " << R.Suppressed << " waived by NOLINT";
    if (R.Baselined)
      OS << " &middot; " << R.Baselined << " in the baseline";
    OS << "</p></header>\n";
  }

  void failures() {
    if (!Failed)
      return;
    OS << "<section class=failures><h2>" << counted(Failed, "translation unit")
       << " could not be fully analysed</h2><ul>\n";
    for (const ReportedUnit &U : R.Units)
      if (!U.Problem.empty())
        OS << "<li><code>" << escapeHtml(U.Name)
           << "</code>: " << escapeHtml(U.Problem) << "</li>\n";
    OS << "</ul></section>\n";
  }

  void contents() {
    if (R.Findings.size() < 2)
      return;
    OS << "<nav><table>\n";
    for (auto [I, F] : enumerate(R.Findings))
      OS << "<tr><td><a href=\"#finding-" << I + 1 << "\"><code>"
         << escapeHtml(F.Subject) << "</code></a></td><td>"
         << describe(F.Kind).Name << (F.Latent ? " (latent)" : "")
         << "</td><td>" << where(F.Where) << "</td></tr>\n";
    OS << "</table></nav>\n";
  }

  void finding(const Finding &F, const Fix &Cure, size_t Number) {
    OS << "<article id=finding-" << Number << "><h2><code>"
       << escapeHtml(F.Subject) << "</code> <span class=tag>"
       << describe(F.Kind).Name << "</span>";
    if (F.Latent)
      OS << " <span class=tag title=\"No translation unit has chosen the "
            "specialization for these arguments yet\">latent</span>";
    OS << "</h2>\n<p class=message>" << prose(F.Message) << "</p>\n";
    source(F.Where);
    drawLayouts(F, R.Units, OS);

    if (!F.Views.empty()) {
      OS << "<h3>Who saw what</h3><div class=views>\n";
      for (const View &V : F.Views)
        view(F, V);
      OS << "</div>\n";
    }

    OS << "<h3>How to fix it</h3>\n";
    for (const Edit &E : Cure.Edits)
      edit(E);
    notes(Cure.Advice);
    if (Cure.Edits.empty())
      OS << "<p class=help>" << describe(F.Kind).Help << "</p>\n";

    if (std::vector<Note> Notes = notesOf(F, {}); !Notes.empty()) {
      OS << "<h3>Notes</h3>\n";
      notes(Notes);
    }
    OS << "</article>\n";
  }

  void view(const Finding &F, const View &V) {
    OS << "<section class=view><h4>";
    units(V.Units);
    OS << "<p>" << prose(V.Description) << " " << where(V.Definition)
       << "</p>\n<ol class=chain>\n";
    for (const Place &P : V.Includes) {
      OS << "<li>" << where({P.Path, P.Line});
      if (std::optional<Snippet> S = snippetAt(P, Sources))
        OS << " <code>" << escapeHtml(S->Before + S->At + S->After)
           << "</code>";
      OS << "</li>\n";
    }
    if (StringRef Unseen = describe(F.Kind).UnseenCause;
        F.Cause && !Unseen.empty())
      OS << (V.SeesCause ? "<li class=reached>" : "<li class=missed>")
         << where({F.Cause.Path, F.Cause.Line}) << " "
         << (V.SeesCause ? "is in sight at the use" : Unseen) << "</li>\n";
    OS << "</ol></section>\n";
  }

  void units(ArrayRef<UnitId> Ids) {
    auto List = [&](ArrayRef<UnitId> Some) {
      ListSeparator Comma;
      for (UnitId Id : Some)
        OS << Comma << escapeHtml(R.Units[Id].Name);
    };
    List(Ids.take_front(Ids.size() > UnitsShown ? 1 : UnitsShown));
    OS << "</h4>";
    if (Ids.size() > UnitsShown) {
      OS << "<details><summary>and " << Ids.size() - 1 << " more</summary>";
      List(Ids.drop_front());
      OS << "</details>";
    }
  }

  void edit(const Edit &E) {
    OS << "<div class=source><div>" << where(E.Where) << " "
       << prose(E.Description) << "</div><pre>";
    auto Lines = [&](StringRef Text, StringRef Element, StringRef Label) {
      SourceText Block(Text.str());
      for (unsigned I = 1; I <= Block.lineCount(); ++I)
        OS << "<" << Element << "><span class=number>" << Label << "</span>"
           << escapeHtml(Block.line(I).trim()) << "</" << Element << ">";
    };
    if (const SourceText *File = Sources.get(E.Where.Path)) {
      if (unsigned Above = E.Where.Line - 1; !E.Length)
        Lines(File->line(Above), "div", utostr(Above));
      Lines(File->bytes().substr(E.Offset, E.Length), "del", "&minus;");
    }
    Lines(E.Text, "ins", "+");
    OS << "</pre></div>\n";
  }

  void notes(ArrayRef<Note> Notes) {
    if (Notes.empty())
      return;
    OS << "<ul class=notes>\n";
    for (const Note &N : Notes) {
      OS << "<li>" << prose(N.Message);
      source(N.Where);
      OS << "</li>\n";
    }
    OS << "</ul>\n";
  }

  void undecided() {
    if (R.Undecided.empty())
      return;
    OS << "<details class=undecided><summary>"
       << counted(R.Undecided.size(), "undecided pair")
       << " of an instantiation and a partial specialization</summary><ul>\n";
    for (const UndecidedPair &P : R.Undecided)
      OS << "<li><code>" << escapeHtml(P.Instantiation) << "</code> at "
         << where(P.Use) << " and " << where(P.Specialization) << "</li>\n";
    OS << "</ul></details>\n";
  }

  void unchecked() {
    if (R.Unchecked.empty())
      return;
    OS << "<details class=undecided><summary>Linked but not checked: "
       << R.Unchecked.size() << "</summary><ul>\n";
    for (const UncheckedCode &Code : R.Unchecked)
      OS << "<li><code>" << escapeHtml(Code.Name) << "</code> "
         << Code.explanation() << "</li>\n";
    OS << "</ul></details>\n";
  }

  void source(const Place &P) {
    if (!P)
      return;
    OS << "<div class=source><div>" << where(P) << "</div>";
    if (std::optional<Snippet> S = snippetAt(P, Sources))
      OS << "<pre><span class=number>" << P.Line << "</span>"
         << escapeHtml(S->Before) << "<mark>" << escapeHtml(S->At) << "</mark>"
         << escapeHtml(S->After) << "</pre>";
    OS << "</div>\n";
  }

  std::string where(const Place &P) const {
    if (!P)
      return "";
    return "<span class=place>" +
           escapeHtml(spell(P, Options.WorkingDirectory)) + "</span>";
  }

  const Report &R;
  const ReportOptions &Options;
  SourceCache &Sources;
  raw_ostream &OS;
  size_t Failed;
};

} // namespace

void writeHtml(const Report &R, const ReportOptions &Options,
               SourceCache &Sources, raw_ostream &OS) {
  PageWriter(R, Options, Sources, OS).page();
}

} // namespace odr
