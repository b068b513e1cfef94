#pragma once

#include "farshore/core/function_ref.hpp"

namespace farshore::gpu {

/// Calls `attempt` with Vulkan shown only the lavapipe that is installed beside wgpu-native, as it is in the
/// environment and in the package. Returns its result, or false if there is no such driver or the user has chosen
/// drivers with VK_DRIVER_FILES. It changes the process's environment meanwhile.
bool with_software_driver(FunctionRef<bool()> attempt);

}  // namespace farshore::gpu
