#pragma once

#include "farshore/core/function_ref.hpp"

namespace farshore {

/// Sets how many threads share parallel work; 0 means one a core, which is the default. Call it while none runs.
void set_thread_count(int count);
int thread_count();

/// Calls `work(begin, end)` for consecutive runs of `grain` indices that cover [0, count), and waits for them all.
/// The runs depend on the sizes alone, so results do not depend on the thread count. A grain under 1 counts as 1.
/// Calls may nest, or come from many threads. The earliest run's exception reaches the caller.
void parallel_for(int count, int grain, FunctionRef<void(int begin, int end)> work);

}  // namespace farshore
