//===- IncludeFolders.cpp - Where a command looks for headers -------------===//

#include "project/IncludeFolders.h"
#include "project/Options.h"
#include "support/Paths.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace odr {

IncludeFolders includeFolders(ArrayRef<std::string> Arguments,
                              StringRef Directory) {
  if (Arguments.empty())
    return {};
  bool Microsoft = is_contained(Arguments, "--driver-mode=cl");
  std::vector<ParsedOption> Options =
      parseOptions(Words(Arguments.begin() + 1, Arguments.end()),
                   Microsoft ? Dialect::Cl : Dialect::Gcc);

  IncludeFolders Result;
  // In the order in which the compiler searches.
  for (StringRef Name : {"-iquote", "-I", "-isystem", "-idirafter"})
    for (const ParsedOption &Option : Options)
      if (Option.Name == Name && !Option.Values.empty())
        (Name == "-iquote" ? Result.Quoted : Result.Angled)
            .push_back(resolvePath(Directory, Option.Values.front()));
  return Result;
}

} // namespace odr
