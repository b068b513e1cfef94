#include "farshore/core/tasks.hpp"

// Taskflow then reuses its nodes, so steady work allocates nothing.
#define TF_ENABLE_TASK_POOL

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <memory>
#include <mutex>
#include <taskflow/taskflow.hpp>
#include <thread>
#include <vector>

#include "farshore/core/error.hpp"

namespace farshore {
namespace {

constexpr int max_threads = 1024;

int core_count() {
    return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

/// One call of `parallel_for`, whose runs are claimed in order by any thread.
class Loop {
public:
    Loop(int count, int grain, FunctionRef<void(int, int)> work)
        : count_(count), grain_(std::max(grain, 1)), runs_(count <= 0 ? 0 : (count - 1) / grain_ + 1), work_(work) {}

    int runs() const { return runs_; }
    bool has_runs_left() const { return next_ < runs_; }

    /// After a failure no more runs begin. The earliest run's is kept, as on one thread.
    void drain() {
        for (int run = next_++; run < runs_; run = next_++) {
            try {
                work_(run * grain_, run * grain_ + std::min(grain_, count_ - run * grain_));
            } catch (...) {
                next_ = runs_;
                if (const std::scoped_lock lock(failure_mutex_); !failure_ || run < failed_run_) {
                    failure_ = std::current_exception();
                    failed_run_ = run;
                }
            }
        }
    }

    void throw_any_failure() const {
        if (failure_) {
            std::rethrow_exception(failure_);
        }
    }

    int helpers = 0;  ///< At work on it now. The pool's mutex guards this.

private:
    int count_;
    int grain_;
    int runs_;
    FunctionRef<void(int, int)> work_;
    std::atomic<int> next_ = 0;
    std::mutex failure_mutex_;
    std::exception_ptr failure_;
    int failed_run_ = 0;
};

class Pool {
public:
    int size() const { return size_; }

    void resize(int size) {
        executor_.reset();
        size_ = size;
    }

    /// The caller waits only for helpers that have joined in. So loops can nest, and a frame's loop is never held up
    /// by a long one that keeps the workers busy.
    void share(Loop& loop) {
        std::unique_lock lock(mutex_);
        if (!executor_) {
            // Only now, so that a program with no parallel work has no threads.
            executor_ = std::make_unique<tf::Executor>(size_ - 1);
        }
        for (; called_ < std::min(loop.runs(), size_) - 1; ++called_) {
            executor_->silent_async([this] { help(); });
        }
        open_.push_back(&loop);
        lock.unlock();
        loop.drain();
        lock.lock();
        std::erase(open_, &loop);
        helper_left_.wait(lock, [&] { return loop.helpers == 0; });
    }

private:
    void help() {
        std::unique_lock lock(mutex_);
        --called_;
        for (auto found = std::ranges::find_if(open_, &Loop::has_runs_left); found != open_.end();
             found = std::ranges::find_if(open_, &Loop::has_runs_left)) {
            Loop& loop = **found;
            ++loop.helpers;
            lock.unlock();
            loop.drain();
            lock.lock();
            if (--loop.helpers == 0) {
                helper_left_.notify_all();
            }
        }
    }

    std::mutex mutex_;
    std::condition_variable helper_left_;
    int size_ = core_count();
    int called_ = 0;  ///< Helpers that are on their way.
    std::vector<Loop*> open_;
    std::unique_ptr<tf::Executor> executor_;  ///< Last, as its threads use the rest.
};

Pool& pool() {
    static Pool instance;
    return instance;
}

}  // namespace

void set_thread_count(int count) {
    if (count < 0 || count > max_threads) {
        throw Error("the thread count is {}; it must be from 1 to {}, or 0 for one a core", count, max_threads);
    }
    pool().resize(count == 0 ? core_count() : count);
}

int thread_count() {
    return pool().size();
}

void parallel_for(int count, int grain, FunctionRef<void(int, int)> work) {
    Loop loop(count, grain, work);
    if (loop.runs() > 1 && thread_count() > 1) {
        pool().share(loop);
    } else {
        loop.drain();
    }
    loop.throw_any_failure();
}

}  // namespace farshore
