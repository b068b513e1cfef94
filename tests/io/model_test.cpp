#include "farshore/io/model.hpp"

#include <gtest/gtest.h>
#include <turbojpeg.h>

#include <glm/ext/matrix_transform.hpp>
#include <nlohmann/json.hpp>

#include "farshore/core/random.hpp"
#include "farshore/io/png.hpp"
#include "support/error_message.hpp"
#include "support/temporary_folder.hpp"

namespace farshore {
namespace {

using Document = nlohmann::json;

template <class Number>
std::string bytes_of(const std::vector<Number>& numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
}

std::string jpeg_of(Pixel color) {
    const std::vector<Pixel> pixels(std::size_t{24} * 16, color);
    tjhandle encoder = tj3Init(TJINIT_COMPRESS);
    tj3Set(encoder, TJPARAM_QUALITY, 95);
    tj3Set(encoder, TJPARAM_SUBSAMP, TJSAMP_420);
    unsigned char* buffer = nullptr;
    std::size_t size = 0;
    tj3Compress8(encoder, &pixels[0].r, 24, 0, 16, TJPF_RGBA, &buffer, &size);
    const std::string bytes(reinterpret_cast<const char*>(buffer), size);
    tj3Free(buffer);
    tj3Destroy(encoder);
    return bytes;
}

/// Starts as one node with one triangle, from the origin along X and Y.
class ImportModel : public testing::Test {
protected:
    ImportModel() { attributes()["POSITION"] = accessor<float>({0, 0, 0, 1, 0, 0, 0, 1, 0}, 3, "VEC3"); }

    Document& primitive() { return document["meshes"][0]["primitives"][0]; }
    Document& attributes() { return primitive()["attributes"]; }

    std::size_t view(const std::string& bytes) {
        document["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", binary.size()}, {"byteLength", bytes.size()}});
        binary += bytes;
        return document["bufferViews"].size() - 1;
    }

    template <class Number>
    std::size_t accessor(const std::vector<Number>& numbers, int count, const char* type, bool normalised = false) {
        const int whole = 5118 + 2 * sizeof(Number) + (std::is_signed_v<Number> ? 0 : 1);
        document["accessors"].push_back({{"bufferView", view(bytes_of(numbers))},
                                         {"componentType", std::is_same_v<Number, float> ? 5126 : whole},
                                         {"count", count},
                                         {"type", type},
                                         {"normalized", normalised}});
        return document["accessors"].size() - 1;
    }

    std::string glb() {
        document["buffers"][0]["byteLength"] = binary.size();
        const std::string text = document.dump();
        const auto words = [](auto... values) {
            return bytes_of<std::uint32_t>({static_cast<std::uint32_t>(values)...});
        };
        return "glTF" + words(2, 28 + text.size() + binary.size(), text.size()) + "JSON" + text +
               words(binary.size(), 0x4E4942) + binary;
    }

    ModelData load() { return import_model(folder.write("a.GLB", glb())); }

    /// Whether it is refused with that one value changed.
    testing::AssertionResult refuses(const char* path, const Document& value,
                                     std::initializer_list<std::string_view> phrases) {
        const Document before = document;
        document[Document::json_pointer(path)] = value;
        const testing::AssertionResult result = fails_with([&] { load(); }, phrases);
        document = before;
        return result;
    }

    std::string png_of(Pixel color) const {
        write_png(folder / "made.png", {2, 1, {color, Pixel(0)}});
        return contents_of(folder / "made.png");
    }

    TemporaryFolder folder;
    std::string binary;
    Document document =
        Document::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}]})");
};

TEST_F(ImportModel, PlacesAnyTreeAsItsMatricesDoThoughTheyShearOrMirror) {
    attributes()["NORMAL"] = accessor<float>({0, 0, 1, 0, 0, 1, 0, 0, 1}, 3, "VEC3");
    Random random(3);
    const auto vector = [&] { return DVec3(random.uniform(-2, 2), random.uniform(-2, 2), random.uniform(-2, 2)); };
    for (int round = 0; round < 20; ++round) {
        document["nodes"].clear();
        std::vector<glm::dmat4> exact{glm::dmat4(1)};
        for (int node = 0; node < 4; ++node) {
            const DVec3 move = vector();
            const DVec3 scale = glm::sign(vector()) * (glm::abs(vector()) + 0.5);
            const glm::dquat turn = glm::normalize(glm::dquat(1, vector()));
            const glm::dmat4 local = glm::scale(glm::translate(glm::dmat4(1), move) * glm::mat4_cast(turn), scale);
            exact.push_back(exact.back() * local);
            Document entry{{"mesh", 0}, {"children", node < 3 ? std::vector{node + 1} : std::vector<int>{}}};
            if ((node + round) % 2 == 0) {
                entry["matrix"] = std::bit_cast<std::array<double, 16>>(local);
            } else {
                entry.update({{"translation", {move.x, move.y, move.z}},
                              {"rotation", {turn.x, turn.y, turn.z, turn.w}},
                              {"scale", {scale.x, scale.y, scale.z}}});
            }
            document["nodes"].push_back(entry);
        }
        const MeshData mesh = load().merged();
        ASSERT_EQ(mesh.indices.size(), 12);
        for (std::size_t node = 0; node < 4; ++node) {
            const glm::dmat4& matrix = exact[node + 1];
            const auto corner = [&](std::size_t index) { return mesh.vertices[mesh.indices[3 * node + index]]; };
            const DVec3 sum = corner(0).position + corner(1).position + corner(2).position;
            EXPECT_LT(glm::distance(sum, DVec3(matrix * glm::dvec4(1, 1, 0, 3))), 2e-4);
            const Vec3 normal = glm::normalize(glm::inverse(glm::transpose(glm::dmat3(matrix)))[2]);
            EXPECT_LT(glm::distance(corner(0).normal, normal), 1e-3);
            EXPECT_GT(
                glm::dot(glm::cross(corner(1).position - corner(0).position, corner(2).position - corner(0).position),
                         normal),
                0);
        }
    }
}

TEST_F(ImportModel, KeepsTheChosenScenesNamesAndSharesPlainCopies) {
    document.update(Document::parse(R"({"scene": 1, "scenes": [{"nodes": [3]}, {"nodes": [2]}], "animations": [{}],
        "nodes": [{"name": "Left", "mesh": 0, "rotation": [0, 1, 0, 0]}, {"name": "Hidden", "mesh": 0, "scale": [0, 0, 0]},
                  {"name": "Cart", "children": [0, 1], "translation": [5, 0, 0], "scale": [2, 2, 2]}, {"mesh": 0}]})"));
    const ModelData model = load();
    ASSERT_EQ(model.nodes.size(), 3);
    EXPECT_EQ(model.nodes[0].name, "Cart");
    EXPECT_EQ(model.nodes[0].pose.position, DVec3(5, 0, 0));
    EXPECT_EQ(model.nodes[1].name, "Left");
    EXPECT_EQ(model.nodes[2].parent, 0);
    ASSERT_EQ(model.parts.size(), 1);
    EXPECT_EQ(model.parts[0].mesh.vertices[0].normal, Vec3(0, 0, 1));
    EXPECT_EQ(model.merged().vertices[1].position, Vec3(3, 0, 0));
    EXPECT_EQ(model.materials.at(0).metallic, 1);
    EXPECT_EQ(model.notes, std::vector<std::string>{"animations are left out"});
}

TEST_F(ImportModel, ReadsStripsFansAndInterleavedQuantisedAndSparseArrays) {
    attributes()["POSITION"] = accessor<std::int16_t>({0, 0, 0, 99, 2, 0, 0, 99, 0, 2, 0, 99, 7, 7, 7, 99}, 4, "VEC3");
    document["bufferViews"].back()["byteStride"] = 8;
    document["accessors"].back()["sparse"] = {{"count", 1},
                                              {"indices", {{"bufferView", view("\3")}, {"componentType", 5121}}},
                                              {"values", {{"bufferView", view(bytes_of<std::int16_t>({2, 2, 0}))}}}};
    attributes()["TEXCOORD_0"] = accessor<std::uint16_t>({0, 0, 65535, 0, 0, 65535, 65535, 65535}, 4, "VEC2", true);
    attributes()["COLOR_0"] = accessor(std::vector<std::uint8_t>(16, 51), 4, "VEC4", true);
    for (const auto& [mode, indices] :
         {std::pair(4, std::vector<std::uint8_t>{0, 1, 2, 2, 1, 3}), {5, {0, 1, 2, 3}}, {6, {0, 1, 3, 2}}}) {
        primitive().update(
            {{"mode", mode}, {"indices", accessor(indices, static_cast<int>(indices.size()), "SCALAR")}});
        const MeshData mesh = load().parts.at(0).mesh;
        ASSERT_EQ(mesh.vertices.size(), 6);
        Vec3 sum(0);
        for (const Vertex& vertex : mesh.vertices) {
            EXPECT_EQ(vertex.normal, Vec3(0, 0, 1));
            EXPECT_EQ(vertex.uv, Vec2(vertex.position) / 2.0F);
            EXPECT_EQ(vertex.color, Vec3(0.2F));
            sum += vertex.position;
        }
        EXPECT_EQ(sum, Vec3(6, 6, 0));
    }
}

TEST_F(ImportModel, PosesASkinByItsJointsAndNotItsOwnNode) {
    attributes()["JOINTS_0"] = accessor<std::uint8_t>({0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0}, 3, "VEC4");
    attributes()["WEIGHTS_0"] = accessor<float>({1, 0, 0, 0, 1, 0, 0, 0, 0.5F, 0.5F, 0, 0}, 3, "VEC4");
    document.update(Document::parse(R"({"scenes": [{"nodes": [0, 1]}], "skins": [{"joints": [1, 2]}],
        "nodes": [{"mesh": 0, "skin": 0, "translation": [9, 9, 9]}, {"children": [2]}, {"translation": [1, 0, 4]}]})"));
    document["skins"][0]["inverseBindMatrices"] = accessor<float>(
        {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1}, 2, "MAT4");
    const MeshData mesh = load().merged();
    EXPECT_EQ(mesh.vertices[0].position, Vec3(0));
    EXPECT_EQ(mesh.vertices[1].position, Vec3(1, 0, 4));
    EXPECT_EQ(mesh.vertices[2].position, Vec3(0, 1, 2));
}

TEST_F(ImportModel, ReadsAMaterialWithImagesWithinAndBesideIt) {
    // A gamma of 1, with its checksum, must change nothing.
    std::string bumps = png_of({128, 100, 250, 255});
    bumps.replace(33, 13, std::string("\0\0\0\4gAMA\0\1\x86\xA0\x31\xE8\x96\x5F", 16));
    folder.write("my maps/paint.jpg", jpeg_of({200, 100, 50, 255}));
    document.update(Document::parse(R"({"extensionsUsed": ["KHR_texture_transform", "KHR_materials_sheen"],
        "samplers": [{"wrapS": 33071, "wrapT": 33071}],
        "textures": [{"source": 0, "sampler": 0}, {"source": 1}, {"source": 2}],
        "images": [{"uri": "my%20maps\\paint.jpg"}, {}, {}],
        "materials": [{"name": "Paint", "alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true,
            "pbrMetallicRoughness": {"baseColorFactor": [0.5, 0.25, 1, 0.75], "metallicFactor": 0.125, "roughnessFactor": 0.375,
                                     "baseColorTexture": {"index": 0}, "metallicRoughnessTexture": {"index": 1}},
            "normalTexture": {"index": 2, "scale": 2}, "occlusionTexture": {"index": 1, "strength": 0.5},
            "emissiveFactor": [1, 0.5, 0], "emissiveTexture": {"index": 0},
            "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 8}}}]})"));
    document["images"][1]["bufferView"] = view(png_of({1, 2, 3, 4}));
    document["images"][2]["bufferView"] = view(bumps);
    primitive()["material"] = 0;
    const ModelData model = load();
    const Material& material = model.materials.at(0);
    EXPECT_EQ(material.name, "Paint");
    EXPECT_EQ(Vec4(material.color, material.alpha), Vec4(0.5F, 0.25F, 1, 0.75F));
    EXPECT_EQ(Vec4(material.metallic, material.roughness, material.normal_scale, material.occlusion_strength),
              Vec4(0.125F, 0.375F, 2, 0.5F));
    EXPECT_EQ(Vec4(material.emissive, material.alpha_cutoff), Vec4(8, 4, 0, 0.25F));
    EXPECT_EQ(material.alpha_mode, AlphaMode::test);
    EXPECT_EQ(material.faces, Faces::both);
    EXPECT_EQ(material.wrap, TextureWrap::clamp);
    EXPECT_LT(glm::distance(Vec4(material.color_map->at(23, 15)), Vec4(200, 100, 50, 255)), 3);
    EXPECT_EQ(material.roughness_metal_map->at(0, 0), Pixel(1, 2, 3, 4));
    EXPECT_EQ(material.normal_map->at(0, 0), Pixel(128, 100, 250, 255));
    EXPECT_EQ(material.occlusion_map, material.roughness_metal_map);
    EXPECT_EQ(material.emissive_map, material.color_map);
    EXPECT_EQ(model.notes, std::vector<std::string>{"the extension KHR_materials_sheen is left out"});

    // The first map chooses the coordinates, and those that differ are left out.
    attributes()["TEXCOORD_1"] = accessor<float>({0, 0, 1, 0, 0, 1}, 3, "VEC2");
    document["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"]["KHR_texture_transform"] = {
        {"texCoord", 1}, {"offset", {10, 20}}, {"scale", {2, 3}}, {"rotation", std::numbers::pi / 2}};
    const ModelData moved = load();
    EXPECT_EQ(moved.parts[0].mesh.vertices[1].uv, Vec2(10, 18));
    EXPECT_EQ(moved.parts[0].mesh.vertices[2].uv, Vec2(13, 20));
    EXPECT_EQ(moved.materials[0].normal_map, nullptr);
    EXPECT_TRUE(mentions(moved.notes.at(1), {"materials[0].normalTexture is left out"}));

    folder.write("my maps/paint.jpg", jpeg_of({9, 9, 9, 255}).substr(0, 625));
    EXPECT_TRUE(fails_with([&] { load(); }, {"a.GLB", "images[0].uri", "paint.jpg", "JPEG"}));
    EXPECT_TRUE(refuses("/images/0/uri", "gone.png", {"gone.png", "no such file"}));
    EXPECT_TRUE(refuses("/images/0/uri", "../up.png", {"own folder"}));
    EXPECT_TRUE(refuses("/images/0/uri", "data:image/webp;base64,UklGRg==", {"images[0]", "neither PNG nor JPEG"}));
    EXPECT_EQ(import_model(folder / "a.GLB", {.materials = false}).materials.at(0).color_map, nullptr);
}

TEST_F(ImportModel, ReadsTextWithItsDataInBase64) {
    document["buffers"][0] = {
        {"byteLength", 36},
        {"uri", "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}};
    const MeshData mesh = import_model(folder.write("a.gltf", "\xEF\xBB\xBF" + document.dump(2) + "\r\n")).merged();
    EXPECT_EQ(mesh.vertices.at(1).position, Vec3(1, 0, 0));
    EXPECT_EQ(mesh.vertices.at(2).position, Vec3(0, 1, 0));
    EXPECT_TRUE(refuses("/buffers/0/uri", "data:;base64,A*AA", {"buffers[0].uri", "base64"}));
}

TEST_F(ImportModel, NamesWhatIsWrong) {
    EXPECT_TRUE(refuses("/asset/version", "1.0", {"a.GLB", "asset.version", "2.0"}));
    EXPECT_TRUE(refuses("/extensionsRequired/0", "KHR_draco_mesh_compression", {"draco", "without compression"}));
    EXPECT_TRUE(refuses("/nodes/0/children/0", 0, {"nodes[0].children[0]", "loop"}));
    EXPECT_TRUE(refuses("/nodes/0/mesh", 1, {"nodes[0].mesh is 1", "0 to 0"}));
    EXPECT_TRUE(refuses("/nodes/0/scale", {1, 2}, {"nodes[0].scale", "3 numbers"}));
    EXPECT_TRUE(refuses("/accessors/0/count", 6, {"accessors[0]", "need 72 bytes"}));
    EXPECT_TRUE(refuses("/accessors/0/type", "VEC2", {"POSITION", "3 numbers"}));
    EXPECT_TRUE(refuses("/bufferViews/0/byteLength", 37, {"bufferViews[0].byteLength"}));
    EXPECT_TRUE(refuses("/meshes/0/primitives/0/material", 0, {"materials", "has none"}));
    EXPECT_TRUE(refuses("/meshes/0/primitives/0/mode", 1, {"no triangles"}));
    EXPECT_TRUE(refuses("/meshes/0/primitives/0/indices", accessor<std::uint16_t>({0, 1, 3}, 3, "SCALAR"),
                        {"accessors[1]", "index 3", "under 3"}));
    EXPECT_TRUE(refuses("/meshes/0/primitives/0/attributes/NORMAL", accessor<float>({0, 0, 1}, 1, "VEC3"),
                        {"accessors[2].count is 1"}));
    EXPECT_TRUE(refuses("/meshes/0/primitives/0/attributes/POSITION", accessor(std::vector<float>(9, NAN), 3, "VEC3"),
                        {"accessors[3]", "nan"}));
    EXPECT_TRUE(fails_with([&] { import_model(folder.write("a.fbx", "x")); }, {"a.fbx", ".gltf or .glb"}));

    const std::string whole = glb();
    for (std::size_t size = 1; size < whole.size(); size += 37) {
        EXPECT_THROW(import_model(folder.write("cut.glb", whole.substr(0, size))), Error);
    }
    for (int node = 0; node < max_model_depth; ++node) {
        document["nodes"][node]["children"] = {node + 1};
    }
    EXPECT_TRUE(refuses("/nodes/64/name", "Deep", {"64 deep"}));
}

}  // namespace
}  // namespace farshore
