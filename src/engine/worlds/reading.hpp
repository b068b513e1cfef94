#pragma once

#include "farshore/core/error.hpp"
#include "farshore/engine/world_file.hpp"

namespace farshore {

inline constexpr double farthest_in_world = 1e9;
inline constexpr double farthest_on_body = 1e4;

/// Runs `work`, and adds a value's place to an error that does not have one.
template <class Work>
auto located(const Json& value, const Work& work) {
    try {
        return work();
    } catch (const Error& error) {
        if (std::string_view(error.what()).starts_with(value.file())) {
            throw;
        }
        throw Error("{}: {}: {}", value.file(), value.path(), error.what());
    }
}

/// Sets an angle from a key in degrees, if the object has it.
template <class Angle>
void read_degrees(const Json& object, std::string_view key, Angle& angle, double low = -360, double high = 360) {
    if (const std::optional<Json> value = object.find(key)) {
        angle = static_cast<Angle>(glm::radians(value->number(low, high)));
    }
}

template <class Vector>
void read_vector(const Json& object, std::string_view key, Vector& vector, double low = -farthest_on_body,
                 double high = farthest_on_body) {
    if (const std::optional<Json> value = object.find(key)) {
        vector = value->vector(low, high);
    }
}

inline std::vector<Json> items_of(const Json& object, std::string_view key, std::size_t max_count) {
    const std::optional<Json> list = object.find(key);
    return list ? list->items(max_count) : std::vector<Json>();
}

/// Which one of `keys` the object has, if any. It may not have two.
std::optional<std::string_view> one_of(const Json& object, Json::Words keys);
/// On every thread.
std::vector<WorldBody> read_bodies(std::span<const Json> objects, const std::filesystem::path& folder);

}  // namespace farshore
