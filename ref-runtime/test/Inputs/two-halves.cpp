// One program in two translation units: compile it with and without -DMAIN.
#include <refs/Analyzer.h>
#include <refs/Ref.h>

#include <cstdio>

struct Interface : refs::IRefCounterable {};

struct Node : refs::RefCounterable, Interface {
  REFS_BASES(RefCounterable, Interface);
  refs::Ref<Node> Next;
  refs::WeakRef<Node> Previous;
};
static_assert(sizeof(Node) == 5 * sizeof(void *), "no define changes a layout");

// The signature names no Ref, so only the guard can make a mix fail to link.
long grow(Node *Head);

#ifdef MAIN
int main() {
  refs::Ref<Node> Head = mmake<Node>();
  refs::MemoryRoot Root("head", Head);
  std::printf("%ld\n", grow(Head.get()));
#ifdef REFS_ANALYZER
  return !refs::takeMemorySnapshot().Leaks.empty();
#endif
}
#else
long grow(Node *Head) {
  Head->Next = refs::makeRef<Node>();
  Head->Next->Previous = refs::WeakRef<Node>(Head);
  refs::WeakRef<Interface> Converted = Head->Next->Previous;
  return Converted.lock().use_count();
}
#endif
