#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <functional>
#include <numeric>
#include <vector>

namespace farshore {

/// Sorts by `<`, in about linear time when few items share a `lead`: an int that never falls along that order.
template <class Item, class Lead>
void bucket_sort(std::vector<Item>& items, const Lead& lead) {
    if (items.empty()) {
        return;
    }
    const auto [least, most] = std::ranges::minmax(items, {}, lead);
    const int first = std::invoke(lead, least);
    const auto range = static_cast<std::uint32_t>(std::invoke(lead, most) - first);
    const auto shift = std::bit_width(range / items.size());
    const auto bucket = [&](const Item& item) {
        return static_cast<std::uint32_t>(std::invoke(lead, item) - first) >> shift;
    };

    std::vector<std::uint32_t> places((range >> shift) + 1);
    for (const Item& item : items) {
        ++places[bucket(item)];
    }
    std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
    std::vector<Item> sorted(items.size());
    for (const Item& item : items) {
        sorted[places[bucket(item)]++] = item;
    }
    for (std::uint32_t begin = 0; const std::uint32_t end : places) {
        std::sort(sorted.begin() + begin, sorted.begin() + end);
        begin = end;
    }
    items = std::move(sorted);
}

}  // namespace farshore
