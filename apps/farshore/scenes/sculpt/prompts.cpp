#include "scenes/sculpt/prompts.hpp"

#include <utility>

namespace farshore {
namespace {

/// Work that is over sooner shows no dialog.
constexpr float patience_seconds = 0.2F;

}  // namespace

void Prompts::ask(std::string title, std::string message, std::vector<Button> answers) {
    for (Button& answer : answers) {
        answer.action = [this, action = std::move(answer.action)] {
            dialog_.reset();
            if (action) {
                action();
            }
        };
    }
    dialog_ = std::make_unique<Dialog>(ui_, std::move(title), std::move(message), std::move(answers));
}

void Prompts::choose_file(FileDialogSettings settings,
                          const std::function<void(const std::filesystem::path&)>& chosen) {
    dialog_ = std::make_unique<FileDialog>(ui_, std::move(settings),
                                           [this, chosen](const std::optional<std::filesystem::path>& file) {
                                               dialog_.reset();
                                               if (file) {
                                                   chosen(*file);
                                               }
                                           });
}

void Prompts::run(std::string title, std::function<void(const Progress&)> work, Then then) {
    if (working()) {
        return;
    }
    job_.emplace(std::move(work));
    job_title_ = std::move(title);
    job_seconds_ = 0;
    after_job_ = std::move(then);
}

void Prompts::guard(const Terrain& terrain) {
    guards_ = {terrain.on_changing.connect([this](const TerrainChange&) {
                   if (job_) {
                       job_->wait();
                   }
               }),
               terrain.on_destroyed.connect([this] {
                   job_.reset();
                   dialog_.reset();
               })};
}

void Prompts::update(float dt) {
    if (!job_) {
        return;
    }
    if (!job_->finished()) {
        job_seconds_ += dt;
        if (job_seconds_ <= patience_seconds) {
            return;
        }
        if (!dialog_ || !dialog_->progress) {
            dialog_ = std::make_unique<Dialog>(ui_, job_title_, "",
                                               std::vector<Button>{{"Cancel", [this] { job_->cancel(); }}});
        }
        dialog_->progress = job_->progress();
        return;
    }
    dialog_.reset();
    try {
        const bool completed = job_->completed();
        job_.reset();
        if (const Then then = std::exchange(after_job_, {}); completed) {
            then();
        }
    } catch (const std::exception& error) {
        job_.reset();
        ask(job_title_ + " failed", error.what(), {{"OK"}});
    }
}

}  // namespace farshore
