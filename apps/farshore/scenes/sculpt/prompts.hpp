#pragma once

#include <array>

#include "farshore/terrain/terrain.hpp"
#include "farshore/ui/dialog.hpp"
#include "scenes/sculpt/job.hpp"

namespace farshore {

/// Shows one dialog at a time: a question, a choice of file, or the progress of long work.
class Prompts {
public:
    using Then = std::function<void()>;

    explicit Prompts(Ui& ui) : ui_(ui) {}
    Prompts(const Prompts&) = delete;
    Prompts& operator=(const Prompts&) = delete;

    /// Any answer closes it.
    void ask(std::string title, std::string message, std::vector<Button> answers);
    void choose_file(FileDialogSettings settings, const std::function<void(const std::filesystem::path&)>& chosen);
    /// Does `work` on another thread, unless some is going on already. `then` follows in `update`, if it was not
    /// cancelled; a failure of either is shown.
    void run(std::string title, std::function<void(const Progress&)> work, Then then);
    /// Lets work and dialogs use that terrain: an edit waits for the work, and destroying the terrain cancels both.
    void guard(const Terrain& terrain);
    void update(float dt);

    bool working() const { return job_.has_value(); }
    /// Null when there is none.
    const Dialog* dialog() const { return dialog_.get(); }

private:
    Ui& ui_;
    std::unique_ptr<Dialog> dialog_;
    std::optional<Job> job_;
    std::string job_title_;
    float job_seconds_ = 0;
    Then after_job_;
    std::array<Connection, 2> guards_;
};

}  // namespace farshore
