#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "farshore/core/signal.hpp"

namespace farshore {

/// Something that a player does to the simulation, as plain data.
struct ActionRecord {
    static constexpr std::size_t max_values = 8;

    std::string name;  ///< Up to 15 characters allocate nothing.
    std::array<double, max_values> values{};

    /// One of the values as a handler takes it. Throws if it does not fit, as one from a recording may not.
    template <class Arg>
    Arg get(std::size_t index) const {
        if constexpr (std::is_enum_v<Arg>) {
            return static_cast<Arg>(get<std::underlying_type_t<Arg>>(index));
        } else {
            using Limits = std::numeric_limits<Arg>;
            // The largest 64-bit integers round up, out of range, as doubles.
            const double most = Limits::digits > 53 ? 0x1p62 : static_cast<double>(Limits::max());
            return static_cast<Arg>(within(index, Limits::is_signed ? -most : 0, most));
        }
    }

    /// Throws, naming the action, unless that value is from `low` to `high`.
    double within(std::size_t index, double low, double high) const;
};

/// The one way from frames into steps. Actions wait here until the start of the next step, so sending the same ones
/// before the same steps gives the same run at any frame rate.
class StepActions {
public:
    void send(ActionRecord action) { waiting_.push_back(std::move(action)); }
    /// Carries out the waiting actions, in order.
    void consume();
    /// Drops them.
    void clear() { waiting_.clear(); }

    Signal<const ActionRecord&> on_action;

private:
    std::vector<ActionRecord> waiting_;
    std::vector<ActionRecord> consumed_;
};

/// A named action with numbers, flags or enumerations as arguments. Its handler runs in the step after each `send`.
template <class... Args>
class StepAction {
public:
    static_assert(sizeof...(Args) <= ActionRecord::max_values);

    StepAction(StepActions& actions, std::string name, std::function<void(Args...)> handler)
        : actions_(actions),
          name_(std::move(name)),
          connection_(
              actions.on_action.connect([name = name_, handler = std::move(handler)](const ActionRecord& action) {
                  if (action.name == name) {
                      [&]<std::size_t... Index>(std::index_sequence<Index...>) {
                          handler(action.get<Args>(Index)...);
                      }(std::index_sequence_for<Args...>());
                  }
              })) {}

    void send(Args... args) const { actions_.send({name_, {static_cast<double>(args)...}}); }

private:
    StepActions& actions_;
    std::string name_;
    Connection connection_;
};

}  // namespace farshore
