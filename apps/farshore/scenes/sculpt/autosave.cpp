#include "scenes/sculpt/autosave.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <fstream>

#include "farshore/core/error.hpp"

namespace farshore {

namespace fs = std::filesystem;

fs::path usual_autosave_folder() {
    const auto variable = [](const char* name) {
        const char* value = std::getenv(name);
        return fs::path(value ? value : "");
    };
    const fs::path state =
        variable("XDG_STATE_HOME").is_absolute() ? variable("XDG_STATE_HOME") : variable("HOME") / ".local/state";
    return state.is_absolute() ? state / "farshore/autosave" : "";
}

std::unique_ptr<Autosave> Autosave::create(const fs::path& folder) {
    std::error_code ignored;
    fs::create_directories(folder, ignored);
    // The names sort by age.
    const auto now = std::chrono::system_clock::now().time_since_epoch().count();
    auto autosave = std::make_unique<Autosave>(folder / fmt::format("{:020}-{}.lock", now, getpid()));
    if (!autosave->locked_) {
        throw Error("cannot write in '{}'", folder.string());
    }
    return autosave;
}

std::unique_ptr<Autosave> Autosave::claim_abandoned(const fs::path& folder) {
    std::vector<fs::path> locks;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
        if (entry.path().extension() == ".lock") {
            locks.push_back(entry.path());
        }
    }
    std::ranges::sort(locks, std::greater());
    for (const fs::path& lock : locks) {
        if (auto autosave = std::make_unique<Autosave>(lock); autosave->locked_) {
            if (fs::exists(autosave->file(), error)) {
                return autosave;
            }
            autosave->discard();
        }
    }
    return nullptr;
}

Autosave::Autosave(fs::path lock_file)
    : lock_file_(std::move(lock_file)),
      descriptor_(open(lock_file_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600)),
      locked_(descriptor_ >= 0 && flock(descriptor_, LOCK_EX | LOCK_NB) == 0) {}

Autosave::~Autosave() {
    writing_.reset();
    close(descriptor_);
}

fs::path Autosave::file() const {
    return fs::path(lock_file_).replace_extension(terrain_file_extension);
}

fs::path Autosave::origin() const {
    std::string text;
    std::getline(std::ifstream(lock_file_), text, '\0');
    return text;
}

void Autosave::begin(const Terrain& terrain, std::vector<ScatterSettings> scatters, const fs::path& origin) {
    writing_.reset();
    // In place, as the lock belongs to this very file.
    std::ofstream(lock_file_) << origin.string();
    writing_ = std::make_unique<BackgroundSave>(file(), terrain, std::move(scatters));
}

bool Autosave::busy() {
    if (writing_ && writing_->finished()) {
        finish();
    }
    return writing_ != nullptr;
}

void Autosave::finish() {
    if (const std::unique_ptr<BackgroundSave> writing = std::move(writing_)) {
        writing->wait();
    }
}

void Autosave::discard() {
    writing_.reset();
    std::error_code ignored;
    fs::remove(file(), ignored);
    fs::remove(lock_file_, ignored);
}

bool Autosaver::update(float dt, const Work& work) {
    return attempt([&] {
        const bool writing = copy_ && copy_->busy();
        seconds_at_risk_ = writing || kept_revision_ == work.terrain.revision() ? 0 : seconds_at_risk_ + dt;
        if (seconds_at_risk_ > delay_) {
            begin(work);
        }
    });
}

void Autosaver::write_now(const Work& work) {
    attempt([&] {
        begin(work);
        copy_->finish();
    });
}

void Autosaver::discard() {
    if (const std::unique_ptr<Autosave> copy = std::move(copy_)) {
        copy->discard();
    }
}

bool Autosaver::attempt(FunctionRef<void()> action) {
    try {
        if (!folder_.empty()) {
            action();
        }
        return true;
    } catch (const std::exception& error) {
        fmt::println(stderr, "The autosave failed: {}", error.what());
        kept_revision_.reset();
        seconds_at_risk_ = 0;
        return false;
    }
}

void Autosaver::begin(const Work& work) {
    if (!copy_) {
        copy_ = Autosave::create(folder_);
    }
    copy_->begin(work.terrain, work.scatters, work.origin);
    kept_revision_ = work.terrain.revision();
}

}  // namespace farshore
