//===- WorkersTest.cpp - Jobs in processes of their own -------------------===//

#include "support/Workers.h"
#include "gtest/gtest.h"
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

using namespace odr;
using End = JobResult::End;

namespace {

TEST(Workers, ChildrenInheritAndACrashTakesOnlyDescendants) {
  std::vector<JobResult> Results(6);
  runJobs(
      {NoJob, 0, 1, 0, 3, 0}, {2, 60, 0, 0},
      [](JobId Job, Worker &Self) {
        std::string Path = std::to_string(Job);
        while (Job < 2)
          Path += std::to_string(Job = Self.branch());
        if (Job == 3)
          std::abort();
        Self.finish(Path);
      },
      [&](JobId Job, JobResult R) { Results[Job] = std::move(R); });
  EXPECT_EQ(Results[2].Reply, "012");
  EXPECT_EQ(Results[3].How, End::Crashed);
  EXPECT_EQ(Results[4].How, End::NotStarted);
  EXPECT_EQ(Results[5].Reply, "05");
}

TEST(Workers, RunOneAtATimeWhenMemoryIsShort) {
  std::string Lock = testing::TempDir() + "odr-" + std::to_string(getpid());
  std::string Replies;
  runJobs(
      std::vector<JobId>(4, NoJob), {4, 60, 0, /*TotalBytes=*/1},
      [&](JobId, Worker &Self) {
        int File = open(Lock.c_str(), O_CREAT | O_RDWR, 0600);
        bool Alone = flock(File, LOCK_EX | LOCK_NB) == 0;
        usleep(20'000);
        close(File);
        Self.finish(Alone ? "1" : "0");
      },
      [&](JobId, const JobResult &R) { Replies += R.Reply; });
  unlink(Lock.c_str());
  EXPECT_EQ(Replies, "1111");
}

TEST(Workers, AChildRepliesAndChangesNothingHere) {
  std::string Text = "before";
  JobResult Result = runInChild([&] { return Text = "after"; }, 60);
  EXPECT_EQ(Result.How, End::Finished);
  EXPECT_EQ(Result.Reply, "after");
  EXPECT_EQ(Text, "before");
}

TEST(Workers, ASignalIsNamed) {
  JobResult Result = runInChild([]() -> std::string { std::abort(); }, 60);
  EXPECT_EQ(Result.How, End::Killed);
  EXPECT_EQ(Result.Reply, "Aborted");
}

} // namespace
