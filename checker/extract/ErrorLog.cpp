//===- ErrorLog.cpp - What each compile error costs -----------------------===//

#include "extract/ErrorLog.h"
#include "extract/ClangInternals.h"
#include "extract/DeclOrigin.h"
#include "clang/Sema/Scope.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace odr {

ErrorLog::ErrorLog(DiagnosticsEngine &Diags, InstantiationLog &Instantiations,
                   std::function<void(bool)> Listener)
    : Diags(Diags), Instantiations(Instantiations), Report(std::move(Listener)),
      CutOff(Diags.hasUncompilableErrorOccurred()) {
  if (!Report)
    return;
  Next = Diags.getClient();
  OwnedNext = Diags.takeClient();
  Diags.setClient(this, /*ShouldOwnClient=*/false);
}

void ErrorLog::stopListening() {
  if (Next)
    Diags.setClient(std::exchange(Next, nullptr),
                    OwnedNext.release() != nullptr);
}

bool ErrorLog::isCutOff() const {
  return Report ? CutOff : Diags.hasUncompilableErrorOccurred();
}

void ErrorLog::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                const Diagnostic &Info) {
  unsigned Id = Info.getID();
  // A warning that -Werror has promoted leaves the AST as it is.
  if (Level >= DiagnosticsEngine::Error &&
      (Level == DiagnosticsEngine::Fatal ||
       Diags.getDiagnosticIDs()->isDefaultMappingAsError(Id))) {
    // The lexer runs ahead of the parser, and may have left the body.
    bool FromLexer = Id >= diag::DIAG_START_LEX && Id < diag::DIAG_START_PARSE;
    CutOff = CutOff || Level == DiagnosticsEngine::Fatal || FromLexer || !S ||
             !confineToBodies();
    Report(/*InBody=*/!CutOff);
  }
  Next->HandleDiagnostic(Level, Info);
}

/// Returns false if no body is being parsed or instantiated.
bool ErrorLog::confineToBodies() {
  SmallVector<const FunctionDecl *, 4> Open;
  for (const Scope *Around = S->getCurScope(); Around;
       Around = Around->getParent())
    if (const auto *F = dyn_cast_or_null<FunctionDecl>(Around->getEntity());
        F && Around->isFunctionScope())
      Open.push_back(F);
  ActiveInstantiations Active(*S);
  for (size_t I = 0; I < Active.size(); ++I)
    if (const auto *F = dyn_cast_or_null<FunctionDecl>(Active.entity(I)))
      Open.push_back(F);
  if (Open.empty())
    return false;

  Moment Now = Instantiations.abandonOpenOnes();
  FirstError = FirstError.value_or(Now);
  // What fails to be instantiated is invalid for all its later users.
  if (Active.size())
    doubtFrom(Now);
  for (const FunctionDecl *F : Open) {
    Broken.insert(F->getCanonicalDecl());
    // Nothing outside a function sees into its lambdas.
    if (!F->getParentFunctionOrMethod() &&
        (F->isConstexpr() ||
         F->getDeclaredReturnType()->getContainedDeducedType()))
      doubtFrom(Now);
  }
  return true;
}

void ErrorLog::doubtFrom(Moment When) {
  if (!DoubtfulSince || When.Tick < DoubtfulSince->Tick)
    DoubtfulSince = When;
}

void ErrorLog::close() {
  stopListening();
  if (!FirstError)
    return;
  // A stray brace in a body shows only later, as an error outside it.
  if (CutOff)
    doubtFrom(*FirstError);
  // A broken template fails to be instantiated without a further error.
  for (const Instantiation &Made : Instantiations.all())
    if (hasBrokenBody(*Made.Entity) && Made.Entity->isInvalidDecl())
      doubtFrom(Made.When);
}

bool ErrorLog::hasBrokenBody(const NamedDecl &D) const {
  if (Broken.empty() || !isa<FunctionDecl>(D))
    return false;
  const NamedDecl *Pattern = patternOf(D);
  return Broken.contains(D.getCanonicalDecl()) ||
         (Pattern && Broken.contains(Pattern->getCanonicalDecl()));
}

bool ErrorLog::isDoubtful(const Decl &Written) const {
  return DoubtfulSince && DoubtfulSince->Position.isValid() &&
         Written.getEndLoc().isValid() &&
         !S->SourceMgr.isBeforeInTranslationUnit(Written.getEndLoc(),
                                                 DoubtfulSince->Position);
}

} // namespace odr
