//===- IgnoredMacros.cpp - Code that is no part of a definition -----------===//

#include "extract/IgnoredMacros.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace odr {

bool IgnoredMacros::isIgnored(StringRef Name) const {
  static constexpr llvm::StringLiteral Always[] = {
      "assert",        "assert_perror", "__FILE__",         "__FILE_NAME__",
      "__BASE_FILE__", "__LINE__",      "__DATE__",         "__TIME__",
      "__TIMESTAMP__", "__COUNTER__",   "__INCLUDE_LEVEL__"};
  return llvm::is_contained(Always, Name) ||
         llvm::any_of(AssertMacros, [&](StringRef Pattern) {
           return Pattern.consume_back("*") ? Name.starts_with(Pattern)
                                            : Name == Pattern;
         });
}

bool IgnoredMacros::covers(SourceLocation Where) {
  if (!Where.isMacroID())
    return false;
  const SourceManager &Sources = Context.getSourceManager();
  FileID Id = Sources.getFileID(Where);
  if (auto It = Known.find(Id); It != Known.end())
    return It->second;

  const SrcMgr::ExpansionInfo &Expansion =
      Sources.getSLocEntry(Id).getExpansion();
  SourceLocation Use = Expansion.getExpansionLocStart();
  bool Result = covers(Use);
  if (!Result && Expansion.isMacroArgExpansion()) {
    // The argument may be such a macro itself, as in LOG(__FILE__).
    Result = covers(Expansion.getSpellingLoc());
  } else if (!Result) {
    const char *Name = Sources.getCharacterData(Sources.getSpellingLoc(Use));
    const char *End = Name;
    while (isAsciiIdentifierContinue(*End))
      ++End;
    Result = isIgnored({Name, size_t(End - Name)});
  }
  return Known[Id] = Result;
}

bool IgnoredMacros::covers(const Stmt &S) {
  if (const auto *Text = dyn_cast<StringLiteral>(&S))
    return std::any_of(Text->tokloc_begin(), Text->tokloc_end(),
                       [&](SourceLocation Token) { return covers(Token); });
  // In "LOG(x) << y" the whole chain is the logging; in "__LINE__ + y" the sum
  // is not ignored, only its operand.
  if (const auto *Binary = dyn_cast<BinaryOperator>(&S))
    return Binary->getOpcode() == BO_Shl ? covers(*Binary->getLHS())
                                         : covers(Binary->getOperatorLoc());
  return covers(S.getBeginLoc());
}

} // namespace odr
