#include "farshore/engine/step_actions.hpp"

#include <cmath>

#include "farshore/core/error.hpp"

namespace farshore {

double ActionRecord::within(std::size_t index, double low, double high) const {
    const double value = values.at(index);
    if (std::isnan(value) || value < low || value > high) {
        throw Error("value {} of the action '{}' is {:g}; it must be from {:g} to {:g}", index + 1, name, value, low,
                    high);
    }
    return value;
}

void StepActions::consume() {
    // What a handler sends waits for the next step.
    consumed_.clear();
    consumed_.swap(waiting_);
    constexpr std::size_t usual_actions = 16;
    waiting_.reserve(usual_actions);
    for (const ActionRecord& action : consumed_) {
        on_action.emit(action);
    }
}

}  // namespace farshore
