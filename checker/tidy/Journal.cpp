//===- Journal.cpp - A compile database for a build that writes none ------===//

#include "tidy/Journal.h"
#include "project/Paths.h"
#include "project/TextFile.h"
#include "tidy/FolderLock.h"

using namespace llvm;

namespace odr {

static json::Object entryFor(StringRef Directory, StringRef Source,
                             Words Command) {
  if (Command.empty() || StringRef(Command.front()).starts_with("-"))
    Command.insert(Command.begin(), "clang++");
  if (none_of(Command, [&](StringRef Word) {
        return !Word.starts_with("-") && resolvePath(Directory, Word) == Source;
      }))
    Command.push_back(Source.str());
  auto Option = find(Command, "-o");
  std::string Output = Command.end() - Option > 1 ? Option[1] : "";
  return json::Object{{"directory", Directory},
                      {"file", Source},
                      {"output", Output},
                      {"arguments", json::Array(Command)}};
}

/// A damaged journal starts again, as the rest of the cache would.
static json::Array readEntries(StringRef Path) {
  std::optional<json::Value> All;
  if (auto Text = expectedToStdOptional(readTextFile(Path)))
    All = expectedToStdOptional(parseJsonFile(Path, std::move(*Text)));
  return All && All->getAsArray() ? std::move(*All->getAsArray())
                                  : json::Array();
}

Expected<std::string> recordCommand(StringRef Folder, StringRef Directory,
                                    StringRef Source, Words Command) {
  std::string Path = joinPath(Folder, "commands.json");
  auto Refuse = [&](std::error_code Cause) {
    return createStringError("cannot write '" + Path + "': " + Cause.message());
  };
  FolderLock Lock(Folder, "commands");
  if (Lock.fault())
    return Refuse(Lock.fault());

  json::Object New = entryFor(Directory, Source, std::move(Command));
  json::Array Entries;
  for (json::Value &Value : readEntries(Path)) {
    const json::Object *Old = Value.getAsObject();
    std::optional<StringRef> File = Old ? Old->getString("file") : std::nullopt;
    if (File && sys::fs::exists(*File) &&
        (*File != Source ||
         Old->getString("output") != New.getString("output")))
      Entries.push_back(std::move(Value));
  }
  Entries.push_back(std::move(New));
  if (Error Failure = writeToOutput(Path, [&](raw_ostream &OS) {
        OS << json::Value(std::move(Entries)) << '\n';
        return Error::success();
      }))
    return Refuse(errorToErrorCode(std::move(Failure)));
  return Path;
}

} // namespace odr
