// Particles are projected and sorted into tiles here, and blended in one compute pass. So an explosion that fills the
// screen costs no overdraw, and a spark that is thinner than a pixel neither breaks up nor flickers.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

#include "common/overlay.hpp"
#include "lighting/light_inputs.hpp"
#include "preset.hpp"
#include "shaders.hpp"

namespace farshore {
namespace {

constexpr int tile_side = 32;  // Keep in step with particles.wgsl.
constexpr float nearest_depth = 0.2F;
constexpr std::size_t usual_sprites = 4096;
constexpr std::size_t usual_entries = 1U << 18U;
/// Past this many pairs of a tile and a sprite, the farthest sprites are left out.
constexpr std::size_t max_entries = 1U << 22U;

/// A particle on the screen, in pixels. A pair is for its head and its tail.
struct Sprite {
    Vec2 head;
    Vec2 tail;
    Vec2 radii;
    Vec2 inverse_depths;
    Vec3 light;
    float opacity;
    ParticleShape shape;
    float age;
    float variety;
    float thickness;

    float reach() const { return std::max({radii.x, radii.y, 1.5F}); }
};

std::optional<Sprite> project(const ParticleDraw& particle, const Mat4& clip_from_offset, const Frame& frame,
                              float focal_pixels) {
    Vec4 head = clip_from_offset * Vec4(particle.position - frame.scene.view.pose.position, 1);
    Vec4 tail = head + clip_from_offset * Vec4(particle.tail, 0);
    const float farthest = std::max(head.w, tail.w);
    if (const bool is_ahead = farthest > nearest_depth && particle.radius > 0; !is_ahead) {
        return std::nullopt;
    }
    if (const float cut = std::min(std::max(nearest_depth, particle.radius), farthest); head.w != tail.w) {
        const Vec4 crossing = glm::mix(head, tail, (cut - head.w) / (tail.w - head.w));
        head = head.w < cut ? crossing : head;
        tail = tail.w < cut ? crossing : tail;
    }
    const auto pixel = [&](Vec4 clip) { return (Vec2(clip.x, -clip.y) / clip.w + 1.0F) * 0.5F * Vec2(frame.size); };
    // What the camera flies into thins away, rather than vanishing at once.
    const float presence = glm::smoothstep(0.3F, 1.5F, farthest / particle.radius);
    const Vec2 inverse_depths(1 / head.w, 1 / tail.w);
    const Sprite sprite{pixel(head),
                        pixel(tail),
                        inverse_depths * (particle.radius * focal_pixels),
                        inverse_depths,
                        particle.light * presence,
                        particle.opacity * presence,
                        particle.shape,
                        particle.age,
                        particle.variety,
                        particle.radius};
    const bool on_screen =
        glm::all(glm::greaterThan(glm::max(sprite.head, sprite.tail) + sprite.reach(), Vec2(0))) &&
        glm::all(glm::lessThan(glm::min(sprite.head, sprite.tail) - sprite.reach(), Vec2(frame.size)));
    const bool drawable = presence > 0 && std::isfinite(glm::length(sprite.head - sprite.tail) + sprite.reach());
    return on_screen && drawable ? std::optional(sprite) : std::nullopt;
}

class ParticlesFeature final : public RenderFeature {
public:
    explicit ParticlesFeature(gpu::Device& device)
        : program_(load_shader(device, "particles/particles.wgsl")),
          pipeline_(device, program_),
          sprite_buffer_(device, WGPUBufferUsage_Storage, usual_sprites * sizeof(Sprite)),
          tile_buffer_(device, WGPUBufferUsage_Storage, usual_entries * sizeof(std::uint32_t)) {
        sprites_.reserve(usual_sprites);
        runs_.reserve(usual_entries / 4);
        tiles_.reserve(usual_entries);
    }

    std::string_view name() const override { return "Particles"; }

    void add_passes(RenderGraph& graph, Frame& frame) override {
        if (!frame.hdr || frame.scene.particles.empty()) {
            return;
        }
        project_all(frame);
        sort_into_tiles((frame.size + tile_side - 1) / tile_side);
        sprite_buffer_.write<Sprite>(frame.device, sprites_);
        tile_buffer_.write<std::uint32_t>(frame.device, tiles_);
        PassBuilder pass = add_overlay_pass(graph, frame, "Particles", "With particles");
        read_light_inputs(pass, frame);
        pass.execute([this, size = frame.size](PassContext& context) {
            context.commands.dispatch(pipeline_, size, {{"sprites", sprite_buffer_}, {"tiles", tile_buffer_}});
        });
    }

private:
    /// The tiles of one row that a sprite touches.
    struct Run {
        std::uint32_t sprite;
        int first;
        int last;
    };

    void project_all(const Frame& frame) {
        const View& view = frame.scene.view;
        const Mat4 clip_from_offset =
            view.clip_from_offset(static_cast<float>(frame.output_size.x) / frame.output_size.y);
        const float focal_pixels = 0.5F * frame.size.y / std::tan(view.field_of_view / 2);
        sprites_.clear();
        for (const ParticleDraw& particle : frame.scene.particles) {
            if (const auto sprite = project(particle, clip_from_offset, frame, focal_pixels)) {
                sprites_.push_back(*sprite);
            }
        }
        std::ranges::sort(sprites_, std::greater(), [](const Sprite& sprite) { return sprite.inverse_depths.x; });
    }

    /// Returns how many tiles the runs cover.
    std::size_t add_runs(std::uint32_t index, IVec2 grid) {
        const Vec2 head = sprites_[index].head / float{tile_side};
        const Vec2 along = sprites_[index].tail / float{tile_side} - head;
        const float reach = sprites_[index].reach() / tile_side;
        const auto within = [](float tile, int count) {
            return static_cast<int>(std::clamp(tile, 0.0F, count - 1.0F));
        };
        std::size_t covered = 0;
        const int last_row = within(head.y + std::max(along.y, 0.0F) + reach, grid.y);
        for (int row = within(head.y + std::min(along.y, 0.0F) - reach, grid.y); row <= last_row; ++row) {
            const Vec2 shares = std::abs(along.y) < 1e-3F
                                    ? Vec2(0, 1)
                                    : glm::clamp((Vec2(row - reach, row + 1 + reach) - head.y) / along.y, 0.0F, 1.0F);
            const Vec2 ends = head.x + shares * along.x;
            runs_.push_back({index, row * grid.x + within(std::min(ends.x, ends.y) - reach, grid.x),
                             row * grid.x + within(std::max(ends.x, ends.y) + reach, grid.x)});
            covered += runs_.back().last - runs_.back().first + 1;
        }
        return covered;
    }

    /// Afterwards, `tiles_[i]` and `tiles_[i + 1]` bound the part of `tiles_` that lists tile i's sprites, nearest
    /// first.
    void sort_into_tiles(IVec2 grid) {
        runs_.clear();
        std::size_t entries = 0;
        for (std::uint32_t index = 0; index < sprites_.size() && entries < max_entries; ++index) {
            entries += add_runs(index, grid);
        }
        const int bounds = grid.x * grid.y + 1;
        tiles_.assign(bounds, 0);
        tiles_[0] = bounds;
        for (const Run& run : runs_) {
            for (int tile = run.first; tile <= run.last; ++tile) {
                ++tiles_[tile];
            }
        }
        std::partial_sum(tiles_.begin(), tiles_.end(), tiles_.begin());
        tiles_.resize(bounds + entries);
        for (const Run& run : std::views::reverse(runs_)) {
            for (int tile = run.first; tile <= run.last; ++tile) {
                tiles_[--tiles_[tile]] = run.sprite;
            }
        }
    }

    gpu::Program program_;
    gpu::ComputePipeline pipeline_;
    gpu::Buffer sprite_buffer_;
    gpu::Buffer tile_buffer_;
    std::vector<Sprite> sprites_;
    std::vector<Run> runs_;
    std::vector<std::uint32_t> tiles_;
};

}  // namespace

std::unique_ptr<RenderFeature> make_particles_feature(gpu::Device& device) {
    return std::make_unique<ParticlesFeature>(device);
}

}  // namespace farshore
