//===- Check.cpp - Choosing checks by name --------------------------------===//

#include "finding/Check.h"
#include "support/Glob.h"
#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace odr {

Error applyCheckGlobs(StringRef Globs, CheckSet &Checks) {
  SmallVector<StringRef> Items, Names;
  SplitString(Globs, Items, ", \t\r\n");
  for (const CheckInfo &Info : AllChecks)
    Names.push_back(Info.Name);

  for (StringRef Glob : Items) {
    bool On = !Glob.consume_front("-");
    if (none_of(Names, [&](StringRef N) { return matchesGlob(Glob, N); })) {
      std::string Prefixed =
          (Glob.starts_with("odr") ? "" : "odr-") + Glob.str();
      return createStringError("unknown check '" + Glob + "'" +
                               suggest(Prefixed, Names));
    }
    for (const CheckInfo &Info : AllChecks)
      if (matchesGlob(Glob, Info.Name))
        Checks.set(Info.Kind, On);
  }
  return Error::success();
}

} // namespace odr
