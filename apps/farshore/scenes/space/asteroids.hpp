#pragma once

#include <span>
#include <vector>

#include "farshore/core/random.hpp"
#include "farshore/flight/intercept.hpp"

namespace farshore::space {

struct Rock : MovingSphere {
    Quat rotation = no_rotation;
    Vec3 spin{0};  ///< Radians a second.
    DVec3 home{0};
};

/// A belt of rocks about the origin, with a clear lane ahead of it.
class AsteroidField {
public:
    /// A rock that has drifted this far from its home turns back.
    static constexpr double tether = 30;

    explicit AsteroidField(std::uint64_t seed, std::size_t count);

    void step(float dt);
    std::span<const Rock> rocks() const { return rocks_; }

private:
    std::vector<Rock> rocks_;
};

}  // namespace farshore::space
