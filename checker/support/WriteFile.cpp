//===- WriteFile.cpp - Changing files that other processes read -----------===//

#include "support/WriteFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"
#include <fcntl.h>
#include <sys/stat.h>

using namespace llvm;

namespace odr {

Error writeAtomically(StringRef Path, StringRef Bytes) {
  int Descriptor = -1;
  // createUniqueFile() would replace each '%' in the folder's name as well.
  std::string Temporary = (Path + "." + Twine(sys::Process::getProcessId()) +
                           "-" + Twine(sys::Process::GetRandomNumber()))
                              .str();
  std::error_code Fault =
      sys::fs::openFileForWrite(Temporary, Descriptor, sys::fs::CD_CreateNew);
  if (Fault)
    return errorCodeToError(Fault);
  raw_fd_ostream OS(Descriptor, /*shouldClose=*/true);
  OS << Bytes;
  OS.close();
  Fault = OS.error();
  OS.clear_error();
  if (!Fault)
    Fault = sys::fs::rename(Temporary, Path);
  if (Fault)
    std::ignore = sys::fs::remove(Temporary);
  return errorCodeToError(Fault);
}

void touchFile(const std::string &Path) {
  utimensat(AT_FDCWD, Path.c_str(), nullptr, 0);
}

} // namespace odr
