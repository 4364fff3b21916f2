//===- TidyInvocation.cpp - How the clang-tidy process was started --------===//

#include "tidy/TidyInvocation.h"
#include "support/Paths.h"
#include "support/Process.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;

namespace odr {

/// Taken as the module is loaded.
static const std::string StartingDirectory = resolvePath("", ".");

template <class Option, class Value> static Value valueOf(StringRef Name) {
  cl::Option *Found = cl::getRegisteredOptions().lookup(Name);
  return Found ? Value(*static_cast<Option *>(Found)) : Value();
}

static std::optional<Words> wordsAfterDashes() {
  Words All = commandLine();
  auto Dashes = find(All, "--");
  if (Dashes == All.end())
    return std::nullopt;
  return Words(Dashes + 1, All.end());
}

TidyInvocation TidyInvocation::read() {
  auto Text = valueOf<cl::opt<std::string>, std::string>;
  auto List = valueOf<cl::list<std::string>, Words>;
  auto Flag = valueOf<cl::opt<bool>, bool>;
  TidyInvocation Result;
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
