//===- ErrorLog.h - What each compile error costs -------------------------===//
//
// An error in a function body costs that body. If others can see into the body,
// as with "auto size()" or a constexpr function, Clang then drops or changes
// what rests on it without a word. So all that follows is marked as doubtful.
// Any other error cuts the unit off: nothing after it is summarized.
//
//===----------------------------------------------------------------------===//

#ifndef ODR_TIDY_EXTRACT_ERRORLOG_H
#define ODR_TIDY_EXTRACT_ERRORLOG_H

#include "extract/InstantiationLog.h"
#include "clang/Basic/Diagnostic.h"
#include "llvm/ADT/DenseSet.h"
#include <functional>

namespace odr {

/// Sees each diagnostic on its way to the compiler's own consumer.
class ErrorLog : clang::DiagnosticConsumer {
public:
  /// Without Report, it does not listen, and any error cuts the unit off.
  ErrorLog(clang::DiagnosticsEngine &Diags, InstantiationLog &Instantiations,
           std::function<void(bool InBody)> Report);
  ~ErrorLog() override { stopListening(); }
  ErrorLog(const ErrorLog &) = delete;
  ErrorLog &operator=(const ErrorLog &) = delete;

  void setSema(const clang::Sema &Actions) { S = &Actions; }
  /// Comes at the end of the unit, and before the questions below.
  void close();

  bool isCutOff() const;
  /// Whether D, or the pattern of D, is a function with an error in its body.
  bool hasBrokenBody(const clang::NamedDecl &D) const;
  bool hasDoubts() const { return DoubtfulSince.has_value(); }
  bool isDoubtful(const clang::Decl &Written) const;
  bool isDoubtful(Moment Instantiated) const {
    return DoubtfulSince && Instantiated.Tick >= DoubtfulSince->Tick;
  }

private:
  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;
  bool confineToBodies();
  void doubtFrom(Moment When);
  void stopListening();

  clang::DiagnosticsEngine &Diags;
  InstantiationLog &Instantiations;
  std::function<void(bool)> Report;
  const clang::Sema *S = nullptr;
  /// The consumer that this stands in for. Null unless it is listening.
  clang::DiagnosticConsumer *Next = nullptr;
  std::unique_ptr<clang::DiagnosticConsumer> OwnedNext;

  bool CutOff = false;
  llvm::DenseSet<const clang::Decl *> Broken;
  std::optional<Moment> FirstError, DoubtfulSince;
};

} // namespace odr

#endif
