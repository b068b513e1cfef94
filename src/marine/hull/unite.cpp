// Each facet is cut by the planes of those that cross it, so that every piece is all inside or all outside the other
// shells. Only integrals are taken over the result, so pieces need not share their corners.
#include <algorithm>
#include <numeric>
#include <optional>

#include "hull/facet_tree.hpp"
#include "hull/mending.hpp"
#include "hull/polygon.hpp"

namespace farshore {
namespace {

struct Plane {
    explicit Plane(const Facet& facet) : point(facet.corners[0]), normal(glm::normalize(facet.area())) {}

    double height(const DVec3& other) const { return glm::dot(other - point, normal); }
    /// The least and the greatest.
    DVec2 heights(std::span<const DVec3> corners) const {
        DVec2 range(infinity, -infinity);
        for (const DVec3& corner : corners) {
            range = {std::min(range.x, height(corner)), std::max(range.y, height(corner))};
        }
        return range;
    }

    DVec3 point;
    DVec3 normal;
};

class Union {
public:
    Union(std::vector<Facet> facets, std::vector<int> shell_of, double tolerance)
        : facets_(std::move(facets)), shell_of_(std::move(shell_of)), tree_(facets_), tolerance_(tolerance) {}

    std::vector<Facet> surface(MeshRepairs& repairs) {
        std::vector<Facet> kept;
        kept.reserve(facets_.size());
        for (int begin = 0; begin < std::ssize(facets_);) {
            const auto end =
                static_cast<int>(std::ranges::upper_bound(shell_of_, shell_of_[begin]) - shell_of_.begin());
            tree_.ignore(begin, end);
            clear_.reset();
            for (; begin < end; ++begin) {
                const Facet& facet = facets_[begin];
                if (!loses_pieces(begin)) {
                    kept.push_back(facet);
                    continue;
                }
                repairs.buried += facet.cap ? 0 : 1;
                for (const Polygon& piece : pieces_) {
                    for_each_facet(piece, [&](const Facet& part) { kept.push_back({part.corners, facet.cap}); });
                }
            }
        }
        return kept;
    }

private:
    /// A facet that no other shell comes near.
    struct Clear {
        int index;
        bool buried;
    };

    /// If it does, `pieces_` has those that are left.
    bool loses_pieces(int index) {
        const Facet& facet = facets_[index];
        const double margin = 3 * tolerance_;
        bool touched = false;
        pieces_.clear();
        tree_.for_each_near(bounds_of(facet.corners), margin, [&](int other) {
            const DVec2 range = Plane(facet).heights(facets_[other].corners);
            if (range.x <= margin && range.y >= -margin && !std::exchange(touched, true)) {
                pieces_.emplace_back(facet.corners.begin(), facet.corners.end());
            }
            if (range.x <= tolerance_ && range.y >= -tolerance_) {
                cut_by(facets_[other]);
            }
        });
        if (touched) {
            return std::erase_if(pieces_, [&](const Polygon& piece) { return buried(piece, index); }) > 0;
        }
        // Clear facets that meet are on the same side of every other shell, and a shell lists neighbours together.
        const bool meets =
            clear_ && std::ranges::find_first_of(facet.corners, facets_[clear_->index].corners) != facet.corners.end();
        clear_ = {index, meets ? clear_->buried : buried(facet.corners, index)};
        return clear_->buried;
    }

    void cut_by(const Facet& knife) {
        const Plane plane(knife);
        const Bounds reach = bounds_of(knife.corners);
        tree_.spend(pieces_.size());
        for (std::size_t index = pieces_.size(); index-- > 0;) {
            const DVec2 range = plane.heights(pieces_[index]);
            if (range.x < -tolerance_ && range.y > tolerance_ &&
                overlap(bounds_of(pieces_[index]), reach, tolerance_)) {
                tree_.spend(100);
                const Polygon whole = pieces_[index];
                clip(whole, [&](const DVec3& point) { return plane.height(point); }, pieces_[index]);
                clip(whole, [&](const DVec3& point) { return -plane.height(point); }, pieces_.emplace_back());
            }
        }
    }

    /// Whether a point is in one of the other shells before `end`.
    bool inside(const DVec3& point, int end) {
        constexpr DVec3 askew{0.2672612419, 0.8728715609, 0.4082482905};
        int winding = 0;
        tree_.for_each_crossing({point, askew},
                                [&](int facet, int sign) { winding += shell_of_[facet] < end ? sign : 0; });
        return winding > 0;
    }

    /// Where two shells have skin in the same place, the earlier one keeps it.
    bool buried(std::span<const DVec3> piece, int index) {
        DVec3 middle(0);
        for (const DVec3& corner : piece) {
            middle += corner / static_cast<double>(piece.size());
        }
        const DVec3 step = Plane(facets_[index]).normal * (2 * tolerance_);
        const int own = shell_of_[index];
        return inside(middle + step, shell_of_.back() + 1) || (own > 0 && inside(middle - step, own));
    }

    std::vector<Facet> facets_;
    std::vector<int> shell_of_;
    FacetTree tree_;
    double tolerance_;
    std::vector<Polygon> pieces_;
    std::optional<Clear> clear_;  ///< The latest in this shell.
};

}  // namespace

std::vector<Facet> unite(const std::vector<Shell>& shells, double tolerance, MeshRepairs& repairs) {
    std::vector<Facet> facets;
    std::vector<int> shell_of;
    facets.reserve(std::transform_reduce(shells.begin(), shells.end(), std::size_t{0}, std::plus(), std::ranges::size));
    for (int shell = 0; shell < std::ssize(shells); ++shell) {
        std::ranges::copy_if(shells[shell], std::back_inserter(facets),
                             [](const Facet& facet) { return glm::length(facet.area()) > 0; });
        shell_of.resize(facets.size(), shell);
    }
    if (shells.size() <= 1) {
        return facets;
    }
    return Union(std::move(facets), std::move(shell_of), tolerance).surface(repairs);
}

}  // namespace farshore
