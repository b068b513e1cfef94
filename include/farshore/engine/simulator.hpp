#pragma once

#include <array>
#include <map>

#include "farshore/core/attitude.hpp"
#include "farshore/engine/app.hpp"
#include "farshore/engine/step_actions.hpp"
#include "farshore/engine/world_file.hpp"
#include "farshore/marine/navigator.hpp"

namespace farshore {

/// What a body's sensors say, with the world's noise added. It is of the body's origin, in world axes unless stated.
struct BodyReading {
    DVec3 position{0};
    Vec3 velocity{0};
    Vec3 acceleration{0};  ///< Over the last step, without gravity.
    Attitude attitude;
    Vec3 rates{0};  ///< rad/s about the body's own axes: rolling to starboard, pitching up and turning to starboard.
    float wind_speed = 0;  ///< Apparent and level, at the centre of the body's windage or the middle of a boat's rig.
    float wind_angle = 0;  ///< That it comes from, off the bow; positive to starboard.
    float wave_height = 0;
    std::vector<std::pair<std::string, float>> actuators;  ///< Where each is now.
    std::vector<float> tensions;                           ///< N, in each mooring.
};

/// Builds a described world in an app, and steps it in lockstep with a controller.
class Simulator {
public:
    static constexpr int max_steps = 1'000'000;

    /// The app's seed, if it has one, replaces the world's.
    Simulator(App& app, WorldDescription description);
    Simulator(const Simulator&) = delete;
    Simulator& operator=(const Simulator&) = delete;

    /// From the next step on. Thrusters and rudders take -1 to 1. A boat takes "rudder" from -1 to 1, "main_sheet" and
    /// "jib_sheet" from 0 to 1, "course_deg" and "automatic_trim". Throws for an unknown name or a value out of range.
    void set(std::string_view body, std::string_view actuator, double value);
    void step(int count = 1);
    /// Starts the app and the world afresh at time 0. Every entity is made anew.
    void reset(std::optional<std::uint64_t> seed = {});

    BodyReading read(std::string_view body) const;
    const WorldDescription& description() const { return description_; }
    /// The bodies, then the boats.
    std::vector<Entity> entities() const;

    /// One line of JSON with the time and every body's reading.
    std::string state_line() const;
    /// Carries out one line of the control protocol, and returns its answer. A bad line changes nothing.
    std::string answer(std::string_view line);

    /// After a reset: the place to add cameras and the like again.
    Signal<> on_reset;

private:
    struct Member {
        Entity entity;
        Vec3 last_velocity{0};
        float volume = 0;  ///< Of its hulls, if its windage shrinks as it sinks.
        std::span<const DVec2> waypoints{};
        std::size_t waypoints_reached = 0;
        Navigator navigator{};
    };
    struct Order {
        std::size_t member;
        std::size_t actuator;
        double value;
    };

    void build();
    void add_body(const WorldBody& body);
    void add_boat(const WorldBoat& boat);
    void before_step(float dt);
    std::size_t index_of(std::string_view body) const;
    Order checked(std::string_view body, std::string_view actuator, double value) const;
    void carry_out(const Order& order);
    BodyReading read(std::size_t index) const;

    App& app_;
    WorldDescription description_;
    std::vector<Member> members_;
    std::map<std::array<float, 3>, MaterialHandle> paints_;  ///< By colour, so that like bodies are drawn together.
    StepAction<std::size_t, std::size_t, double> order_;
    Connection stepping_;
};

}  // namespace farshore
