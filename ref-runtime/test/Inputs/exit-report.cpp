// Leaks one object, and leaves another to a global's destructor.
#include <refs/Analyzer.h>
#include <refs/Ref.h>

#include <vector>

struct Node : refs::RefCounterable {
  std::vector<refs::Ref<Node>> Children;
};

refs::Ref<Node> Global = mmake<Node>();

int main(int Argc, char **Argv) {
  refs::reportMemoryAtExit(Argc > 1 ? Argv[1] : "");
  refs::Ref<Node> Loop = mmake<Node>();
  Loop->Children.push_back(Loop);
}
