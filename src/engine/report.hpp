#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "farshore/render/renderer.hpp"

namespace farshore {

/// Percentiles of the newest values, in fixed memory.
class Series {
public:
    Series() { values_.reserve(capacity); }

    void add(double value);
    /// 0 when there are none.
    double percentile(double share) const;

private:
    static constexpr std::size_t capacity = 8192;
    std::vector<double> values_;
    std::size_t count_ = 0;
};

/// What `--report` writes.
class Report {
public:
    struct Outcome {
        std::string scene;
        double simulated_seconds;
        double wall_seconds;
        std::uint64_t state_hash;
    };

    struct Picture {
        std::string adapter;
        IVec2 size;
        RenderSettings settings;
    };

    void add_statistic(std::string name, std::function<double()> value);
    void clear_statistics() { statistics_.clear(); }
    /// `age` is the time since the app was made.
    void add_frame(double cpu_seconds, double wall_seconds, double age, const FrameStats& stats);

    std::string to_json(const Outcome& outcome, const std::optional<Picture>& picture) const;

private:
    struct Pass {
        std::string name;
        Series milliseconds;
    };

    std::vector<std::pair<std::string, std::function<double()>>> statistics_;
    Series cpu_;
    Series wall_;
    Series gpu_;
    std::vector<Pass> passes_;
    int frames_ = 0;
    double first_frame_seconds_ = 0;
    int draw_calls_ = 0;
    std::uint64_t triangles_ = 0;
};

}  // namespace farshore
