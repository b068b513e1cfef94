#include "scenes/space/asteroids.hpp"

#include <algorithm>
#include <cmath>

#include "farshore/core/directions.hpp"

namespace farshore::space {
namespace {

constexpr Vec3 half_extent{900, 330, 900};
constexpr double lane_radius = 60;
constexpr float homeward_acceleration = 0.4F;

}  // namespace

AsteroidField::AsteroidField(std::uint64_t seed, std::size_t count) {
    Random random(hash(seed, count));
    while (rocks_.size() < count) {
        Rock rock;
        // Thickest in the middle, and mostly small.
        const Vec3 direction = random_direction(random);
        rock.position = rock.home = direction * half_extent * std::pow(random.uniform(), 0.38F);
        rock.radius = 3.5F * std::pow(17.0F, std::pow(random.uniform(), 2.6F));
        rock.velocity = random_direction(random);
        rock.velocity *= random.uniform(2, 7) / std::sqrt(rock.radius);
        rock.spin = random_direction(random);
        rock.spin *= random.uniform(0.6F, 2.4F) / rock.radius;
        rock.rotation = Quat(up, random_direction(random));

        const bool blocks_lane =
            rock.position.z < 120 && std::hypot(rock.position.x, rock.position.y) < lane_radius + rock.radius;
        const bool is_crowded = std::ranges::any_of(rocks_, [&](const Rock& other) {
            return glm::distance(rock.position, other.position) < rock.radius + other.radius + tether;
        });
        if (!blocks_lane && !is_crowded) {
            rocks_.push_back(rock);
        }
    }
}

void AsteroidField::step(float dt) {
    for (Rock& rock : rocks_) {
        const Vec3 stray(rock.position - rock.home);
        if (glm::dot(stray, stray) > tether * tether) {
            rock.velocity -= glm::normalize(stray) * (homeward_acceleration * dt);
        }
        rock.position += DVec3(rock.velocity * dt);
        rock.rotation = glm::normalize(Quat(1, rock.spin * (dt / 2)) * rock.rotation);
    }
}

}  // namespace farshore::space
