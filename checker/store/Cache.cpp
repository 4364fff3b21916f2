//===- Cache.cpp - Results on disk, each with the inputs it came from -----===//
//
// An entry is one file, named by 16 hexadecimal digits and ".odr":
//
//   4 bytes  "ODRC"
//   1 byte   version
//   8 bytes  a hash of the rest, of the entry's name and of the checker
//   number   size of the input list, or zero if it is not compressed
//   string   the input list, compressed with zstd
//   string   the payload
//
// The file's modification time is the time of its last use.
//
//===----------------------------------------------------------------------===//

#include "store/Cache.h"
#include "support/Bytes.h"
#include "support/Process.h"
#include "support/WriteFile.h"
#include "clang/Basic/Version.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Compression.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace odr {
namespace {

constexpr StringLiteral Magic = "ODRC\1";
constexpr size_t HeaderSize = Magic.size() + 8;
constexpr size_t NameDigits = 16;
constexpr StringLiteral Extension = ".odr";
constexpr size_t MaxInputListSize = size_t(1) << 28;
/// By this age, a temporary file can only be that of a run that was killed.
constexpr std::chrono::hours AbandonedAfter(1);

uint64_t toolIdentity() {
  static const uint64_t Hash = mix(hashOwnCode(), clang::getClangFullVersion());
  return Hash;
}

} // namespace

Cache::Cache(std::string Folder) : Folder(std::move(Folder)) {
  if (!this->Folder.empty())
    Tool = toolIdentity();
}

std::string Cache::pathOf(Key Name) const {
  return Folder + "/" + utohexstr(Name, /*LowerCase=*/true, NameDigits) +
         Extension.str();
}

std::optional<std::string> Cache::load(Key Name, InputChecker &Checker) const {
  std::string Path = pathOf(Name);
  if (Folder.empty() || !sys::fs::is_regular_file(Path))
    return std::nullopt;
  // A mapped file would fault if something cut it short.
  auto Buffer = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                      /*RequiresNullTerminator=*/true,
                                      /*IsVolatile=*/true);
  StringRef Bytes = Buffer ? (*Buffer)->getBuffer() : "";
  if (Bytes.size() < HeaderSize || !Bytes.starts_with(Magic) ||
      support::endian::read64le(Bytes.data() + Magic.size()) !=
          mix(mix(Tool, Name), Bytes.drop_front(HeaderSize)))
    return std::nullopt;

  ByteReader Body(Bytes.drop_front(HeaderSize));
  uint64_t Size = Body.number();
  StringRef Inputs = Body.string();
  SmallVector<uint8_t, 0> Expanded;
  if (Size) {
    if (Size > MaxInputListSize || !compression::zstd::isAvailable() ||
        errorToBool(compression::zstd::decompress(arrayRefFromStringRef(Inputs),
                                                  Expanded, Size)))
      return std::nullopt;
    Inputs = toStringRef(Expanded);
  }
  if (!Checker.unchanged(Inputs))
    return std::nullopt;
  touchFile(Path);
  return Body.string().str();
}

Error Cache::store(Key Name, const InputList &Inputs, StringRef Payload) const {
  if (Folder.empty())
    return Error::success();
  std::string List = Inputs.encode();
  ByteWriter Writer;
  if (compression::zstd::isAvailable() && !List.empty()) {
    SmallVector<uint8_t, 0> Compressed;
    compression::zstd::compress(arrayRefFromStringRef(List), Compressed,
                                compression::zstd::BestSpeedCompression);
    Writer.number(List.size()).string(toStringRef(Compressed));
  } else {
    Writer.number(0).string(List);
  }
  std::string Body = Writer.string(Payload).take();
  std::string Header = Magic.str();
  Header.resize(HeaderSize);
  support::endian::write64le(&Header[Magic.size()], mix(mix(Tool, Name), Body));

  if (std::error_code Fault = sys::fs::create_directories(
          Folder, /*IgnoreExisting=*/true, sys::fs::all_all))
    return errorCodeToError(Fault);
  return writeAtomically(pathOf(Name), Header + Body);
}

void Cache::prune(uint64_t MaxBytes) const {
  if (Folder.empty())
    return;
  struct Entry {
    sys::TimePoint<> Used;
    uint64_t Size;
    std::string Path;
  };
  std::vector<Entry> Entries;
  auto Now = std::chrono::system_clock::now();
  std::error_code Fault;
  for (sys::fs::directory_iterator It(Folder, Fault), End; !Fault && It != End;
       It.increment(Fault)) {
    StringRef Name = sys::path::filename(It->path());
    StringRef Suffix = Name.substr(NameDigits);
    if (!all_of(Name.take_front(NameDigits), isHexDigit) ||
        !Suffix.consume_front(Extension))
      continue;
    auto Status = It->status();
    if (!Status || !is_regular_file(*Status))
      continue;
    sys::TimePoint<> Used = Status->getLastModificationTime();
    if (Suffix.empty())
      Entries.push_back({Used, Status->getSize(), It->path()});
    else if (Now - Used > AbandonedAfter)
      std::ignore = sys::fs::remove(It->path());
  }

  sort(Entries, [](const Entry &A, const Entry &B) { return A.Used > B.Used; });
  uint64_t Total = 0;
  for (const Entry &E : Entries) {
    Total += E.Size;
    if (Total > MaxBytes)
      std::ignore = sys::fs::remove(E.Path);
  }
}

} // namespace odr
