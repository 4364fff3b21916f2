//===- Baseline.cpp - The findings that a project has agreed to live with -===//
//
// One finding takes one line, so that the file merges and diffs well:
//
//   odr-tidy baseline, version 1
//   odr-missing-specialization 'Ref<Actor>' in scene.h
//
// Blank lines, and lines that start with '#', are skipped.
//
//===----------------------------------------------------------------------===//

#include "report/Baseline.h"
#include "report/Display.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/raw_ostream.h"
#include <set>

using namespace llvm;

namespace odr {
namespace {

constexpr StringLiteral Title = "odr-tidy baseline, version ";
constexpr unsigned BaselineVersion = 1;

Error failure(const Twine &Message) {
  return createStringError(inconvertibleErrorCode(), Message);
}

/// Editors and shells on Windows save UTF-16, or UTF-8 with a mark.
std::string decoded(StringRef Text) {
  ArrayRef<char> Bytes(Text.data(), Text.size());
  std::string Result;
  if (hasUTF16ByteOrderMark(Bytes) && convertUTF16ToUTF8String(Bytes, Result))
    return Result;
  Text.consume_front(ByteOrderMark);
  return Text.str();
}

Error checkTitle(StringRef Line, const Twine &Where) {
  unsigned Version = 0;
  if (!Line.consume_front(Title) || Line.getAsInteger(10, Version) || !Version)
    return failure(Where + ": expected '" + Title + Twine(BaselineVersion) +
                   "'; make a baseline with --write-baseline");
  if (Version > BaselineVersion)
    return failure(Where + ": the baseline has version " + Twine(Version) +
                   ", which needs a newer odr-tidy");
  return Error::success();
}

} // namespace

Baseline::Entry Baseline::entryFor(const Finding &F) {
  return {describe(F.Kind).Name.str(), printable(F.Subject),
          printable(sys::path::filename(F.Where.Path))};
}

Baseline Baseline::of(ArrayRef<Finding> Findings) {
  Baseline Result;
  for (const Finding &F : Findings)
    Result.Entries.push_back(entryFor(F));
  sort(Result.Entries);
  return Result;
}

Expected<Baseline> Baseline::read(StringRef Path) {
  auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return failure("cannot read the baseline '" + Path +
                   "': " + Buffer.getError().message() +
                   "; make one with --write-baseline");
  return parse((*Buffer)->getBuffer(), Path);
}

Expected<Baseline> Baseline::parse(StringRef Text, StringRef Path) {
  SourceText File(decoded(Text));
  Baseline Result;
  Regex EntryPattern("^(odr-[a-z-]+)[ \t]+'(.*)'[ \t]+in[ \t]*(.*)$");
  bool Titled = false;
  for (unsigned Number = 1; Number <= File.lineCount(); ++Number) {
    StringRef Line = File.line(Number).trim();
    if (Line.empty() || Line.starts_with("#"))
      continue;
    std::string Where = (Path + ":" + Twine(Number)).str();
    if (!std::exchange(Titled, true)) {
      if (Error E = checkTitle(Line, Where))
        return E;
      continue;
    }

    SmallVector<StringRef, 4> Parts;
    if (!EntryPattern.match(Line, &Parts))
      return failure(Where + ": expected CHECK 'NAME' in FILE, but found: " +
                     printable(Line.take_front(100)));
    Result.Entries.push_back({Parts[1].str(), Parts[2].str(), Parts[3].str()});
  }
  if (!Titled)
    return failure("the baseline '" + Path +
                   "' is empty; make one with --write-baseline");
  sort(Result.Entries);
  return Result;
}

bool Baseline::mayReplace(StringRef Path) {
  SourceCache Files;
  const SourceText *File = Files.get(Path);
  return !File || File->bytes().trim().empty() ||
         StringRef(decoded(File->bytes())).contains(Title);
}

unsigned Baseline::keep(const Baseline &Earlier) {
  std::vector<Entry> Own = std::exchange(Entries, {});
  std::set_union(Own.begin(), Own.end(), Earlier.Entries.begin(),
                 Earlier.Entries.end(), std::back_inserter(Entries));
  return Entries.size() - Own.size();
}

std::string Baseline::text() const {
  std::string Result =
      "# Known findings, which odr-tidy --baseline does not report.\n" +
      Title.str() + utostr(BaselineVersion) + "\n";
  for (const Entry &E : Entries)
    Result += E.Check + " '" + E.Subject + "' in " + E.File + "\n";
  return Result;
}

Error Baseline::write(StringRef Path) const {
  Error E = writeToOutput(Path, [&](raw_ostream &OS) {
    OS << text();
    return Error::success();
  });
  if (E)
    return failure("cannot write the baseline '" + Path +
                   "': " + errorToErrorCode(std::move(E)).message());
  return Error::success();
}

Baseline::Outcome Baseline::removeKnown(std::vector<Finding> &Findings) const {
  std::multiset<Entry> Unused(Entries.begin(), Entries.end());
  // Namesakes get the entries of their own files first. What is then left over
  // covers findings that have moved to another file.
  for (bool SameFile : {true, false})
    erase_if(Findings, [&](const Finding &F) {
      Entry Wanted = entryFor(F);
      auto It = SameFile
                    ? Unused.find(Wanted)
                    : Unused.lower_bound({Wanted.Check, Wanted.Subject, ""});
      if (It == Unused.end() || It->Check != Wanted.Check ||
          It->Subject != Wanted.Subject)
        return false;
      Unused.erase(It);
      return true;
    });

  for (Finding &F : Findings)
    if (binary_search(Entries, entryFor(F)))
      F.Notes.push_back(
          {{},
           "the baseline has fewer findings of this name in this file than "
           "there are now; the new one may be another overload"});
  return {static_cast<unsigned>(Entries.size() - Unused.size()),
          static_cast<unsigned>(Unused.size())};
}

} // namespace odr
