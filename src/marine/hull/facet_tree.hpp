#pragma once

#include <limits>
#include <span>
#include <vector>

#include "farshore/core/function_ref.hpp"
#include "farshore/marine/solid.hpp"

namespace farshore {

inline bool overlap(const Bounds& first, const Bounds& second, double margin) {
    return glm::all(glm::lessThanEqual(glm::max(first.low, second.low), glm::min(first.high, second.high) + margin));
}

/// A tree of boxes over facets, which must outlive it. It throws `Error` rather than work on for minutes.
class FacetTree {
public:
    explicit FacetTree(std::span<const Facet> facets);

    /// Later searches pass over the facets from `begin` up to `end`.
    void ignore(int begin, int end) { ignored_ = {begin, end - 1}; }

    /// Gives the index of each facet whose bounds come within `margin` of the box.
    void for_each_near(const Bounds& box, double margin, FunctionRef<void(int)> visit);
    /// Gives the index of each facet that the ray crosses, and 1 if it leaves through it or -1 if it enters.
    void for_each_crossing(const Ray& ray, FunctionRef<void(int, int)> visit);
    bool blocks(const Ray& ray);
    /// Counts work against the limit.
    void spend(std::size_t tests);

private:
    struct Node {
        Bounds bounds;
        int begin = 0;  ///< In `order_`.
        int end = 0;
        int children = 0;                                    ///< The first of two; 0 for a leaf.
        IVec2 indices{std::numeric_limits<int>::max(), -1};  ///< The least and the greatest of its facets'.
    };

    /// Stops when `visit` returns true.
    template <class Reaches, class Visit>
    void walk(const Reaches& reaches, const Visit& visit);

    std::span<const Facet> facets_;
    std::vector<int> order_;
    std::vector<Node> nodes_;
    IVec2 ignored_{0, -1};
    std::size_t tests_ = 0;
};

}  // namespace farshore
