//===- Console.h - Messages and progress, on standard error ---------------===//

#ifndef ODR_TIDY_TOOL_CONSOLE_H
#define ODR_TIDY_TOOL_CONSOLE_H

#include "scan/Scanner.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/raw_ostream.h"
#include <chrono>

namespace odr {

/// Whether Stream is a terminal with colours that the user has not declined.
bool wantsColor(const llvm::raw_ostream &Stream);

class Console {
public:
  void error(const llvm::Twine &Message);
  void warning(const llvm::Twine &Message);
  void note(const llvm::Twine &Message);
  /// A line with no label.
  void say(const llvm::Twine &Message);

  /// On a terminal, draws a bar, which any message erases. Elsewhere it prints
  /// a line now and then.
  void showProgress(const ScanProgress &Progress);
  void eraseProgress();

private:
  void print(llvm::StringRef Label, llvm::raw_ostream::Colors Color,
             const llvm::Twine &Message);

  void logProgress(const ScanProgress &Progress);

  bool ProgressShown = false;
  std::chrono::steady_clock::time_point LastLogged =
      std::chrono::steady_clock::now();
  llvm::StringSet<> MissingFiles;
};

} // namespace odr

#endif
