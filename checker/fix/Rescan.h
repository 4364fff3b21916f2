//===- Rescan.h - Tries fixes by scanning the project again ---------------===//

#ifndef ODR_TIDY_FIX_RESCAN_H
#define ODR_TIDY_FIX_RESCAN_H

#include "fix/Fixes.h"
#include "scan/Scan.h"

namespace odr {

/// The environment for findFixes() after S has scanned P and analysed Input.
/// All three must outlive it. The caller sets WorkingDirectory and Requested.
FixEnvironment rescanning(const Project &P, const Scanner &S,
                          const AnalysisInput &Input);

} // namespace odr

#endif
