//===- IgnoredMacros.cpp - Code that is no part of a definition -----------===//

#include "extract/IgnoredMacros.h"
#include "support/Glob.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace odr {

bool IgnoredMacros::isIgnored(StringRef Name) const {
  static constexpr llvm::StringLiteral Always[] = {
      "assert",        "assert_perror",    "__FILE__", "__FILE_NAME__",
      "__BASE_FILE__", "__LINE__",         "__DATE__", "__TIME__",
      "__TIMESTAMP__", "__INCLUDE_LEVEL__"};
  return llvm::is_contained(Always, Name) ||
         llvm::any_of(AssertMacros, [&](StringRef Pattern) {
           return matchesGlob(Pattern, Name);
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

/// Preprocessed input has no macros left, so assert() is known by what the C
/// library expands it to, with NDEBUG or without.
static bool isExpandedAssert(const Stmt &S) {
  if (const auto *Cast = dyn_cast<CXXStaticCastExpr>(&S))
    return Cast->getType()->isVoidType() &&
           isa<IntegerLiteral>(Cast->getSubExpr());
  const auto *Choice = dyn_cast<ConditionalOperator>(&S);
  const auto *Call =
      Choice ? dyn_cast<CallExpr>(Choice->getFalseExpr()) : nullptr;
  if (!Call)
    return false;
  DeclarationName Callee;
  if (const FunctionDecl *Function = Call->getDirectCallee())
    Callee = Function->getDeclName();
  else if (const auto *Set = dyn_cast<OverloadExpr>(Call->getCallee()))
    Callee = Set->getName();
  const IdentifierInfo *Name = Callee.getAsIdentifierInfo();
  return Name && Name->isStr("__assert_fail");
}

/// Likewise, __FILE__ is known by agreeing with the line markers.
static bool isExpandedFileName(const Stmt &S, const SourceManager &Sources) {
  const auto *Text = dyn_cast<StringLiteral>(&S);
  if (!Text || !Text->isOrdinary() ||
      !Sources.isWrittenInMainFile(Text->getBeginLoc()))
    return false;
  PresumedLoc Where = Sources.getPresumedLoc(Text->getBeginLoc());
  return Where.isValid() && Where.getFileID().isInvalid() &&
         Text->getString() == Where.getFilename();
}

bool IgnoredMacros::influences(const Stmt &S) {
  if (isa<SourceLocExpr>(S) || covers(S))
    return true;
  const auto *Name = dyn_cast<DeclRefExpr>(&S);
  const auto *Constant = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  if (!Constant || !Constant->getType().isConstant(Context) ||
      !Constant->getAnyInitializer())
    return llvm::any_of(S.children(), [&](const Stmt *Child) {
      return Child && influences(*Child);
    });
  // The entry comes first, since an initializer may name its own constant.
  if (auto [Entry, New] = Influenced.try_emplace(Constant); !New)
    return Entry->second;
  bool Result = influences(*Constant->getAnyInitializer());
  return Influenced[Constant] = Result;
}

bool IgnoredMacros::covers(const Stmt &S) {
  if (isExpandedAssert(S) || isExpandedFileName(S, Context.getSourceManager()))
    return true;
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
