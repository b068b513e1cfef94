#pragma once

#include "scenes/sculpt/prompts.hpp"

namespace farshore {

/// Asks where and how to export a terrain, does it, and says what was written. It remembers the choices.
class ExportDialog {
public:
    explicit ExportDialog(Prompts& prompts) : prompts_(prompts) {}

    /// `name` is offered first, and `survey` is never replaced.
    void begin(const Terrain& terrain, const std::filesystem::path& name, const std::filesystem::path& survey);

private:
    void write(const Terrain& terrain, const std::filesystem::path& file, const std::filesystem::path& survey);

    Prompts& prompts_;
    int size_ = 0;
    int weights_ = 0;
};

}  // namespace farshore
