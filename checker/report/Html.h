//===- Html.h - The parts of the HTML report ------------------------------===//

#ifndef ODR_TIDY_REPORT_HTML_H
#define ODR_TIDY_REPORT_HTML_H

#include "report/Report.h"

namespace odr {

/// Text that is safe in an element and in a quoted attribute. Every name, path
/// and source line goes through here.
std::string escapeHtml(llvm::StringRef Text);

/// Draws each type that the views of F lay out, one column to a view. Drawn
/// numbers the pictures that the page has so far, which only get a link.
void drawLayouts(const Finding &F, llvm::ArrayRef<ReportedUnit> Units,
                 llvm::StringMap<unsigned> &Drawn, llvm::raw_ostream &OS);

llvm::StringRef htmlStyle();

} // namespace odr

#endif
