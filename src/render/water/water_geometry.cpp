#include "water/water_geometry.hpp"

#include <algorithm>
#include <cmath>
#include <glm/ext/matrix_transform.hpp>

#include "common/grid_indices.hpp"
#include "shaders.hpp"

namespace farshore {
namespace {

// As in mesh.wgsl and draw.wgsl.
constexpr int max_cells = 16;
constexpr int tiles_across = 64;
constexpr int max_chunks = tiles_across * tiles_across;
static_assert(HullInterior::grid == IVec2(48, 24));

constexpr WGPUTextureFormat grid_format = WGPUTextureFormat_RG32Uint;

struct alignas(16) MeshUniforms {
    Mat4 clip_from_offset;
    std::array<Vec4, 2> centres;
    float spacing;
    float finest_range;
    float morph_start;
    std::uint32_t chunk_count;
    int tile_side;
};

struct alignas(16) HullUniforms {
    struct Hull {
        Mat4 nodes_from_offset;
        Vec3 centre;
        float radius;
    };

    std::array<Hull, 16> hulls;
    std::uint32_t count;
};

HullUniforms::Hull place(const DryHull& hull, const DVec3& camera) {
    const Bounds& bounds = hull.interior->bounds;
    const Vec3 offset(hull.pose.position - camera);
    const Mat4 local_from_offset = glm::translate(glm::mat4_cast(glm::conjugate(hull.pose.rotation)), -offset);
    const Vec2 nodes_a_metre = Vec2(HullInterior::grid - 1) / Vec2(bounds.size().z, bounds.size().y);
    const Mat4 nodes_from_local({0, 0, 1, 0}, {0, nodes_a_metre.y, 0, 0}, {nodes_a_metre.x, 0, 0, 0},
                                {-Vec2(bounds.low.z, bounds.low.y) * nodes_a_metre, 0, 1});
    return {nodes_from_local * local_from_offset, offset + hull.pose.rotation * Vec3(bounds.centre()),
            glm::length(Vec3(bounds.size())) / 2};
}

}  // namespace

WaterGeometry::WaterGeometry(gpu::Device& device)
    : vertex_program_(load_shader(device, "water/vertices.wgsl")),
      draw_program_(load_shader(device, "water/draw.wgsl")),
      displace_(device, vertex_program_),
      draw_(device, draw_program_, {.colors = {grid_format, motion_format}, .depth = depth_format, .cull_back = false}),
      indices_(device, WGPUBufferUsage_Index),
      chunk_buffer_(device, WGPUBufferUsage_Storage, max_chunks * sizeof(ShaderChunk)),
      hull_sides_buffer_(device, WGPUBufferUsage_Storage) {
    lod_.chunks.reserve(max_chunks);
    chunks_.reserve(max_chunks);
}

void WaterGeometry::choose_chunks(Frame& frame, const ShaderSea& sea) {
    const DrawList& scene = frame.scene;
    const double spacing = scene.water->look.spacing * by_quality(frame.quality, 2, 1, 1);
    if (const int cells = by_quality(frame.quality, 4, max_cells, max_cells); std::exchange(cells_, cells) != cells) {
        indices_.write<std::uint16_t>(frame.device, grid_indices(cells));
    }
    const double view_distance = scene.environment.sky.value_or(Sky{}).view_distance;
    compute_water_lod(
        {spacing, by_quality(frame.quality, 6, 4, 6), std::min(view_distance, spacing * (1 << 22)), cells_},
        {scene.view.pose.position, scene.water->follow, frame.camera.frustum, sea.wave_reach()}, lod_);
    chunks_.clear();
    for (const auto& [corner, level] : std::span(lod_.chunks).first(std::min<int>(lod_.chunks.size(), max_chunks))) {
        chunks_.push_back({corner - sea.origin(), std::ldexp(static_cast<float>(spacing), level),
                           std::ldexp(static_cast<float>(lod_.finest_range), level)});
    }
    chunk_buffer_.write<ShaderChunk>(frame.device, chunks_);

    const DVec3 origin(sea.origin().x, 0, sea.origin().y);
    const MeshUniforms uniforms{frame.camera.clip_from_offset,
                                {Vec4(lod_.centres[0] - origin, 0), Vec4(lod_.centres[1] - origin, 0)},
                                static_cast<float>(spacing),
                                static_cast<float>(lod_.finest_range),
                                static_cast<float>(lod_.morph_start),
                                static_cast<std::uint32_t>(chunks_.size()),
                                cells_ + 1};
    frame.commands.share({"mesh", frame.commands.uniform(uniforms)});
    frame.commands.share({"chunks", chunk_buffer_});
}

gpu::Resource WaterGeometry::choose_hulls(Frame& frame) {
    const DVec3 camera = frame.scene.view.pose.position;
    hulls_.clear();
    for (const DryHull& hull : frame.scene.dry_hulls) {
        hulls_.push_back(&hull);
    }
    HullUniforms uniforms{};
    uniforms.count = static_cast<std::uint32_t>(std::min(hulls_.size(), uniforms.hulls.size()));
    std::ranges::partial_sort(hulls_, hulls_.begin() + uniforms.count, {},
                              [&](const DryHull* hull) { return glm::distance(hull->pose.position, camera); });
    constexpr std::size_t nodes = std::tuple_size_v<decltype(HullInterior::sides)>;
    bool changed = hull_sides_.size() < uniforms.count * nodes;
    hull_sides_.resize(std::max(hull_sides_.size(), uniforms.count * nodes));
    for (std::uint32_t index = 0; index < uniforms.count; ++index) {
        uniforms.hulls[index] = place(*hulls_[index], camera);
        const auto& sides = hulls_[index]->interior->sides;
        if (!std::ranges::equal(sides, std::span(hull_sides_).subspan(index * nodes, nodes))) {
            std::ranges::copy(sides, &hull_sides_[index * nodes]);
            changed = true;
        }
    }
    if (changed) {
        hull_sides_buffer_.write<Vec2>(frame.device, hull_sides_);
    }
    return frame.commands.uniform(uniforms);
}

GraphTexture WaterGeometry::add_passes(RenderGraph& graph, Frame& frame, const ShaderSea& sea,
                                       const PatchMaps::Textures& maps) {
    choose_chunks(frame, sea);
    const auto count = static_cast<int>(chunks_.size());

    PassBuilder displace = graph.add_pass("Water vertices");
    displace.read(maps.shift, "shift_maps");
    displace.read(maps.previous_shift, "previous_shift_maps");
    frame.water_vertices = displace.write(
        graph.create("Water vertices", {IVec2(tiles_across * (max_cells + 1)), WGPUTextureFormat_RGBA32Uint}),
        "result");
    displace.execute([this, count](PassContext& context) {
        context.commands.dispatch(displace_,
                                  IVec2(tiles_across, (count + tiles_across - 1) / tiles_across) * (cells_ + 1));
    });

    PassBuilder draw = graph.add_pass("Water mesh");
    draw.read(frame.water_vertices, "vertex_map");
    const GraphTexture grid = draw.write(graph.create("Water grid", {frame.size, grid_format, gpu::drawn}));
    frame.motion = draw.write(frame.motion);
    frame.depth = draw.write(frame.depth);
    draw.execute([this, count, grid, motion = frame.motion, depth = frame.depth,
                  hulls = choose_hulls(frame)](PassContext& context) {
        gpu::Drawing drawing = context.commands.begin_drawing(
            {{context.attachment(grid), context.attachment(motion)}, context.attachment(depth)});
        drawing.use(draw_, {{"dry", hulls}, {"hull_sides", hull_sides_buffer_}});
        drawing.set_indices(indices_, WGPUIndexFormat_Uint16);
        drawing.draw_indexed({static_cast<std::uint32_t>(6 * cells_ * cells_), static_cast<std::uint32_t>(count)});
    });
    return grid;
}

}  // namespace farshore
