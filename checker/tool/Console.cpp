//===- Console.cpp - Messages and progress, on standard error -------------===//

#include "tool/Console.h"
#include "support/Paths.h"
#include "support/Process.h"
#include "support/Text.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace odr {

static constexpr StringLiteral EraseLine = "\r\033[K";

bool wantsColor(const raw_ostream &Stream) {
  return Stream.has_colors() &&
         sys::Process::GetEnv("NO_COLOR").value_or("").empty();
}

void Console::error(const Twine &Message) {
  print("error: ", raw_ostream::RED, Message);
}

void Console::warning(const Twine &Message) {
  print("warning: ", raw_ostream::MAGENTA, Message);
}

void Console::note(const Twine &Message) {
  print("note: ", raw_ostream::CYAN, Message);
}

void Console::say(const Twine &Message) {
  print("", raw_ostream::SAVEDCOLOR, Message);
}

void Console::print(StringRef Label, raw_ostream::Colors Color,
                    const Twine &Message) {
  eraseProgress();
  std::string Line;
  raw_string_ostream OS(Line);
  OS.enable_colors(wantsColor(errs()) && !Label.empty());
  OS << "odr-tidy: ";
  OS.changeColor(Color, /*Bold=*/true) << Label;
  OS.resetColor() << printable(Message.str()) << "\n";
  errs() << Line;
}

void Console::logProgress(const ScanProgress &Progress) {
  constexpr std::chrono::seconds Interval(30);
  auto Now = std::chrono::steady_clock::now();
  if (Now - LastLogged < Interval)
    return;
  LastLogged = Now;
  say(formatv("{0}, {1} of {2} done", Progress.Stage, Progress.Done,
              Progress.Total));
}

void Console::showProgress(const ScanProgress &Progress) {
  // The user may want to stop, and build. At the end the errors follow anyway.
  constexpr size_t MostMissingFiles = 3;
  if (StringRef Error = Progress.MissingFile;
      !Error.empty() && Progress.Done < Progress.Total &&
      MissingFiles.size() < MostMissingFiles &&
      MissingFiles.insert(Error).second) {
    Error.consume_front(resolvePath("", ".") + "/");
    note(Error);
  }
  if (Progress.Total == 0)
    return;
  if (!errs().is_displayed() || sys::Process::GetEnv("TERM") == "dumb")
    return logProgress(Progress);
  constexpr size_t Cells = 24;
  std::string Bar(Cells * Progress.Done / Progress.Total, '#');
  Bar.resize(Cells, '.');
  std::string Line =
      formatv("{0} [{1}] {2}/{3} {4}", Progress.Stage, Bar, Progress.Done,
              Progress.Total, printable(Progress.Unit));

  // A line that wraps cannot be erased. No character has more cells than bytes.
  size_t Size = std::min(Line.size(), terminalWidth() - 1);
  while (Size > 0 && (Line[Size] & 0xC0) == 0x80)
    --Size;
  errs() << (EraseLine + Line.substr(0, Size)).str();
  ProgressShown = true;
}

void Console::eraseProgress() {
  if (std::exchange(ProgressShown, false))
    errs() << EraseLine;
}

} // namespace odr
