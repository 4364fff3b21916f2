//===- LibraryHeaders.cpp - The headers whose order does not matter -------===//

#include "scan/prefix/LibraryHeaders.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace odr {
namespace {

// clang-format off
/// Sorted. <cassert> is absent, since it is meant to depend on its place.
constexpr StringLiteral Hoistable[] = {
    "algorithm", "any", "array", "atomic", "barrier", "bit", "bitset", "cctype",
    "cerrno", "cfenv", "cfloat", "charconv", "chrono", "cinttypes", "climits",
    "clocale", "cmath", "codecvt", "compare", "complex", "concepts",
    "condition_variable", "coroutine", "csetjmp", "csignal", "cstdarg",
    "cstddef", "cstdint", "cstdio", "cstdlib", "cstring", "ctime", "cuchar",
    "cwchar", "cwctype", "deque", "exception", "execution", "expected",
    "filesystem", "flat_map", "flat_set", "format", "forward_list", "fstream",
    "functional", "future", "generator", "initializer_list", "iomanip", "ios",
    "iosfwd", "iostream", "istream", "iterator", "latch", "limits", "list",
    "locale", "map", "mdspan", "memory", "memory_resource", "mutex", "new",
    "numbers", "numeric", "optional", "ostream", "print", "queue", "random",
    "ranges", "ratio", "regex", "scoped_allocator", "semaphore", "set",
    "shared_mutex", "source_location", "span", "spanstream", "sstream", "stack",
    "stacktrace", "stdexcept", "stop_token", "streambuf", "string",
    "string_view", "syncstream", "system_error", "thread", "tuple",
    "type_traits", "typeindex", "typeinfo", "unordered_map", "unordered_set",
    "utility", "valarray", "variant", "vector", "version"};

constexpr StringLiteral Others[] = {
    "alloca.h", "assert.h", "byteswap.h", "cassert", "ciso646", "complex.h",
    "cpuid.h", "ctype.h", "cxxabi.h", "dirent.h", "dlfcn.h", "endian.h",
    "errno.h", "execinfo.h", "fcntl.h", "features.h", "fenv.h", "float.h",
    "fnmatch.h", "getopt.h", "glob.h", "grp.h", "iconv.h", "inttypes.h",
    "langinfo.h", "libgen.h", "limits.h", "link.h", "locale.h", "malloc.h",
    "math.h", "memory.h", "netdb.h", "poll.h", "pthread.h", "pwd.h", "regex.h",
    "sched.h", "semaphore.h", "setjmp.h", "signal.h", "spawn.h", "stdarg.h",
    "stdbool.h", "stddef.h", "stdint.h", "stdio.h", "stdlib.h", "string.h",
    "strings.h", "syslog.h", "termios.h", "time.h", "unistd.h", "utime.h",
    "wchar.h", "wctype.h"};
// clang-format on

constexpr StringLiteral Folders[] = {"arpa", "bits",    "ext", "linux",
                                     "net",  "netinet", "sys"};

static_assert(std::size(Hoistable) <= MaxHoistableHeaders);

} // namespace

std::optional<HeaderId> hoistableHeader(StringRef Name) {
  const auto *It = lower_bound(Hoistable, Name);
  if (It == std::end(Hoistable) || *It != Name)
    return std::nullopt;
  return It - std::begin(Hoistable);
}

StringRef headerName(HeaderId Header) { return Hoistable[Header]; }

bool isLibraryHeader(StringRef Name) {
  return hoistableHeader(Name) || is_contained(Others, Name) ||
         is_contained(Folders, Name.split('/').first) ||
         Name.ends_with("intrin.h");
}

} // namespace odr
