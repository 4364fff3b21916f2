// Times a snapshot: half of the objects in one chain, half in a random tree.
#include <refs/Analyzer.h>
#include <refs/Ref.h>

#include <benchmark/benchmark.h>

#include <random>

namespace {

struct Node : refs::RefCounterable {
  refs::Ref<Node> Next;
  std::vector<refs::Ref<Node>> Children;
};

refs::Ref<Node> growTree(std::size_t Size, std::mt19937 &Random) {
  refs::Ref<Node> Top = mmake<Node>();
  for (std::size_t Left = Size - 1; Left > 0;) {
    std::size_t Share = std::min<std::size_t>(Left, 1 + Random() % Size / 2);
    Top->Children.push_back(growTree(Share, Random));
    Left -= Share;
  }
  return Top;
}

void snapshot(benchmark::State &State) {
  const auto Objects = static_cast<std::size_t>(State.range(0));
  std::mt19937 Random(1); // NOLINT(bugprone-random-generator-seed): repeatable.
  refs::Ref<Node> Head = growTree(Objects / 2, Random);
  Node *Tail = Head.get();
  for (std::size_t I = Objects / 2; I < Objects; ++I)
    Tail = (Tail->Next = mmake<Node>()).get();
  refs::MemoryRoot Root("head", Head);

  for ([[maybe_unused]] auto Iteration : State) {
    refs::MemorySnapshot Snapshot = refs::takeMemorySnapshot();
    if (Snapshot.Objects.size() != Objects || !Snapshot.Leaks.empty())
      State.SkipWithError("the snapshot is wrong");
  }
  while (Head)
    Head = Head->Next;
}

BENCHMARK(snapshot)->Arg(100000)->Arg(1000000)->Iterations(3);

} // namespace

BENCHMARK_MAIN();
