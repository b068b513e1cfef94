#include "model/accessors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "farshore/core/error.hpp"
#include "farshore/io/mesh.hpp"

namespace farshore {
namespace {

constexpr std::size_t max_elements = 3 * max_mesh_triangles;
constexpr double max_number = 1e9;

enum ComponentType { i8 = 5120, u8, i16, u16, i32, u32, f32 };

int component_type(const Json& object) {
    const Json given = object.at("componentType");
    const auto type = static_cast<int>(given.integer(i8, f32));
    if (type == i32) {
        given.refuse("one of 5120 to 5123, 5125 and 5126");
    }
    return type;
}

std::size_t size_of(int type) {
    constexpr std::array<std::size_t, 7> sizes{1, 1, 2, 2, 4, 4, 4};
    return sizes[type - i8];
}

template <class Number>
double load(const char* bytes, bool normalised) {
    Number number{};
    std::memcpy(&number, bytes, sizeof number);
    const auto value = static_cast<double>(number);
    return normalised ? std::max(value / std::numeric_limits<Number>::max(), -1.0) : value;
}

}  // namespace

void Accessor::Numbers::attach(GltfFile& file, const Json& object, std::size_t count) {
    const std::size_t size = size_of(type) * width;
    const Json& view = file.item("bufferViews", object.at("bufferView"));
    stride = std::max(view.find("byteStride") ? size_in(view, "byteStride", 0, 252) : 0, size);
    bytes = file.view_of(object);
    if ((count - 1) * stride + size > bytes.size()) {
        throw Error("{} has {} elements, which need {} bytes; its view has {}", object.path(), count,
                    (count - 1) * stride + size, bytes.size());
    }
}

double Accessor::Numbers::at(std::size_t element, int component) const {
    if (bytes.empty() || component >= width) {
        return 0;
    }
    const char* const number = &bytes[element * stride + component * size_of(type)];
    switch (type) {
        case i8:
            return load<std::int8_t>(number, normalised);
        case u8:
            return load<std::uint8_t>(number, normalised);
        case i16:
            return load<std::int16_t>(number, normalised);
        case u16:
            return load<std::uint16_t>(number, normalised);
        case u32:
            return load<std::uint32_t>(number, normalised);
        default:
            return load<float>(number, false);
    }
}

Accessor::Accessor(GltfFile& file, const Json& entry)
    : path_(entry.path()), count_(size_in(entry, "count", 1, max_elements)) {
    constexpr std::array<std::pair<std::string_view, int>, 5> widths{
        {{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}}};
    const Json type = entry.at("type");
    const auto* const known = std::ranges::find(widths, type.text(), &std::pair<std::string_view, int>::first);
    if (known == widths.end()) {
        type.refuse("SCALAR, VEC2, VEC3, VEC4 or MAT4");
    }
    const std::optional<Json> normalised = entry.find("normalized");
    values_ = sparse_values_ = {component_type(entry), known->second, normalised && normalised->boolean()};
    if (entry.find("bufferView")) {
        values_.attach(file, entry, count_);
    }
    if (const std::optional<Json> sparse = entry.find("sparse")) {
        const std::size_t count = size_in(*sparse, "count", 1, count_);
        Numbers places{component_type(sparse->at("indices"))};
        places.attach(file, sparse->at("indices"), count);
        sparse_values_.attach(file, sparse->at("values"), count);
        for (std::size_t index = 0; index < count; ++index) {
            sparse_at_.push_back(places.at(index, 0));
            const bool rises = index == 0 || sparse_at_[index] > sparse_at_[index - 1];
            if (!rises) {
                throw Error("{}.indices do not rise at element {}; they must", sparse->path(), index);
            }
        }
    }
}

glm::dvec4 Accessor::at(std::size_t element, int first) const {
    if (element >= count_) {
        throw Error("{}.count is {}, but its element {} is used", path_, count_, element);
    }
    const auto sparse = std::ranges::lower_bound(sparse_at_, static_cast<double>(element));
    const bool replaced = sparse != sparse_at_.end() && *sparse == static_cast<double>(element);
    glm::dvec4 numbers(0);
    for (int component = 0; component < std::min(4, width()); ++component) {
        const double number = replaced ? sparse_values_.at(sparse - sparse_at_.begin(), first + component)
                                       : values_.at(element, first + component);
        if (std::isnan(number) || std::abs(number) > max_number) {
            throw Error("{} has {:g} in element {}; it must be from {:g} to {:g}", path_, number, element, -max_number,
                        max_number);
        }
        numbers[component] = number;
    }
    return numbers;
}

std::size_t Accessor::index_at(std::size_t element, std::size_t limit, int component) const {
    const double index = at(element)[component];
    if (index < 0 || index >= static_cast<double>(limit) || index != std::floor(index)) {
        throw Error("{} has the index {} in element {}; it must be a whole number under {}", path_, index, element,
                    limit);
    }
    return static_cast<std::size_t>(index);
}

const Accessor& Accessors::get(const Json& reference, int least, int most) {
    const std::size_t index = file_.index("accessors", reference);
    const auto [entry, added] = checked_.try_emplace(index, file_, file_.list("accessors")[index]);
    const Accessor& accessor = entry->second;
    sparse_elements_ += added ? accessor.sparse_count() : 0;
    if (sparse_elements_ > max_elements) {
        throw Error("its sparse accessors have more than {} elements in all, which is the limit", max_elements);
    }
    if (accessor.width() < least || accessor.width() > most) {
        reference.refuse(fmt::format("an accessor of {} numbers an element, not {}", least, accessor.width()));
    }
    return accessor;
}

const Accessor* Accessors::find(const Json& object, std::string_view key, int least, int most) {
    const std::optional<Json> reference = object.find(key);
    return reference ? &get(*reference, least, most) : nullptr;
}

}  // namespace farshore
