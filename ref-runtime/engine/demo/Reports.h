// A recorded flight as text, as CSV and as a picture.
#ifndef ENGINE_DEMO_REPORTS_H
#define ENGINE_DEMO_REPORTS_H

#include "demo/Flight.h"

#include <string>

namespace engine {

/// A few lines for the terminal.
std::string summaryText(const Flight &Flown);

/// One row for each sample. The flight must have an aircraft.
std::string traceCsv(const Flight &Flown);

/// The trees if there is a forest, and otherwise the path and its curves.
std::string plotSvg(const Flight &Flown, const std::string &Title);

} // namespace engine

#endif
