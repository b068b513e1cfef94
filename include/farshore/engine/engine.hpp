#pragma once

/// Everything that a scene usually needs.
#include "farshore/core/shapes.hpp"
#include "farshore/engine/app.hpp"
#include "farshore/engine/components.hpp"
#include "farshore/engine/fly_camera.hpp"
#include "farshore/engine/orbit_camera.hpp"
#include "farshore/engine/prefab.hpp"
#include "farshore/engine/script.hpp"
#include "farshore/engine/sea_components.hpp"
#include "farshore/engine/step_actions.hpp"
#include "farshore/engine/terrain_components.hpp"
#include "farshore/physics/physics.hpp"
#include "farshore/world/world.hpp"
