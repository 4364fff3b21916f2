// File access through POSIX calls, which say why they fail.
#include "files/Disk.h"

#include "files/FileError.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>

#include <sys/stat.h>
#include <unistd.h>

namespace fs = std::filesystem;

namespace engine {
namespace {

struct Closer {
  void operator()(std::FILE *File) const { std::fclose(File); }
};
using Stream = std::unique_ptr<std::FILE, Closer>;

FileError failure(const std::string &Path, const char *Action, int Code) {
  return {Path, std::string(Action) + ": " + std::strerror(Code)};
}

bool put(std::FILE *File, const std::string &Text) {
  return std::fwrite(Text.data(), 1, Text.size(), File) == Text.size() &&
         std::fflush(File) == 0;
}

bool isStandardOutput(const struct stat &File) {
  struct stat Output;
  return fstat(STDOUT_FILENO, &Output) == 0 && Output.st_dev == File.st_dev &&
         Output.st_ino == File.st_ino;
}

/// Creates a file beside \p Target, so that renaming stays on one file system.
Stream createBeside(const std::string &Target, std::string &Name) {
  for (int Attempt = 0;; ++Attempt) {
    Name = Target + ".tmp" + std::to_string(Attempt);
    Stream File(std::fopen(Name.c_str(), "wbx"));
    if (File || errno != EEXIST)
      return File;
  }
}

fs::path folderOf(const std::string &File) {
  return fs::path(canonicalPath(File)).parent_path();
}

} // namespace

std::string whyUnreadable(const std::string &Path) {
  struct stat Status;
  if (access(Path.c_str(), R_OK) != 0 || stat(Path.c_str(), &Status) != 0)
    return std::strerror(errno);
  return S_ISDIR(Status.st_mode) ? std::strerror(EISDIR) : "";
}

std::string readFile(const std::string &Path) {
  Stream File(std::fopen(Path.c_str(), "rb"));
  if (!File)
    throw failure(Path, "cannot read", errno);
  std::string Text;
  char Chunk[4096];
  while (std::size_t Size = std::fread(Chunk, 1, sizeof Chunk, File.get()))
    Text.append(Chunk, Size);
  if (std::ferror(File.get()))
    throw failure(Path, "cannot read", errno);
  return Text;
}

void writeFile(const std::string &Path, const std::string &Text) {
  struct stat Old;
  bool Exists = stat(Path.c_str(), &Old) == 0;
  if (Exists && isStandardOutput(Old)) {
    // Replacing the file behind /dev/stdout would lose what else is sent there.
    if (!put(stdout, Text))
      throw failure(Path, "cannot write", errno);
    return;
  }
  if (Exists && !S_ISREG(Old.st_mode)) {
    // A pipe or a terminal is written to, never replaced.
    Stream File(std::fopen(Path.c_str(), "wb"));
    if (!File || !put(File.get(), Text))
      throw failure(Path, "cannot write", errno);
    return;
  }
  if (Exists && access(Path.c_str(), W_OK) != 0)
    throw failure(Path, "cannot write", errno);

  std::string Target = canonicalPath(Path), Draft;
  Stream File = createBeside(Target, Draft);
  if (!File)
    throw failure(Path, "cannot write", errno);
  int Descriptor = fileno(File.get());
  if ((Exists && fchmod(Descriptor, Old.st_mode & 07777) != 0) ||
      !put(File.get(), Text) || fsync(Descriptor) != 0 ||
      std::rename(Draft.c_str(), Target.c_str()) != 0) {
    int Code = errno;
    std::remove(Draft.c_str());
    throw failure(Path, "cannot write", Code);
  }
}

std::string canonicalPath(const std::string &Path) {
  std::error_code Failed;
  fs::path Absolute = fs::absolute(Path, Failed);
  fs::path Canonical = fs::weakly_canonical(Absolute, Failed);
  return (Failed ? Absolute.lexically_normal() : Canonical).string();
}

std::string resolvePath(const std::string &Named, const std::string &File) {
  std::string Portable = Named;
  std::replace(Portable.begin(), Portable.end(), '\\', '/');
  return canonicalPath((folderOf(File) / Portable).string());
}

std::string relativePath(const std::string &Target, const std::string &File) {
  return fs::path(Target).lexically_relative(folderOf(File)).string();
}

} // namespace engine
