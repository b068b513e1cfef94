#pragma once

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Collision/ContactListener.h>

#include <mutex>
#include <span>
#include <utility>
#include <vector>

#include "farshore/physics/contacts.hpp"

namespace farshore {

class SimulatedBody;
class Simulation;

/// Turns what Jolt reports, a triangle at a time and from any thread, into ordered beginnings and ends for each body
/// that has signals. Jolt's own ends would not do: it also reports one when a body falls asleep.
class ContactTracker {
public:
    explicit ContactTracker(Simulation& simulation) : simulation_(simulation) {}

    void count_triggers(int change) { triggers_ += change; }

    void begin_step(std::span<SimulatedBody* const> awake);
    /// May be called from any thread.
    void note(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold);
    void end_step();
    /// Calls the listeners.
    void tell();

private:
    /// As `listener` sees it.
    struct Touch {
        BodyId listener = BodyId::none;
        Contact<BodyId> contact{};
        bool trigger = false;
        bool only_near = false;  ///< Near enough to keep a contact, but not to begin one.

        std::pair<BodyId, BodyId> pair() const { return {listener, contact.other}; }
    };

    struct News {
        Touch touch;
        bool begins = false;
    };

    struct Start {
        const JPH::Body* body;
        JPH::Vec3 centre;
    };

    void add(const JPH::Body& first, const JPH::Body& second, Touch touch);
    void sweep_through_triggers(const Start& start);
    bool slept_through_step(const Touch& touch) const;
    void tell(const News& news);

    Simulation& simulation_;
    int triggers_ = 0;
    std::uint64_t step_ = 0;
    std::vector<Start> starts_;
    std::mutex seeing_;
    std::vector<Touch> seen_;
    std::vector<Touch> touching_;  ///< In the order of their pairs.
    std::vector<News> news_;
    std::size_t told_ = 0;  ///< If a listener throws, the rest wait for the next step.
};

}  // namespace farshore
