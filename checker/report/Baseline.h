//===- Baseline.h - The findings that a project has agreed to live with ---===//

#ifndef ODR_TIDY_REPORT_BASELINE_H
#define ODR_TIDY_REPORT_BASELINE_H

#include "analysis/Finding.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <map>

namespace odr {

class Baseline {
public:
  /// Errors name the file and the line.
  static llvm::Expected<Baseline> read(llvm::StringRef Path);
  static llvm::Expected<Baseline> parse(llvm::StringRef Text,
                                        llvm::StringRef Path);
  static Baseline of(llvm::ArrayRef<Finding> Findings);

  /// Replaces the file in one step.
  llvm::Error write(llvm::StringRef Path) const;
  std::string text() const;

  struct Outcome {
    /// The findings that were removed.
    unsigned Known = 0;
    /// The entries that matched no finding.
    unsigned Stale = 0;
  };

  /// Leaves only the new findings.
  Outcome removeKnown(std::vector<Finding> &Findings) const;

private:
  /// How many findings there are of each check and subject.
  std::map<std::pair<std::string, std::string>, unsigned> Entries;
};

} // namespace odr

#endif
