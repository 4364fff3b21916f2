// The command line of flight-demo.
#ifndef ENGINE_DEMO_OPTIONS_H
#define ENGINE_DEMO_OPTIONS_H

#include <optional>
#include <stdexcept>
#include <string>

namespace engine {

struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Options {
  bool Help = false;
  /// The scene file, and what to call it in a picture.
  std::string Scene, Title;
  /// Files to write. Empty if not wanted.
  std::string Trace, Plot, Memory, Save;
  std::optional<double> Duration, Step;
};

extern const char HelpText[];

/// Throws UsageError.
Options parseOptions(int Count, char **Arguments);

} // namespace engine

#endif
