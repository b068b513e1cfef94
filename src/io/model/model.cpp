#include "farshore/io/model.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "farshore/core/error.hpp"
#include "farshore/io/mesh.hpp"
#include "model/import_gltf.hpp"
#include "model/node_tree.hpp"
#include "model/primitives.hpp"

namespace farshore {
namespace {

/// Of primitives and joints, counted once for each node that has them.
constexpr std::size_t max_uses = 1'000'000;

void check_extensions(GltfFile& file) {
    constexpr std::array<std::string_view, 4> read{"KHR_texture_transform", "KHR_mesh_quantization",
                                                   "KHR_materials_emissive_strength",
                                                   "KHR_materials_pbrSpecularGlossiness"};
    const auto is_read = [&](const std::string& name) { return std::ranges::find(read, name) != read.end(); };
    for (const Json& extension : file.list("extensionsRequired")) {
        // Those that only change the look have a plainer one to fall back on, or fail at their image.
        const std::string name = extension.text();
        if (!is_read(name) && !name.starts_with("KHR_materials") && !name.starts_with("KHR_lights") &&
            name.find("texture") == std::string::npos) {
            extension.refuse("one that Farshore reads; export the model without it, and without compression");
        }
    }
    for (const Json& extension : file.list("extensionsUsed")) {
        if (!is_read(extension.text())) {
            file.notes.insert(fmt::format("the extension {:.100} is left out", extension.text()));
        }
    }
    for (const std::string name : {"animations", "cameras"}) {
        if (!file.list(name).empty()) {
            file.notes.insert(name + " are left out");
        }
    }
}

bool is_identity(const glm::dmat3& matrix) {
    const glm::dmat3 difference = matrix - glm::dmat3(1);
    return glm::length(difference[0]) + glm::length(difference[1]) + glm::length(difference[2]) < 1e-5;
}

class ModelReader {
public:
    ModelReader(GltfFile& file, const ModelOptions& options)
        : file_(file),
          accessors_(file),
          materials_(file, options.materials),
          primitives_(file, accessors_, materials_),
          tree_(read_node_tree(file)),
          exact_(file.list("nodes").size(), glm::dmat4(1)) {
        for (const TreeNode& node : tree_) {
            exact_[node.entry] = node.exact;
        }
    }

    ModelData read() {
        for (const TreeNode& node : tree_) {
            model_.nodes.push_back(node.node);
            model_.nodes.back().parts = parts_of(node);
        }
        if (model_.parts.empty()) {
            throw Error("it has no triangles");
        }
        model_.materials = materials_.finish();
        model_.notes.assign(file_.notes.begin(), file_.notes.end());
        return std::move(model_);
    }

private:
    std::vector<std::size_t> parts_of(const TreeNode& node) {
        const Json& entry = file_.list("nodes")[node.entry];
        const std::optional<Json> mesh = entry.find("mesh");
        if (!mesh) {
            return {};
        }
        const glm::dmat4 to_node = glm::inverse(node.placed.matrix());
        if (const std::optional<Json> skin = entry.find("skin")) {
            // Its joints place it, and its own node does not.
            return add_parts(*mesh, {to_node, joints_of(file_.item("skins", *skin))});
        }
        if (const glm::dmat3 shear(to_node * node.exact); !is_identity(shear)) {
            return add_parts(*mesh, {glm::dmat4(shear)});
        }
        const auto [shared, first_use] = shared_parts_.try_emplace(file_.index("meshes", *mesh));
        if (first_use) {
            shared->second = add_parts(*mesh, {});
        } else {
            count_uses(shared->second.size());
        }
        return shared->second;
    }

    std::vector<std::size_t> add_parts(const Json& mesh, const Deformation& deformation) {
        std::vector<std::size_t> added;
        for (const Json& primitive : list_in(file_.item("meshes", mesh), "primitives")) {
            count_uses(1);
            if (std::optional<ModelPart> part = primitives_.read(primitive, deformation)) {
                added.push_back(model_.parts.size());
                model_.parts.push_back(std::move(*part));
            }
        }
        return added;
    }

    std::vector<glm::dmat4> joints_of(const Json& skin) {
        file_.notes.emplace("skinned meshes are fixed in the pose of their joints");
        const Accessor* const unbinding = accessors_.find(skin, "inverseBindMatrices", 16, 16);
        std::vector<glm::dmat4> joints;
        for (const Json& joint : list_in(skin, "joints")) {
            count_uses(1);
            glm::dmat4 unbind(1);
            for (int column = 0; unbinding != nullptr && column < 4; ++column) {
                unbind[column] = unbinding->at(joints.size(), 4 * column);
            }
            joints.push_back(exact_[file_.index("nodes", joint)] * unbind);
        }
        return joints;
    }

    void count_uses(std::size_t count) {
        uses_ += count;
        if (uses_ > max_uses) {
            throw Error("its nodes have more than {} primitives and joints in all, which is the limit", max_uses);
        }
    }

    GltfFile& file_;
    Accessors accessors_;
    MaterialReader materials_;
    PrimitiveReader primitives_;
    std::vector<TreeNode> tree_;
    std::vector<glm::dmat4> exact_;  ///< By the file's numbering.
    std::map<std::size_t, std::vector<std::size_t>> shared_parts_;
    std::size_t uses_ = 0;
    ModelData model_;
};

}  // namespace

MeshData ModelData::merged() const {
    std::size_t triangles = 0;
    for (const ModelNode& node : nodes) {
        for (const std::size_t part : node.parts) {
            triangles += parts.at(part).mesh.indices.size() / 3;
        }
    }
    if (triangles > max_mesh_triangles) {
        throw Error("it has more than {} triangles, which is the most that a mesh may have", max_mesh_triangles);
    }
    MeshData whole;
    std::vector<Placed> places;
    for (const ModelNode& node : nodes) {
        const Placed place = (node.parent ? places.at(*node.parent) : Placed{}).child(node);
        places.push_back(place);
        for (const std::size_t part : node.parts) {
            whole.append(parts[part].mesh, {place.position, Quat(place.rotation)}, place.scale);
        }
    }
    return whole;
}

ModelData import_gltf(InputFile& input, const ModelOptions& options) {
    GltfFile file(input);
    check_extensions(file);
    return ModelReader(file, options).read();
}

ModelData import_model(const std::filesystem::path& path, const ModelOptions& options) {
    try {
        InputFile file(path);
        if (!is_gltf(path)) {
            throw Error("its extension is '{}'; a model must be .gltf or .glb", path.extension().string());
        }
        return import_gltf(file, options);
    } catch (const Error& error) {
        throw Error("{}: {}", path.string(), error.what());
    }
}

}  // namespace farshore
