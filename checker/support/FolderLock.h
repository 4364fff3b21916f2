//===- FolderLock.h - One process at a time -------------------------------===//

#ifndef ODR_TIDY_SUPPORT_FOLDERLOCK_H
#define ODR_TIDY_SUPPORT_FOLDERLOCK_H

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"

namespace odr {

/// Waits for the lock called Name, and makes Folder if need be. The system
/// releases the lock of a process that is killed.
class FolderLock {
public:
  FolderLock(const llvm::Twine &Folder, const llvm::Twine &Name) {
    namespace fs = llvm::sys::fs;
    Fault =
        fs::create_directories(Folder, /*IgnoreExisting=*/true, fs::all_all);
    if (!Fault)
      Fault =
          fs::openFileForReadWrite(Folder + "/" + Name + ".lock", Descriptor,
                                   fs::CD_OpenAlways, fs::OF_None);
    if (!Fault)
      Fault = fs::lockFile(Descriptor);
  }
  FolderLock(const FolderLock &) = delete;
  FolderLock &operator=(const FolderLock &) = delete;

  ~FolderLock() {
    if (Descriptor >= 0)
      std::ignore = llvm::sys::Process::SafelyCloseFileDescriptor(Descriptor);
  }

  /// Why the lock is not held, if it is not.
  std::error_code fault() const { return Fault; }

private:
  int Descriptor = -1;
  std::error_code Fault;
};

} // namespace odr

#endif
