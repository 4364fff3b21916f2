// A program's own operator new, which tells the analyzer if TELL is set.
#include <refs/Analyzer.h>

#include <cstdlib>

void *operator new(std::size_t Size) {
  void *Memory = std::calloc(1, Size);
  if (std::getenv("TELL"))
    refs::trackBuffer(Memory, Size);
  return Memory;
}

void operator delete(void *Memory) noexcept {
  if (std::getenv("TELL"))
    refs::untrackBuffer(Memory);
  std::free(Memory);
}

void operator delete(void *Memory, std::size_t) noexcept {
  operator delete(Memory);
}
