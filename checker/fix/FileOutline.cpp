//===- FileOutline.cpp - The places in a file where a line can be added ---===//

#include "fix/FileOutline.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/Regex.h"

using namespace clang;

namespace odr {
namespace {

struct Lexeme {
  tok::TokenKind Kind;
  StringRef Text;
  bool StartsLine;
  unsigned FirstLine;
  /// With the comments that follow on the same line.
  unsigned LastLine;
};

/// The tokens of a file. Comments count only before the first of the others.
std::vector<Lexeme> lex(const SourceText &File) {
  LangOptions Language;
  Language.CPlusPlus = Language.CPlusPlus11 = Language.CPlusPlus14 = true;
  Language.LineComment = Language.RawStringLiterals = true;
  StringRef Bytes = File.bytes();
  Lexer Raw(SourceLocation(), Language, Bytes.begin(), Bytes.begin(),
            Bytes.end());
  Raw.SetCommentRetentionState(true);

  std::vector<Lexeme> Result;
  bool NewLine = false;
  Token T;
  for (Raw.LexFromRawLexer(T); T.isNot(tok::eof); Raw.LexFromRawLexer(T)) {
    size_t End = Raw.getBufferLocation() - Bytes.begin();
    size_t Begin = End - T.getLength();
    NewLine |= T.isAtStartOfLine();
    Lexeme Next{T.getKind(), Bytes.slice(Begin, End), NewLine,
                File.lineAt(Begin), File.lineAt(End - 1)};
    if (T.isNot(tok::comment)) {
      Result.push_back(Next);
      NewLine = false;
    } else if (Result.empty() || Result.back().Kind == tok::comment) {
      Result.push_back(Next);
    } else if (Next.FirstLine == Result.back().LastLine) {
      Result.back().LastLine = Next.LastLine;
    }
  }
  return Result;
}

StringRef textOf(ArrayRef<Lexeme> Tokens) {
  if (Tokens.empty())
    return {};
  const char *Begin = Tokens.front().Text.begin();
  return StringRef(Begin, Tokens.back().Text.end() - Begin);
}

class OutlineBuilder {
public:
  explicit OutlineBuilder(FileOutline &Result) : Result(Result) {}

  void build(ArrayRef<Lexeme> Tokens) {
    skipOpeningComment(Tokens);
    while (!Tokens.empty()) {
      size_t Length = 1;
      while (Length < Tokens.size() && !Tokens[Length].StartsLine)
        ++Length;
      ArrayRef<Lexeme> Line = Tokens.take_front(Length);
      Tokens = Tokens.drop_front(Length);
      if (Line.front().Kind == tok::hash)
        directive(Line);
      else
        code(Line, Tokens);
    }
    if (GuardEnded)
      Result.Branches[Result.Guard = 1].Condition.clear();
  }

private:
  struct Position {
    unsigned Depth = 0;
    bool InDeclaration = false;
  };

  /// Puts the first gap below the comments, but above one that documents the
  /// first declaration.
  void skipOpeningComment(ArrayRef<Lexeme> &Tokens) {
    size_t Count = 0;
    while (Count < Tokens.size() && Tokens[Count].Kind == tok::comment)
      ++Count;
    size_t Above = Count;
    while (Above && Above < Tokens.size() &&
           Tokens[Above - 1].LastLine + 1 >= Tokens[Above].FirstLine)
      --Above;
    bool Documents = Count && (Tokens[0].Text.starts_with("///") ||
                               Tokens[0].Text.starts_with("/**"));
    if (Above == 0 && !Documents && Count < Tokens.size() && Count &&
        Tokens[Count - 1].LastLine < Tokens[Count].FirstLine)
      Above = Count;
    addGap(Above ? Tokens[Above - 1].LastLine : 0, Gap::Follows::Prologue);
    Tokens = Tokens.drop_front(Count);
  }

  void addGap(unsigned AfterLine, Gap::Follows What) {
    if (!Now.Depth && !Now.InDeclaration)
      Result.Gaps.push_back({AfterLine + 1, What, Current, InPreamble});
  }

  void code(ArrayRef<Lexeme> Line, ArrayRef<Lexeme> Rest) {
    InPreamble = GuardEnded = false;
    GuardMacro = {};
    for (const Lexeme &T : Line) {
      if (T.Kind == tok::l_brace)
        ++Now.Depth;
      else if (T.Kind == tok::r_brace && Now.Depth)
        --Now.Depth;
    }
    bool Continues = !Rest.empty() && Rest.front().Kind == tok::semi;
    Now.InDeclaration = Continues || (Line.back().Kind != tok::semi &&
                                      Line.back().Kind != tok::r_brace);
    addGap(Line.back().LastLine, Gap::Follows::Declaration);
  }

  void directive(ArrayRef<Lexeme> Line) {
    StringRef Name = Line.size() > 1 ? Line[1].Text : "";
    StringRef Argument = Line.size() > 2 ? textOf(Line.drop_front(2)) : "";
    StringRef Expected = std::exchange(GuardMacro, {});

    Gap::Follows What = Gap::Follows::OtherDirective;
    if (Name.starts_with("if") || Name.starts_with("el") || Name == "endif") {
      conditional(Name, Argument, Line);
    } else if (Name == "pragma" && Argument == "once") {
      What = Gap::Follows::Prologue;
    } else if (Name == "define" && Line.size() > 2 &&
               Line[2].Text == Expected) {
      GuardOpen = true;
      What = Gap::Follows::Prologue;
    } else if (Name == "include" && Argument.size() > 2 &&
               (Argument.back() == '"' || Argument.back() == '>')) {
      Result.Includes.push_back({Line[0].FirstLine, Argument.str(), Current});
      What = Result.Includes.back().angled() ? Gap::Follows::AngledInclude
                                             : Gap::Follows::QuotedInclude;
    }
    addGap(Line.back().LastLine, What);
  }

  void conditional(StringRef Name, StringRef Argument, ArrayRef<Lexeme> Line) {
    std::string Condition = textOf(Line).str();
    if (Name.starts_with("if")) {
      if (Result.Branches.size() == 1 && InPreamble)
        GuardMacro = macroTestedUndefined(Name, Argument);
      AtIf.push_back(Now);
    } else if (Current) {
      Branch &Ended = Result.Branches[Current];
      Ended.LastLine = Line[0].FirstLine;
      GuardEnded |= GuardOpen && Current == 1 && Name == "endif";
      Current = Ended.Parent;
      if (Name == "endif")
        return AtIf.pop_back();
      // Each branch may open the same brace.
      Now = AtIf.back();
      if (Name == "else")
        Condition += " of " + Ended.Condition;
    } else {
      return;
    }
    Result.Branches.push_back({Current, Line[0].FirstLine, ~0u, Condition});
    Current = Result.Branches.size() - 1;
  }

  static StringRef macroTestedUndefined(StringRef Name, StringRef Argument) {
    if (Name == "ifndef")
      return Argument;
    SmallVector<StringRef, 2> Parts;
    llvm::Regex NotDefined("^! *defined[ (]+([A-Za-z0-9_]+)[ )]*$");
    return NotDefined.match(Argument, &Parts) ? Parts[1] : "";
  }

  FileOutline &Result;
  BranchId Current = 0;
  Position Now;
  std::vector<Position> AtIf;
  bool InPreamble = true;
  /// The first conditional is a guard if the next line defines its macro, and
  /// no code follows its #endif.
  StringRef GuardMacro;
  bool GuardOpen = false;
  bool GuardEnded = false;
};

} // namespace

FileOutline::FileOutline(const SourceText &File) {
  OutlineBuilder(*this).build(lex(File));
}

BranchId FileOutline::branchAt(unsigned Line) const {
  BranchId Id = Branches.size() - 1;
  while (Id && !(Branches[Id].FirstLine < Line && Line < Branches[Id].LastLine))
    --Id;
  return Id;
}

bool FileOutline::encloses(BranchId Outer, BranchId Inner) const {
  while (Inner > Outer)
    Inner = Branches[Inner].Parent;
  return Inner == Outer;
}

const Branch *FileOutline::conditionAt(unsigned Line) const {
  const Branch &Innermost = Branches[branchAt(Line)];
  return Innermost.Condition.empty() ? nullptr : &Innermost;
}

std::vector<Gap> FileOutline::gapsFor(unsigned Line) const {
  BranchId Own = branchAt(Line);
  std::vector<Gap> Result;
  for (const Gap &G : Gaps)
    if (encloses(G.In, Own) && encloses(Guard, G.In))
      Result.push_back(G);
  return Result;
}

} // namespace odr
