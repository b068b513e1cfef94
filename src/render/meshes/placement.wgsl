// Where one instance is.
struct Placement {
    offset: vec3f,
    previous: u32,
    rotation: vec4f,
    scale: vec3f,
    rides_camera: f32,
}
