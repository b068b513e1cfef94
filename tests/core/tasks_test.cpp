#include "farshore/core/tasks.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <latch>
#include <thread>
#include <vector>

#include "farshore/core/error.hpp"
#include "support/count_allocations.hpp"
#include "support/error_message.hpp"

namespace farshore {
namespace {

TEST(ParallelFor, SplitsBySizeWhateverTheThreadCount) {
    for (const int threads : {1, 2, 7}) {
        set_thread_count(threads);
        std::vector<int> run_start(103, -1);
        parallel_for(103, 10,
                     [&](int begin, int end) { std::fill(&run_start[begin], &run_start[end - 1] + 1, begin); });
        for (int index = 0; index < 103; ++index) {
            EXPECT_EQ(run_start[index], index / 10 * 10);
        }
    }
}

TEST(ParallelFor, Nests) {
    set_thread_count(3);
    std::atomic<int> total = 0;
    parallel_for(8, 1, [&](int, int) { parallel_for(8, 1, [&](int, int) { ++total; }); });
    EXPECT_EQ(total, 64);
}

TEST(ParallelFor, PassesTheEarliestExceptionToTheCaller) {
    set_thread_count(3);
    const auto fail_from_the_third = [](int begin, int) {
        if (begin >= 2) {
            throw Error("run {}.", begin);
        }
    };
    for (int trial = 0; trial < 100; ++trial) {
        EXPECT_TRUE(fails_with([&] { parallel_for(8, 0, fail_from_the_third); }, {"run 2."}));
    }
}

TEST(ParallelFor, DoesNotWaitForWorkersThatAnotherLoopKeepsBusy) {
    set_thread_count(2);
    std::latch all_busy(2);
    std::latch released(1);
    const std::jthread background([&] {
        parallel_for(2, 1, [&](int, int) {
            all_busy.count_down();
            released.wait();
        });
    });
    all_busy.wait();
    std::atomic<int> total = 0;
    parallel_for(8, 1, [&](int, int) { ++total; });
    released.count_down();
    EXPECT_EQ(total, 8);
}

TEST(ParallelFor, AllocatesNothingOnceItHasRun) {
    set_thread_count(2);
    const auto on_both_threads = [] {
        for (int loop = 0; loop < 20; ++loop) {
            std::latch both(2);
            parallel_for(2, 1, [&](int, int) { both.arrive_and_wait(); });
        }
    };
    on_both_threads();
    EXPECT_EQ(count_allocations(on_both_threads), 0);
}

}  // namespace
}  // namespace farshore
