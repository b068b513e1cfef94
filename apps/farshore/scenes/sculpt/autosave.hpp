#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>

#include "farshore/terrain/terrain_file.hpp"

namespace farshore {

/// Under $XDG_STATE_HOME or ~/.local/state; empty if there is neither.
std::filesystem::path usual_autosave_folder();

/// One program's copy of unsaved work. It holds a lock that ends with the program, however that ends, so a copy with no
/// lock is one that was left behind. Destroying this leaves the copy there.
class Autosave {
public:
    /// Makes the folder if need be.
    static std::unique_ptr<Autosave> create(const std::filesystem::path& folder);
    /// Takes over the newest that was left behind, if any.
    static std::unique_ptr<Autosave> claim_abandoned(const std::filesystem::path& folder);

    /// Locks `lock_file` unless another program has.
    explicit Autosave(std::filesystem::path lock_file);
    Autosave(const Autosave&) = delete;
    Autosave& operator=(const Autosave&) = delete;
    ~Autosave();

    std::filesystem::path file() const;
    /// The file that the work began from or was last saved to; empty for a generated field.
    std::filesystem::path origin() const;

    /// Starts to write, while edits go on.
    void begin(const Terrain& terrain, std::vector<ScatterSettings> scatters, const std::filesystem::path& origin);
    /// Whether it is still writing. Once it has stopped, this throws any failure, once.
    bool busy();
    /// Waits, and throws any failure.
    void finish();
    /// Removes the copy, as the work has been saved or given up. Nothing else may follow.
    void discard();

private:
    std::filesystem::path lock_file_;
    int descriptor_;
    bool locked_;
    std::unique_ptr<BackgroundSave> writing_;
};

/// Writes an `Autosave` a while after each change. A failure goes to stderr and is tried again later: it must not cost
/// the work that it is there to keep.
class Autosaver {
public:
    struct Work {
        const Terrain& terrain;
        const std::vector<ScatterSettings>& scatters;
        const std::filesystem::path& origin;
    };

    /// With no folder, it writes nothing.
    Autosaver(std::filesystem::path folder, float delay) : folder_(std::move(folder)), delay_(delay) {}

    /// False if a write has just failed.
    bool update(float dt, const Work& work);
    /// Returns once it is written.
    void write_now(const Work& work);
    /// That revision of the terrain is in a file, and needs no copy.
    void count_as_kept(std::uint64_t revision) { kept_revision_ = revision; }
    /// Writes over a recovered copy from now on.
    void go_on_with(std::unique_ptr<Autosave> recovered) { copy_ = std::move(recovered); }
    void discard();

private:
    bool attempt(FunctionRef<void()> action);
    void begin(const Work& work);

    std::filesystem::path folder_;
    float delay_;  ///< Seconds.
    std::unique_ptr<Autosave> copy_;
    std::optional<std::uint64_t> kept_revision_;
    float seconds_at_risk_ = 0;
};

}  // namespace farshore
