//===- RecordingFileSystem.cpp - The disk as a parse sees it --------------===//

#include "scan/RecordingFileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace odr {
namespace {

const std::string *lookUp(const Overlays &Files, const std::string &RealPath) {
  auto It = Files.find(RealPath);
  return It == Files.end() ? nullptr : &It->second;
}

} // namespace

class RecordingFileSystem::OpenFile : public vfs::File {
public:
  OpenFile(RecordingFileSystem &Owner, std::string Path,
           std::unique_ptr<vfs::File> Real)
      : Owner(Owner), Path(std::move(Path)), Real(std::move(Real)) {
    SmallString<256> RealPath;
    if ((Owner.Edits.empty() && Owner.Appended.empty()) ||
        Owner.getRealPath(this->Path, RealPath))
      return;
    Edit = lookUp(Owner.Edits, std::string(RealPath));
    Tail = lookUp(Owner.Appended, std::string(RealPath));
  }

  ErrorOr<vfs::Status> status() override {
    ErrorOr<vfs::Status> Found = Real->status();
    if (!Found)
      return Found;
    return vfs::Status::copyWithNewSize(
        *Found,
        (Edit ? Edit->size() : Found->getSize()) + (Tail ? Tail->size() : 0));
  }

  ErrorOr<std::string> getName() override { return Real->getName(); }
  std::error_code close() override { return Real->close(); }

  ErrorOr<std::unique_ptr<MemoryBuffer>>
  getBuffer(const Twine &Name, int64_t Size, bool, bool) override {
    // A mapped file could change after it was hashed.
    auto Buffer = Edit ? MemoryBuffer::getMemBufferCopy(*Edit, Name)
                       : Real->getBuffer(Name, Tail ? -1 : Size,
                                         /*RequiresNullTerminator=*/true,
                                         /*IsVolatile=*/true);
    StringRef Contents = Buffer ? (*Buffer)->getBuffer() : "unreadable";
    if (Owner.Recording)
      Owner.Inputs.addContents(Path, Contents);
    if (Buffer && Tail)
      return MemoryBuffer::getMemBufferCopy((Contents + *Tail).str(), Name);
    return Buffer;
  }

private:
  RecordingFileSystem &Owner;
  std::string Path;
  std::unique_ptr<vfs::File> Real;
  const std::string *Edit = nullptr, *Tail = nullptr;
};

RecordingFileSystem::RecordingFileSystem(const Overlays &Edits)
    : ProxyFileSystem(vfs::getRealFileSystem()), Edits(Edits) {}

void RecordingFileSystem::append(StringRef RealPath, std::string Text) {
  Appended[RealPath.str()] = std::move(Text);
}

std::string RecordingFileSystem::absolute(const Twine &Path) {
  if (sys::path::is_absolute(Path))
    return Path.str();
  SawRelativePath = true;
  return (Directory + "/" + Path).str();
}

void RecordingFileSystem::record(StringRef Path,
                                 const ErrorOr<vfs::Status> &Found) {
  using Presence = InputList::Presence;
  if (Recording)
    Inputs.addLookup(Path, !Found                 ? Presence::Missing
                           : Found->isDirectory() ? Presence::Folder
                                                  : Presence::File);
}

ErrorOr<vfs::Status> RecordingFileSystem::status(const Twine &Path) {
  ErrorOr<vfs::Status> Found = ProxyFileSystem::status(Path);
  record(absolute(Path), Found);
  // Only an open file knows its size with the edits.
  if (Found && Found->isRegularFile() && !(Edits.empty() && Appended.empty()))
    if (auto File = openFileForRead(Path))
      return (*File)->status();
  return Found;
}

ErrorOr<std::unique_ptr<vfs::File>>
RecordingFileSystem::openFileForRead(const Twine &Path) {
  std::string Absolute = absolute(Path);
  auto Real = ProxyFileSystem::openFileForRead(Path);
  record(Absolute, Real ? (*Real)->status() : Real.getError());
  if (!Real)
    return Real;
  return std::make_unique<OpenFile>(*this, std::move(Absolute),
                                    std::move(*Real));
}

vfs::directory_iterator RecordingFileSystem::dir_begin(const Twine &Folder,
                                                       std::error_code &Fault) {
  // The driver lists folders to find the newest standard library. It also lists
  // such busy ones as /opt, for toolchains that have no bearing on C++.
  std::string Absolute = absolute(Folder);
  if (StringRef(Absolute).contains("gcc") ||
      StringRef(Absolute).contains("c++"))
    Inputs.addListing(Absolute);
  return ProxyFileSystem::dir_begin(Folder, Fault);
}

std::error_code
RecordingFileSystem::setCurrentWorkingDirectory(const Twine &Path) {
  std::string Absolute = absolute(Path);
  if (std::error_code Fault =
          ProxyFileSystem::setCurrentWorkingDirectory(Absolute))
    return Fault;
  Directory = std::move(Absolute);
  return {};
}

} // namespace odr
