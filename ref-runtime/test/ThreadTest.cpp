// Atomic counting, under ThreadSanitizer.
#include <refs/Ref.h>

#include <gtest/gtest.h>

#include <atomic>
#include <thread>

namespace {

using refs::Ref;
using refs::WeakRef;

constexpr int Threads = 3;

struct Task : refs::IRefCounterable {};

struct Job : refs::AtomicRefCounterable, Task {
  REFS_BASES(AtomicRefCounterable, Task);

  explicit Job(std::atomic<int> &Total) : Total(Total) {}
  // The plain reads race unless each release orders its thread's writes.
  ~Job() override { Total += 1 + Done[0] + Done[1] + Done[2]; }

  std::atomic<int> &Total;
  int Done[Threads] = {};
};

/// Gives each thread its own copy of `Work`, and drops `Last` as they start.
template <class Function> void race(Ref<Job> Last, Function Work) {
  std::vector<std::thread> Running;
  Running.reserve(Threads);
  for (int I = 0; I < Threads - 1; ++I)
    Running.emplace_back(Work, I);
  Running.emplace_back(std::move(Work), Threads - 1);
  Last.reset();
  for (std::thread &Thread : Running)
    Thread.join();
}

TEST(Threads, LastReleaseSeesEveryWrite) {
  for (int Round = 0; Round < 100; ++Round) {
    std::atomic<int> Total{0};
    Ref<Job> Shared = mmake<Job>(Total);
    auto Work = [Shared](int Thread) {
      for (int I = 0; I < 50; ++I) {
        Ref<Task> ThroughInterface = Shared;
        ++Ref<Job>(Shared)->Done[Thread];
      }
    };
    race(std::move(Shared), std::move(Work));
    ASSERT_EQ(Total, 1 + Threads * 50);
  }
}

TEST(Threads, LockRacesWithTheLastRelease) {
  for (int Round = 0; Round < 200; ++Round) {
    std::atomic<int> Total{0}, Locked{0};
    Ref<Job> Shared = mmake<Job>(Total);
    auto Work = [Weak = WeakRef<Job>(Shared), &Locked](int Thread) {
      for (int I = 0; I < 200; ++I) {
        WeakRef<Task> Converted = Weak;
        if (Ref<Job> Alive = Weak.lock()) {
          ++Alive->Done[Thread];
          Locked.fetch_add(1, std::memory_order_relaxed);
        }
      }
    };
    race(std::move(Shared), std::move(Work));
    ASSERT_EQ(Total, 1 + Locked);
  }
}

TEST(Threads, TradingAWeakRefForARefKeepsTheObject) {
  for (int Round = 0; Round < 200; ++Round) {
    std::atomic<int> Total{0}, Locked{0};
    Ref<Job> Shared = mmake<Job>(Total);
    auto Work = [Weak = WeakRef<Job>(Shared), &Locked](int Thread) mutable {
      for (int I = 0; I < 200; ++I) {
        if (Ref<Job> Alive = std::exchange(Weak, nullptr).lock()) {
          ++Alive->Done[Thread];
          Locked.fetch_add(1, std::memory_order_relaxed);
          Weak = Alive;
        }
      }
    };
    race(std::move(Shared), std::move(Work));
    ASSERT_EQ(Total, 1 + Locked);
  }
}

TEST(Threads, LockRacesWithTheEndOfTheConstructor) {
  struct Eager : refs::AtomicRefCounterable {
    Eager(refs::RefCounter *Counter, std::thread &Worker)
        : AtomicRefCounterable(Counter) {
      Worker = std::thread([Weak = WeakRef<Eager>(this)] {
        for (int I = 0; I < 200; ++I)
          EXPECT_TRUE(Weak.lock());
      });
    }
  };
  for (int Round = 0; Round < 100; ++Round) {
    std::thread Worker;
    Ref<Eager> Made = mmake<Eager>(Worker);
    Worker.join();
    ASSERT_EQ(Made.use_count(), 1);
  }
}

} // namespace
