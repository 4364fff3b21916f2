// Random programs must behave the same on Ref as on std::shared_ptr.
#include <refs/Ref.h>

#include <gtest/gtest.h>

#include <array>
#include <memory>
#include <random>

namespace {

template <class Root> struct OnRefs {
  using Base = Root;
  template <class T> using Strong = refs::Ref<T>;
  template <class T> using Weak = refs::WeakRef<T>;
  template <class T, class... Args> static Strong<T> make(Args &&...Arguments) {
    return mmake<T>(std::forward<Args>(Arguments)...);
  }
};

struct OnStd {
  struct Base {};
  template <class T> using Strong = std::shared_ptr<T>;
  template <class T> using Weak = std::weak_ptr<T>;
  template <class T, class... Args> static Strong<T> make(Args &&...Arguments) {
    return std::make_shared<T>(std::forward<Args>(Arguments)...);
  }
};

/// Returns all that the program saw: destructions, targets and counts, in
/// order.
template <class On> std::vector<long> runProgram(unsigned Seed) {
  struct Node : On::Base {
    Node(long Id, std::vector<long> &Trace) : Id(Id), Trace(Trace) {}
    ~Node() {
      Trace.push_back(-Id);
      Trace.push_back(Back.use_count());
    }
    long Id;
    std::vector<long> &Trace;
    typename On::template Strong<Node> Next;
    typename On::template Weak<Node> Back;
  };
  using Strong = decltype(Node::Next);
  using Weak = decltype(Node::Back);

  constexpr unsigned Slots = 5;
  std::vector<long> Trace;
  std::vector<Weak> Everything;
  std::array<Strong, Slots> Strongs;
  std::array<Weak, Slots> Weaks;
  std::mt19937 Random(Seed);

  // A variable, or a member of the object that it points to.
  auto PickStrong = [&]() -> Strong & {
    Strong &Slot = Strongs[Random() % Slots];
    return Slot && Random() % 3 == 0 ? Slot->Next : Slot;
  };
  auto PickWeak = [&]() -> Weak & {
    unsigned Slot = Random() % Slots;
    return Strongs[Slot] && Random() % 3 == 0 ? Strongs[Slot]->Back
                                              : Weaks[Slot];
  };

  for (long Step = 1; Step <= 400; ++Step) {
    Strong &A = PickStrong(), &B = PickStrong();
    Weak &V = PickWeak(), &W = PickWeak();
    // libstdc++'s copy assignment is not safe if it destroys its own left side,
    // so the holder is kept until the statement ends.
    Strong Holder;
    for (Strong &Slot : Strongs)
      if (Slot && &Slot->Next == &A)
        Holder = Slot;
    // clang-format off
    switch (Random() % 12) {
    case 0: case 1:
      A = On::template make<Node>(Step, Trace);
      Everything.push_back(A);
      break;
    case 2: A = B; break;
    case 3: A = std::move(B); break;
    case 4: A.reset(); break;
    case 5: A.swap(B); break;
    case 6: A = V.lock(); break;
    case 7: V = A; break;
    case 8: V = W; break;
    // Spelled as [util.smartptr.weak.assign] defines it for the model, because
    // libstdc++ 12 loses the pointer in a self-move.
    case 9:
      if constexpr (std::is_same_v<On, OnStd>)
        Weak(std::move(W)).swap(V);
      else
        V = std::move(W);
      break;
    case 10: V.swap(W); break;
    default: V.reset(); break;
    }
    // clang-format on
    Holder.reset();
    for (unsigned I = 0; I < Slots; ++I)
      Trace.insert(Trace.end(),
                   {Strongs[I] ? Strongs[I]->Id : 0, Strongs[I].use_count(),
                    Weaks[I].use_count(), Weaks[I].expired()});
  }

  Strongs = {};
  for (const Weak &Made : Everything)
    if (Strong InCycle = Made.lock())
      InCycle->Next.reset();
  return Trace;
}

TEST(SharedPtrModel, SameLifetimes) {
  for (unsigned Seed = 0; Seed < 100; ++Seed) {
    std::vector<long> Expected = runProgram<OnStd>(Seed);
    ASSERT_TRUE(runProgram<OnRefs<refs::RefCounterable>>(Seed) == Expected)
        << "seed " << Seed;
    ASSERT_TRUE(runProgram<OnRefs<refs::AtomicRefCounterable>>(Seed) ==
                Expected)
        << "seed " << Seed;
  }
}

} // namespace
