#include <embree4/rtcore.h>

#include <memory>

#include "contest.hpp"
#include "farshore/core/error.hpp"

namespace farshore::contest {
namespace {

const char* device_settings = nullptr;

template <class Element>
Element* new_buffer(RTCGeometry geometry, RTCBufferType type, RTCFormat format, std::size_t count) {
    return static_cast<Element*>(rtcSetNewGeometryBuffer(geometry, type, 0, format, sizeof(Element), count));
}

/// As triangles: Embree's grid geometry is smaller, but no faster.
void add_ground(RTCDevice device, RTCScene scene, const Terrain& terrain) {
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    const int columns = terrain.columns();
    const std::size_t cells = static_cast<std::size_t>(columns - 1) * (terrain.rows() - 1);
    auto* vertices = new_buffer<Vec3>(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, terrain.heights().size());
    auto* triangles = new_buffer<glm::uvec3>(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, 2 * cells);
    for (int z = 0; z < terrain.rows(); ++z) {
        for (int x = 0; x < columns; ++x) {
            const int index = z * columns + x;
            const DVec2 place = terrain.sample_to_world({x, z});
            vertices[index] = {place.x, terrain.height(x, z), place.y};
            if (x > 0 && z > 0) {
                *triangles++ = {index - columns - 1, index, index - columns};
                *triangles++ = {index - columns - 1, index - 1, index};
            }
        }
    }
    rtcSetGeometryBuildQuality(geometry, RTC_BUILD_QUALITY_HIGH);
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene, geometry);
    rtcReleaseGeometry(geometry);
}

}  // namespace

void limit_embree_to_avx2() {
    device_settings = "max_isa=avx2";
}

Caster embree_caster(const Terrain& terrain) {
    const std::shared_ptr<RTCDeviceTy> device(rtcNewDevice(device_settings), rtcReleaseDevice);
    // The device must outlive the scene.
    const std::shared_ptr<RTCSceneTy> scene(rtcNewScene(device.get()),
                                            [device](RTCScene done) { rtcReleaseScene(done); });
    rtcSetSceneBuildQuality(scene.get(), RTC_BUILD_QUALITY_HIGH);
    add_ground(device.get(), scene.get(), terrain);
    rtcCommitScene(scene.get());
    if (rtcGetDeviceError(device.get()) != RTC_ERROR_NONE) {
        throw Error("Embree refused the height field: {}", rtcGetDeviceLastErrorMessage(device.get()));
    }

    return [scene](const Ray& ray) {
        const Vec3 origin(ray.origin);
        const Vec3 direction(ray.direction);
        RTCRayHit query{.ray = {.org_x = origin.x,
                                .org_y = origin.y,
                                .org_z = origin.z,
                                .dir_x = direction.x,
                                .dir_y = direction.y,
                                .dir_z = direction.z,
                                .tfar = infinity,
                                .mask = ~0U},
                        .hit = {.geomID = RTC_INVALID_GEOMETRY_ID}};
        rtcIntersect1(scene.get(), &query);
        return query.ray.tfar;
    };
}

}  // namespace farshore::contest
