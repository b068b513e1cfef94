#pragma once

namespace farshore {

/// Sanitizers make a test 10 to 30 times slower, so a long one does less under them.
#ifdef __SANITIZE_ADDRESS__
inline constexpr bool sanitized = true;
#else
inline constexpr bool sanitized = false;
#endif

}  // namespace farshore
