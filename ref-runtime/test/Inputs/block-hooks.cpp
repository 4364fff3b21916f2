// Prints the events that a profiler would get.
#include <refs/Ref.h>

#include <cstdio>

static const void *LastBlock;

void refs::onBlockAllocated(const void *Block, std::size_t Size) noexcept {
  LastBlock = Block;
  std::printf("allocated %zu\n", Size);
}

void refs::onBlockFreed(const void *Block) noexcept {
  std::puts(Block == LastBlock ? "freed" : "freed another");
}

struct Object : refs::RefCounterable {
  explicit Object(bool Throw) {
    if (Throw)
      throw 1;
  }
};

int main() {
  refs::WeakRef<Object> Weak = mmake<Object>(false);
  std::puts("destroyed");
  Weak.reset();
  try {
    mmake<Object>(true);
  } catch (int) {
    std::puts("caught");
  }
}
