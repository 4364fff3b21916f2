// Stops with references in each state that the gdb printer tells apart.
#include <refs/Ref.h>

struct Interface : refs::IRefCounterable {};
struct Node : Interface, virtual refs::RefCounterable {
  REFS_BASES(Interface, RefCounterable);
};
struct Simple : refs::AtomicRefCounterable {};

void stopHere() {}

// The program stops inside this constructor.
refs::WeakRef<struct Eager> Unfinished;
struct Eager : refs::RefCounterable {
  explicit Eager(refs::RefCounter *Counter) : RefCounterable(Counter) {
    Unfinished = refs::WeakRef<Eager>(this);
    stopHere();
  }
};

int main() {
  refs::Ref<Node> Strong = mmake<Node>(), Empty;
  refs::Ref<Interface> Abstract = Strong;
  const refs::Ref<const Simple> Constant = mmake<Simple>();
  refs::WeakRef<Node> Weak = Strong, Expired = mmake<Node>(), Unset;
  mmake<Eager>();
}
