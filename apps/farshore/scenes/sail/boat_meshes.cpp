#include "scenes/sail/boat_meshes.hpp"

#include <algorithm>
#include <cmath>

#include "farshore/core/random.hpp"
#include "farshore/core/shapes.hpp"

namespace farshore {
namespace {

constexpr Vec3 white{0.80F, 0.80F, 0.77F};
constexpr Vec3 navy{0.012F, 0.035F, 0.11F};
constexpr Vec3 varnish{0.22F, 0.085F, 0.025F};
constexpr Vec3 glass{0.008F, 0.012F, 0.016F};
constexpr Vec3 antifouling{0.20F, 0.03F, 0.02F};
constexpr Vec3 steel{0.62F};
constexpr std::array sides{-1.0F, 1.0F};
// Stations, from the stem.
constexpr Range cabin{0.25F, 0.68F};
constexpr Range cockpit{cabin.high, 0.94F};

void add(MeshData& whole, MeshData part, Vec3 color, const Pose& pose = {}) {
    for (Vertex& vertex : part.vertices) {
        vertex.color = color;
    }
    whole.append(part, pose);
}

void add_tube(MeshData& whole, std::span<const Vec3> points, float radius, Vec3 color) {
    for (std::size_t index = 1; index < points.size(); ++index) {
        add(whole, rod_mesh(points[index - 1], points[index], radius, 6), color);
    }
}

float along(Range range, float share) {
    return std::lerp(range.low, range.high, share);
}

BoatPart part(MeshData mesh, Material material) {
    material.color = Vec3(1);
    material.faces = Faces::both;
    return {make_mesh(std::move(mesh)), make_material(std::move(material))};
}

/// From the sheer at the top to the waterline half-way down.
TextureHandle topside_paint() {
    constexpr int rows = 256;
    Image image{1, rows, std::vector(rows, Pixel(232, 232, 226, 255))};
    const auto stripe = [&](int first, int end, Pixel color) {
        std::fill(image.pixels.begin() + first, image.pixels.begin() + end, color);
    };
    stripe(26, 40, {22, 50, 104, 255});
    stripe(44, 46, {206, 150, 50, 255});
    stripe(108, 117, {22, 50, 104, 255});
    stripe(121, rows, {128, 44, 36, 255});
    return make_texture(std::move(image));
}

/// Eight planks, with black caulking.
TextureHandle teak() {
    Image image{128, 16};
    for (int index = 0; index < image.width * image.height; ++index) {
        const int column = index % image.width;
        const float shade =
            0.84F + 0.16F * Random(hash(column / 16, (index / image.width + column / 16 * 5) / 8 % 2)).uniform() +
            0.06F * Random(hash(column)).uniform();
        image.pixels.emplace_back(column % 16 < 2 ? Vec3(58, 48, 40) : Vec3(186, 148, 104) * shade, 255);
    }
    return make_texture(std::move(image));
}

MeshData fin_mesh(const Fin& fin) {
    const FoilShape& shape = fin.shape;
    const Vec3 across = glm::cross(shape.span_axis, shape.chord_axis);
    return surface_mesh({12, 8}, [&](Vec2 uv) {
        // It starts within the hull, and closes at the tip.
        const float share = std::min(-0.15F + 1.25F * uv.y, 1.0F);
        const float chord = std::lerp(fin.root_chord(), fin.tip_chord(), share);
        const float aft = 0.5F + 0.5F * std::cos(2 * pi * uv.x);
        const float half_thickness = uv.y == 1 ? 0 : 1.3F * fin.thickness * std::sqrt(aft) * (1 - aft);
        return shape.along_span(share) +
               chord * (shape.chord_axis * (0.25F - aft) + across * std::copysign(half_thickness, uv.x - 0.5F));
    });
}

/// What stands on a lofted hull. Its measures go with the boat's length.
class Deck {
public:
    explicit Deck(const LoftedHull& hull) : hull_(hull), unit_(hull.lines().length / 8.5F) {}

    MeshData planking() const {
        MeshData mesh;
        const auto lay = [&](Range stations, int cells, auto across) {
            mesh.append(surface_mesh({4, cells}, [&](Vec2 uv) {
                const float station = along(stations, uv.y);
                return at(station, across(station, uv.x));
            }));
        };
        const auto whole = [&](float station, float share) { return sheer(station).x * (2 * share - 1); };
        lay({0, cockpit.low}, 24, whole);
        lay({cockpit.high, 1}, 4, whole);
        for (const float side : sides) {
            lay(cockpit, 14,
                [&](float station, float share) { return side * std::lerp(well(station), sheer(station).x, share); });
            mesh.append(surface_mesh(
                {1, 8}, [&](Vec2 uv) { return well_point(along(cockpit, uv.y), side, 3 + std::lround(uv.x)); }));
            mesh.append(surface_mesh(
                {1, 8}, [&](Vec2 uv) { return well_point(along(cockpit, uv.y), side, 5 + std::lround(uv.x)); }));
        }
        for (Vertex& vertex : mesh.vertices) {
            vertex.uv = {vertex.position.x / 0.5F, vertex.position.z / 5};
        }
        return mesh;
    }

    void add_mouldings(MeshData& mesh) const {
        add(mesh, surface_mesh({24, 16}, [&](Vec2 uv) { return roof(uv.y * uv.y, uv.x); }), white);
        add(mesh,
            surface_mesh({24, 1},
                         [&](Vec2 uv) {
                             const Vec3 edge = roof(1, uv.x);
                             return Vec3(edge.x, uv.y == 0 ? edge.y : well_point(cockpit.low, 0, 6).y, edge.z);
                         }),
            white);
        const Vec3 door = roof(1, 0.5F);
        add(mesh, box_mesh(Vec3(0.56F, 0.62F, 0.04F) * unit_), varnish, {door - up * 0.31F * unit_});
        add(mesh, box_mesh(Vec3(0.66F, 0.07F, 0.85F) * unit_), varnish, {door + Vec3(0, 0.01F, -0.41F) * unit_});
        add(mesh, box_mesh(Vec3(0.5F, 0.07F, 0.5F) * unit_), glass, {at(0.19F, 0)});
        for (const float side : sides) {
            for (const Range window : {Range{0.36F, 0.56F}, Range{0.62F, 0.9F}}) {
                add(mesh,
                    surface_mesh({2, 12},
                                 [&](Vec2 uv) {
                                     const float height =
                                         std::sqrt(std::sin(pi * (0.02F + 0.96F * uv.y))) * (uv.x - 0.5F);
                                     return roof(along(window, uv.y), 0.5F + side * (0.415F + 0.08F * height)) +
                                            Vec3(side * 0.006F, 0.002F, 0);
                                 }),
                    glass);
            }
            for (const int strip : {0, 1, 2, 4}) {
                add(mesh,
                    surface_mesh(
                        {1, 8},
                        [&](Vec2 uv) { return well_point(along(cockpit, uv.y), side, strip + std::lround(uv.x)); }),
                    strip == 1 ? varnish : white);
            }
            // The toe rail.
            add(mesh,
                surface_mesh({3, 36},
                             [&](Vec2 uv) {
                                 const Vec3 edge = sheer(uv.y);
                                 const Vec2 section =
                                     0.045F * unit_ *
                                     Vec2(std::cos(pi * uv.x) * 0.6F - 0.4F, std::sin(pi * uv.x) * 1.2F);
                                 return Vec3(side * std::max(edge.x + section.x, 0.0F), edge.y + section.y, edge.z);
                             }),
                varnish);
        }
        add(mesh,
            surface_mesh({1, 1},
                         [&](Vec2 uv) {
                             const Vec3 top = well_point(cockpit.high, 2 * uv.x - 1, 2);
                             return Vec3(top.x, uv.y == 0 ? top.y : well_point(cockpit.high, 0, 6).y, top.z);
                         }),
            white);
    }

    void add_fittings(MeshData& mesh) const {
        constexpr std::array stations{0.02F, 0.12F, 0.3F, 0.48F, 0.66F, 0.84F, 0.985F};
        const auto rail = [&](float station, float side, float height) {
            return at(station, side * std::max(sheer(station).x - 0.07F, 0.06F)) + up * height * std::min(unit_, 1.0F);
        };
        for (const float side : sides) {
            for (std::size_t post = 0; post < stations.size(); ++post) {
                add_tube(mesh, std::array{rail(stations[post], side, 0), rail(stations[post], side, 0.58F)}, 0.013F,
                         steel);
                const bool solid = post == 0 || post + 2 == stations.size();
                for (const float height : {0.3F, 0.58F}) {
                    const Vec3 next = post + 1 < stations.size() ? rail(stations[post + 1], side, height)
                                                                 : rail(stations[post], 0.35F * side, height);
                    add_tube(mesh, std::array{rail(stations[post], side, height), next},
                             solid || post + 1 == stations.size() ? 0.013F : 0.005F, steel);
                }
            }
            add_tube(mesh,
                     std::array{rail(stations.back(), 0.35F * side, 0), rail(stations.back(), 0.35F * side, 0.58F)},
                     0.013F, steel);
            add_tube(mesh, std::array{rail(stations[0], side, 0.58F), rail(0, 0, 0.6F) - Vec3(0, 0, 0.15F)}, 0.013F,
                     steel);
            const Vec3 winch = at(0.76F, side * (well(0.76F) + 0.2F * unit_));
            add(mesh, cylinder_mesh(0.06F * unit_, 0.3F * unit_, 12), steel, {winch});
            add(mesh, cylinder_mesh(0.08F * unit_, 0.025F, 12), steel, {winch + up * 0.15F * unit_});
        }
    }

private:
    Vec3 sheer(float station) const { return hull_.point(station, 1); }

    /// The cambered deck, `x` from the centreline.
    Vec3 at(float station, float x) const {
        const Vec3 edge = sheer(station);
        return {x, edge.y + 0.05F * (edge.x * edge.x - x * x) / (0.5F * hull_.lines().beam), edge.z};
    }

    /// The cockpit's half-breadth.
    float well(float station) const { return 0.62F * sheer(station).x; }

    /// Corners of the cockpit's section: over the coaming, along the seat, and across the floor.
    Vec3 well_point(float station, float side, long corner) const {
        constexpr std::array<Vec2, 7> section{{{1.1F, -0.02F},
                                               {1.07F, 0.16F},
                                               {1, 0.16F},
                                               {0.98F, -0.16F},
                                               {0.48F, -0.16F},
                                               {0.44F, -0.55F},
                                               {0, -0.55F}}};
        const Vec2 point = section.at(corner);
        return at(station, side * well(station)) * Vec3(point.x, 1, 1) + up * point.y * hull_.lines().freeboard;
    }

    /// The cabin top, from its rounded front and from port to starboard.
    Vec3 roof(float aft, float across) const {
        const float station = along(cabin, aft);
        const float nose = std::sqrt(1 - std::pow(1 - std::min(aft * 4, 1.0F), 2.0F));
        const Vec2 round(-std::cos(pi * across), std::max(std::sin(pi * across), 0.0F));
        const float half = 0.66F * sheer(station).x * std::sqrt(nose);
        const float rise = std::tanh(2.6F * round.y) * (0.85F + 0.15F * round.y);
        return at(station, half * std::tanh(1.6F * round.x) * (1 - 0.1F * rise) / std::tanh(1.6F)) +
               up * (unit_ * (0.26F + 0.16F * aft) * nose * rise - 0.005F);
    }

    const LoftedHull& hull_;
    float unit_;
};

MeshData topsides(const BoatDesign& design) {
    MeshData mesh;
    if (const auto& hull = design.lofted_hull()) {
        for (const float side : sides) {
            MeshData half = surface_mesh({36, 16}, [&](Vec2 uv) { return hull->point(uv.x, side * (1 - uv.y)); });
            for (Vertex& vertex : half.vertices) {
                // The boot top stays level, and the cove line follows the sheer.
                const float y = vertex.position.y;
                const float rise = hull->point(vertex.uv.x, 1).y - design.freeboard();
                vertex.uv.y =
                    (y - rise * glm::smoothstep(0.2F * design.freeboard(), 0.7F * design.freeboard() + rise, y));
            }
            mesh.append(half);
        }
        MeshData transom = surface_mesh({2, 16}, [&](Vec2 uv) {
            const Vec3 edge = hull->point(1, 1 - uv.y);
            return edge * Vec3(2 * uv.x - 1, 1, 1) +
                   up * (uv == Vec2(0.5F, 0) ? 0.1F * edge.x * edge.x / hull->lines().beam : 0);
        });
        for (Vertex& vertex : transom.vertices) {
            vertex.uv.y = vertex.position.y;
        }
        mesh.append(transom);
    } else {
        mesh = design.hull_mesh();
        mesh.compute_normals();
        for (Vertex& vertex : mesh.vertices) {
            vertex.uv.y = vertex.position.y;
        }
    }
    for (Vertex& vertex : mesh.vertices) {
        vertex.uv = {0, std::clamp(0.5F - 0.47F * vertex.uv.y / design.freeboard(), 0.02F, 0.98F)};
    }
    return mesh;
}

MeshData standing_rig(const BoatDesign& design) {
    constexpr float wire = 0.007F;
    const Rig& rig = design.rig();
    const BoatSettings& boat = design.settings();
    MeshData mesh;
    add(mesh, rod_mesh(rig.mast_foot, rig.masthead, rig.mast_diameter / 2, 14), Vec3(0.75F));
    add_tube(mesh, std::array{rig.stem_head, rig.hounds}, 2 * wire, steel);
    add_tube(mesh, std::array{rig.masthead, Vec3(0, design.freeboard(), 0.45F * boat.length)}, wire, steel);
    const Vec3 root = glm::mix(rig.mast_foot, rig.hounds, 0.55F);
    for (const float side : sides) {
        const Vec3 plate(side * 0.4F * boat.beam, design.freeboard(), rig.mast_foot.z + 0.04F * boat.length);
        const Vec3 tip = root + Vec3(side * 0.27F * boat.beam, 0.05F, 0.03F * boat.length);
        add_tube(mesh, std::array{root, plate, tip, rig.hounds}, wire, steel);
        add_tube(mesh, std::array{root, tip}, 0.02F, Vec3(0.75F));
    }
    return mesh;
}

}  // namespace

Vec3 sheer_point(const BoatDesign& design, float station) {
    if (const auto& hull = design.lofted_hull()) {
        return hull->point(station, 1);
    }
    const BoatSettings& boat = design.settings();
    return {0.5F * boat.beam * std::sin(2.4F * station), design.freeboard(), (station - 0.5F) * boat.length};
}

BoatMeshes::BoatMeshes(const BoatDesign& design) {
    const Material paint{.roughness = 0.25F};
    const Material metal{.roughness = 0.38F, .metallic = 0.7F};
    hull.push_back(part(topsides(design), {.roughness = 0.16F, .color_map = topside_paint()}));
    MeshData mouldings;
    add(mouldings, fin_mesh(design.keel()), antifouling);
    MeshData spars = standing_rig(design);
    if (design.lofted_hull()) {
        const Deck deck(*design.lofted_hull());
        hull.push_back(part(deck.planking(), {.roughness = 0.7F, .color_map = teak()}));
        deck.add_mouldings(mouldings);
        deck.add_fittings(spars);
    }
    hull.push_back(part(std::move(mouldings), paint));
    rig = part(std::move(spars), metal);

    MeshData spar;
    add(spar, rod_mesh(Vec3(0), {0, 0, 1.03F * design.rig().boom_length}, 0.42F * design.rig().mast_diameter, 12),
        navy);
    boom = part(std::move(spar), paint);

    MeshData blade;
    add(blade, fin_mesh(design.rudder()), antifouling);
    const Vec3 stock = design.rudder().shape.along_span(0);
    const Vec3 head(0, 1.15F * design.freeboard(), stock.z);
    add_tube(blade,
             std::array{stock, head, head + Vec3(0, 0.018F, -0.06F) * design.settings().length,
                        head + Vec3(0, 0.022F, -0.14F) * design.settings().length},
             0.024F, varnish);
    rudder = part(std::move(blade), paint);

    MeshData rope;
    add(rope, rod_mesh(Vec3(0), up, 0.011F, 5), Vec3(0.7F, 0.66F, 0.55F));
    line = part(std::move(rope), {.roughness = 0.9F});
}

}  // namespace farshore
