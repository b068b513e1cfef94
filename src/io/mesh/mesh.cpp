#include "farshore/io/mesh.hpp"

#include <assimp/BaseImporter.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <assimp/Importer.hpp>
#include <memory>

#include "farshore/core/require.hpp"
#include "mesh/mesh_bytes.hpp"
#include "model/import_gltf.hpp"

namespace farshore {
namespace {

namespace fs = std::filesystem;

/// Shows assimp the checked bytes, and no other file.
class OneFile final : public Assimp::IOSystem {
public:
    OneFile(std::string name, std::string bytes) : name_(std::move(name)), bytes_(std::move(bytes)) {}

    bool Exists(const char* name) const override { return name == name_; }
    char getOsSeparator() const override { return '/'; }
    void Close(Assimp::IOStream* stream) override { delete stream; }

    Assimp::IOStream* Open(const char* name, const char*) override {
        return name == name_
                   ? new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes_.data()), bytes_.size())
                   : nullptr;
    }

private:
    std::string name_;
    std::string bytes_;
};

/// Assimp would otherwise offer the bytes to each of its forty readers.
void keep_only_readers_of(const std::string& extension, Assimp::Importer& importer) {
    for (std::size_t index = importer.GetImporterCount(); index-- > 0;) {
        std::set<std::string> extensions;
        importer.GetImporter(index)->GetExtensionList(extensions);
        if (!extensions.contains(extension)) {
            const std::unique_ptr<Assimp::BaseImporter> reader(importer.GetImporter(index));
            importer.UnregisterLoader(reader.get());
        }
    }
}

void add_mesh(const aiMesh& source, MeshData& mesh) {
    if (mesh.indices.size() / 3 + source.mNumFaces > max_mesh_triangles ||
        mesh.vertices.size() + source.mNumVertices > 3 * max_mesh_triangles) {
        throw Error("it has more than {} triangles, which is the most that a mesh may have", max_mesh_triangles);
    }
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const aiVector3D& vertex : std::span(source.mVertices, source.mNumVertices)) {
        mesh.vertices.push_back({.position = {vertex.x, vertex.y, vertex.z}});
    }
    for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
        if (face.mNumIndices == 3) {
            mesh.indices.insert(mesh.indices.end(),
                                {first + face.mIndices[0], first + face.mIndices[1], first + face.mIndices[2]});
        }
    }
}

/// STL and OBJ, whose parts are all in one frame.
MeshData read_with_assimp(InputFile& file) {
    MeshBytes checked = checked_mesh_bytes(file);
    const std::string name = "mesh." + checked.extension;
    Assimp::Importer importer;
    keep_only_readers_of(checked.extension, importer);
    importer.SetIOHandler(new OneFile(name, std::move(checked.bytes)));
    const aiScene* scene = importer.ReadFile(name, aiProcess_ValidateDataStructure | aiProcess_Triangulate);
    if (!scene) {
        throw Error("it cannot be read: {:.300}", importer.GetErrorString());
    }
    MeshData mesh;
    for (const aiMesh* part : std::span(scene->mMeshes, scene->mNumMeshes)) {
        add_mesh(*part, mesh);
    }
    return mesh;
}

MeshData read_mesh(const fs::path& path, const MeshOptions& options) {
    InputFile file(path);
    MeshData mesh = is_gltf(path) ? import_gltf(file, {.materials = false}).merged() : read_with_assimp(file);
    if (mesh.indices.empty()) {
        throw Error("it has no triangles");
    }
    for (Vertex& vertex : mesh.vertices) {
        const DVec3 given = DVec3(vertex.position) * options.scale;
        for (int axis = 0; axis < 3; ++axis) {
            require_within("a vertex's coordinate", given[axis], -1e9, 1e9);
        }
        vertex = {.position = options.up == UpAxis::z ? DVec3(given.x, given.z, -given.y) : given};
    }
    mesh.compute_normals();
    return mesh;
}

}  // namespace

MeshData import_mesh(const fs::path& path, const MeshOptions& options) {
    require_within("the mesh's scale", options.scale, 1e-9, 1e9);
    try {
        return read_mesh(path, options);
    } catch (const Error& error) {
        throw Error("{}: {}", path.string(), error.what());
    }
}

}  // namespace farshore
