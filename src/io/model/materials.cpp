#include "model/materials.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cmath>

#include "farshore/core/error.hpp"
#include "farshore/core/tasks.hpp"
#include "farshore/io/model.hpp"
#include "image_decoders.hpp"

namespace farshore {
namespace {

constexpr int gl_nearest = 9728;
constexpr int gl_clamp = 33071;
constexpr int gl_mirror = 33648;

UvSource uv_source_of(const Json& map) {
    UvSource source;
    const std::optional<Json> moved = find_in(map, {"extensions", "KHR_texture_transform"});
    if (const Json& chooser = moved && moved->find("texCoord") ? *moved : map; chooser.find("texCoord")) {
        source.set = size_in(chooser, "texCoord", 0, 255);
    }
    if (moved) {
        std::array<double, 2> offset{};
        std::array<double, 2> scale{1, 1};
        double angle = 0;
        read_numbers(*moved, "offset", offset);
        read_numbers(*moved, "scale", scale);
        moved->read_number("rotation", angle);
        source.transform = {DVec2(std::cos(angle), -std::sin(angle)) * scale[0],
                            DVec2(std::sin(angle), std::cos(angle)) * scale[1], DVec2(offset[0], offset[1])};
    }
    return source;
}

TextureWrap wrap_of(const Json& sampler, std::string_view key) {
    double mode = 0;
    sampler.read_number(key, mode);
    if (mode == gl_clamp) {
        return TextureWrap::clamp;
    }
    return mode == gl_mirror ? TextureWrap::mirror : TextureWrap::repeat;
}

/// Exporters round past the ends of a factor's range, so it is clamped.
void read_share(const Json& object, std::string_view key, float& share) {
    object.read_number(key, share);
    share = std::clamp(share, 0.0F, 1.0F);
}

void read_color(const Json& object, std::string_view key, Material& material) {
    std::array<double, 4> color{1, 1, 1, 1};
    read_numbers(object, key, color);
    material.color = glm::clamp(DVec3(color[0], color[1], color[2]), 0.0, 1.0);
    material.alpha = static_cast<float>(std::clamp(color[3], 0.0, 1.0));
}

Image decode(std::string_view bytes, PixelCheck check) {
    if (bytes.starts_with("\x89PNG")) {
        return decode_png(bytes, check);
    }
    if (bytes.starts_with("\xFF\xD8")) {
        return decode_jpeg(bytes, check);
    }
    throw Error("it is neither PNG nor JPEG; export the images as one of those");
}

}  // namespace

std::size_t MaterialReader::add(const Json& primitive) {
    const std::optional<Json> reference = wanted_ ? primitive.find("material") : std::nullopt;
    const auto key = reference ? std::optional(file_.index("materials", *reference)) : std::nullopt;
    const auto [place, added] = places_.try_emplace(key, materials_.size());
    if (added) {
        materials_.push_back({.color = Vec3(1), .roughness = 1, .metallic = 1});
        uv_sources_.emplace_back();
        if (reference) {
            read(file_.item("materials", *reference));
        }
    }
    return place->second;
}

void MaterialReader::read(const Json& entry) {
    Material& material = materials_.back();
    material.name = name_in(entry);
    read_base(entry);
    material.normal_map = map_in(entry, "normalTexture");
    if (material.normal_map) {
        entry.at("normalTexture").read_number("scale", material.normal_scale, -1e3, 1e3);
    }
    material.occlusion_map = map_in(entry, "occlusionTexture");
    if (material.occlusion_map) {
        read_share(entry.at("occlusionTexture"), "strength", material.occlusion_strength);
    }

    std::array<double, 3> glow{};
    read_numbers(entry, "emissiveFactor", glow, 1e4);
    const auto strength = find_in(entry, {"extensions", "KHR_materials_emissive_strength", "emissiveStrength"});
    material.emissive = glm::max(DVec3(glow[0], glow[1], glow[2]), 0.0) * (strength ? strength->number(0, 1e9) : 1);
    material.emissive_map = map_in(entry, "emissiveTexture");
    if (!material.emissive_map && entry.find("emissiveTexture")) {
        // Without its map, all of it would glow.
        material.emissive = Vec3(0);
    }

    if (const std::optional<Json> mode = entry.find("alphaMode")) {
        material.alpha_mode =
            std::array{AlphaMode::opaque, AlphaMode::test, AlphaMode::blend}[mode->choice({"opaque", "mask", "blend"})];
    }
    entry.read_number("alphaCutoff", material.alpha_cutoff, 0);
    if (const std::optional<Json> both = entry.find("doubleSided"); both && both->boolean()) {
        material.faces = Faces::both;
    }
}

void MaterialReader::read_base(const Json& entry) {
    Material& material = materials_.back();
    if (const std::optional<Json> glossy = find_in(entry, {"extensions", "KHR_materials_pbrSpecularGlossiness"})) {
        file_.notes.emplace("of specular and glossiness, only the glossiness factor is used");
        read_color(*glossy, "diffuseFactor", material);
        material.color_map = map_in(*glossy, "diffuseTexture");
        float gloss = 1;
        read_share(*glossy, "glossinessFactor", gloss);
        material.roughness = 1 - (glossy->find("specularGlossinessTexture") ? gloss / 2 : gloss);
        material.metallic = 0;
    } else if (const std::optional<Json> base = entry.find("pbrMetallicRoughness")) {
        read_color(*base, "baseColorFactor", material);
        material.color_map = map_in(*base, "baseColorTexture");
        read_share(*base, "roughnessFactor", material.roughness);
        read_share(*base, "metallicFactor", material.metallic);
        material.roughness_metal_map = map_in(*base, "metallicRoughnessTexture");
    }
}

TextureHandle MaterialReader::map_in(const Json& object, std::string_view key) {
    const std::optional<Json> map = object.find(key);
    if (!map) {
        return nullptr;
    }
    const Json& texture = file_.item("textures", map->at("index"));
    const std::optional<Json> sampler_index = texture.find("sampler");
    std::optional<UvSource>& source = uv_sources_.back();
    if (source && *source != uv_source_of(*map)) {
        file_.notes.insert(fmt::format(
            "{} is left out: its texture coordinates are not those of the material's first map", map->path()));
        return nullptr;
    }
    if (!source && sampler_index) {
        const Json& sampler = file_.item("samplers", *sampler_index);
        // Where the two differ, repeating spoils only the edge of a clamped map.
        const TextureWrap across = wrap_of(sampler, "wrapS");
        materials_.back().wrap = across == TextureWrap::clamp ? wrap_of(sampler, "wrapT") : across;
        if (const std::optional<Json> filter = sampler.find("magFilter"); filter && filter->number() == gl_nearest) {
            file_.notes.emplace("maps that ask for square pixels are filtered smoothly");
        }
    }
    source = uv_source_of(*map);
    if (!texture.find("source")) {
        texture.refuse("a texture with a PNG or JPEG source; export the images as one of those");
    }
    return image(texture.at("source"));
}

TextureHandle MaterialReader::image(const Json& reference) {
    WaitingImage& waiting = images_[file_.index("images", reference)];
    if (!waiting.image) {
        const Json& entry = file_.item("images", reference);
        const std::string uri = entry.find("uri") ? entry.at("uri").text() : "data:";
        waiting = {
            uri.starts_with("data:") ? entry.path() : fmt::format("{} is '{:.200}'", entry.at("uri").path(), uri),
            file_.image_bytes(entry), std::make_shared<Image>()};
    }
    return waiting.image;
}

std::vector<Material> MaterialReader::finish() {
    std::vector<const WaitingImage*> images;
    images.reserve(images_.size());
    for (const auto& [index, waiting] : images_) {
        images.push_back(&waiting);
    }
    std::atomic<std::size_t> pixels = 0;
    const auto count = [&](std::size_t more) {
        if (pixels.fetch_add(more) + more > max_model_pixels) {
            throw Error("a model's images may have up to {} pixels in all", max_model_pixels);
        }
    };
    parallel_for(static_cast<int>(images.size()), 1, [&](int index, int) {
        try {
            *images[index]->image = decode(images[index]->bytes, count);
        } catch (const Error& error) {
            throw Error("{}: {}", images[index]->name, error.what());
        }
    });
    return std::move(materials_);
}

}  // namespace farshore
