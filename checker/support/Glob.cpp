//===- Glob.cpp - Matching names and paths against globs ------------------===//

#include "support/Glob.h"
#include "support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/Twine.h"

using namespace llvm;

namespace odr {

/// Matches sequences, of characters or of names. Only the last wildcard ever
/// needs to take more, so this is at worst quadratic.
template <typename Sequence, typename WildcardTest, typename RootCauseFinder>
static bool matchesSequence(const Sequence &Pattern, const Sequence &Text,
                            WildcardTest IsWildcard, RootCauseFinder Matches) {
  size_t P = 0, T = 0, RetryP = 0, RetryT = 0;
  while (T < Text.size()) {
    if (P < Pattern.size() && IsWildcard(Pattern[P])) {
      RetryP = ++P;
      RetryT = T;
    } else if (P < Pattern.size() && Matches(Pattern[P], Text[T])) {
      ++P;
      ++T;
    } else if (RetryP) {
      P = RetryP;
      T = ++RetryT;
    } else {
      return false;
    }
  }
  return std::all_of(Pattern.begin() + P, Pattern.end(), IsWildcard);
}

bool matchesGlob(StringRef Pattern, StringRef Text) {
  return matchesSequence(
      Pattern, Text, [](char C) { return C == '*'; },
      [](char Wanted, char C) { return Wanted == '?' || Wanted == C; });
}

void PathSet::add(StringRef Base, StringRef Pattern) {
  size_t Wildcard = Pattern.find_first_of("*?");
  if (Wildcard == StringRef::npos) {
    Patterns.push_back(resolvePath(Base, Pattern));
    return;
  }
  size_t Literal = Pattern.rfind('/', Wildcard) + 1;
  std::string Folder = resolvePath(Base, Pattern.take_front(Literal));
  if (!Pattern.contains('/'))
    Folder = joinPath(Folder, "**");
  Patterns.push_back(joinPath(Folder, Pattern.drop_front(Literal)));
}

bool PathSet::matches(StringRef Pattern, StringRef Path) {
  if (Pattern.find_first_of("*?") == StringRef::npos)
    return isWithin(Pattern, Path);
  auto NamesOf = [](StringRef Text) {
    SmallVector<StringRef, 16> Names;
    Text.split(Names, '/', -1, /*KeepEmpty=*/false);
    return Names;
  };
  auto Wanted = NamesOf(Pattern);
  Wanted.push_back("**");
  return matchesSequence(
      Wanted, NamesOf(Path), [](StringRef Name) { return Name == "**"; },
      matchesGlob);
}

bool PathSet::contains(StringRef Path) const {
  return any_of(Patterns,
                [&](StringRef Pattern) { return matches(Pattern, Path); });
}

} // namespace odr
