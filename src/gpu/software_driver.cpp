#include "software_driver.hpp"

#include <dlfcn.h>
#include <webgpu.h>

#include <cstdlib>
#include <filesystem>

namespace farshore::gpu {
namespace {

constexpr const char* chosen_drivers = "VK_DRIVER_FILES";

/// The loader reads this while an instance is made, and WebGPU has no other way to name a driver.
struct OnlyDriver {
    explicit OnlyDriver(const std::filesystem::path& manifest) { setenv(chosen_drivers, manifest.c_str(), 1); }
    ~OnlyDriver() { unsetenv(chosen_drivers); }
};

}  // namespace

bool with_software_driver(FunctionRef<bool()> attempt) {
    Dl_info wgpu{};
    if (std::getenv(chosen_drivers) || std::getenv("VK_ICD_FILENAMES") ||
        dladdr(reinterpret_cast<void*>(&wgpuCreateInstance), &wgpu) == 0) {
        return false;
    }
    std::error_code missing;
    const auto manifest = std::filesystem::canonical(
        std::filesystem::path(wgpu.dli_fname).parent_path() / "../share/vulkan/icd.d/lvp_icd.x86_64.json", missing);
    if (missing) {
        return false;
    }
    const OnlyDriver driver(manifest);
    return attempt();
}

}  // namespace farshore::gpu
