//===- Launch.cpp - How the clang-tidy process was started ----------------===//

#include "tidy/Launch.h"
#include "project/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace odr {

/// Taken as the module is loaded.
static const std::string StartingDirectory = resolvePath("", ".");

template <class Option, class Value> static Value valueOf(StringRef Name) {
  cl::Option *Found = cl::getRegisteredOptions().lookup(Name);
  return Found ? Value(*static_cast<Option *>(Found)) : Value();
}

static std::optional<Words> wordsAfterDashes() {
  auto Buffer = MemoryBuffer::getFileAsStream("/proc/self/cmdline");
  if (!Buffer)
    return std::nullopt;
  SmallVector<StringRef> All;
  (*Buffer)->getBuffer().rtrim('\0').split(All, '\0');
  auto *Dashes = find(All, "--");
  if (Dashes == All.end())
    return std::nullopt;
  return Words(Dashes + 1, All.end());
}

Launch Launch::read() {
  auto Text = valueOf<cl::opt<std::string>, std::string>;
  auto List = valueOf<cl::list<std::string>, Words>;
  auto Flag = valueOf<cl::opt<bool>, bool>;
  Launch Result;
  Result.Directory = StartingDirectory;
  Result.BuildPath = Text("p");
  Result.Extra = {List("extra-arg-before"), List("extra-arg")};
  Result.Command = wordsAfterDashes();
  Result.WantsFixes = Flag("fix") || Flag("fix-errors") || Flag("fix-notes") ||
                      !Text("export-fixes").empty();
  Result.Quiet = Flag("quiet");
  return Result;
}

} // namespace odr
