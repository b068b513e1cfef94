#pragma once

#include <string>
#include <vector>

/// The fuzzers' seeds that are text. They are small, and cheap to simulate.
namespace farshore::seeds {

inline std::vector<std::string> world() {
    return {
        R"({"format": "farshore.world", "version": 1, "seed": 2, "depth": 30, "sun": {"bearing": 90, "elevation": 20},
"sea": {"regular": {"height": 1, "period": 6, "choppiness": 0.5}, "from": 10, "density": 1000},
"wind": {"speed": 8, "from": 270, "gustiness": 0.1, "roughness": 0.001}, "current": {"speed": 1, "towards": 5},
"bodies": [{"name": "a", "box": {"size": [2, 1, 3]}, "cells": 2, "mass": 900, "centre_of_mass": [0, -0.1, 0],
"inertia": [700, 900, 400], "position": [0, 0.1, 0], "velocity": [1, 0, 0], "heading": 5, "pitch": 2, "roll": 3}],
"moorings": [{"body": "a", "anchor": [0, -9, 0], "fairlead": [0, 0, 1], "length": 8, "stiffness": 90, "damping": 9}],
"noise": {"position": 0.1, "velocity": 0.1, "acceleration": 0.1, "angle": 1, "rate": 1, "wind": 1}})",
        R"({"sea": {"sines": {"wavelength": 30, "amplitude": 0.3}}, "bodies": [{"cells": 2, "density": 300,
"hulls": [{"sphere": {"radius": 0.5}, "position": [2, 0, 0]}, {"box": {"size": [1, 1, 1]}}],
"drag": [1, 1, 1], "spin_drag": [1, 1, 1], "least_damping": 0.1, "friction": 0.5, "color": [1, 0, 0],
"windage": {"area": [1, 1, 1], "centre": [0, 1, 0]},
"thrusters": [{"name": "t", "position": [0, -1, 1], "direction": [0, 0, -1], "max_force": 9, "reverse": 0.5,
"lag": 0.1, "diameter": 0.2}],
"rudders": [{"name": "r", "position": [0, -1, 1], "area": 0.1, "span": 0.4, "max_angle": 30, "max_rate": 60}]}]})",
        R"({"terrain": {"size": 20, "height": 4, "resolution": 9, "seed": 1, "octaves": 2, "frequency": 0.1,
"persistence": 0.5, "ridged": true, "base": -3}, "bodies": [{"box": {"size": [1, 1, 1]}, "cells": 1},
{"capsule": {"radius": 0.3, "length": 1, "axis": "x"}, "cells": 2, "fixed": true}]})",
        R"({"sea": {"hs": 1, "tp": 6, "gamma": 2, "spread": 9, "choppiness": 1, "swell": {"height": 1, "from": 9}},
"bodies": [{"cylinder": {"radius": 1, "length": 2}, "cells": 2}]})"};
}

inline std::vector<std::string> boat() {
    return {R"({"length": 7})",
            R"({"format": "farshore.boat", "version": 1, "name": "a", "length": 7.3, "beam": 2.7, "draft": 1.2,
"mass": 1300, "crew_mass": 400, "ballast": 430, "gravity_height": 0.1, "hiking_distance": 1.2, "max_heel": 25,
"full_sail_wind": 8, "sails": {"main": {"area": 16}, "jib": 18, "spinnaker": 35},
"hull": {"waterline_length": 6.1, "waterline_beam": 2.2, "freeboard": 0.7, "up": "z", "bow": "+x"},
"keel": {"area": 0.9, "position": 3.5, "taper": 0.6, "thickness": 0.1}, "rudder": {"area": 0.3, "draft": 0.9},
"rig": {"mast_position": 3, "mast_height": 10, "boom_height": 1.6, "forestay_height": 8.5}})"};
}

inline std::vector<std::string> spectrum() {
    return {"Frequency (Hz);Density\n0,05;0\n0,1;2,5\n0,2;0,3\n",
            "#YY MM DD hh mm Sep_Freq < spec_1 (freq_1) ... >\n"
            "2020 06 08 03 50 0.225 0.000 (0.05) 1.2 (0.10) 0.4 (0.15)\n",
            "YYYY MM DD hh .050 .100 .150\n2001 01 01 00 .00 1.50 .30\n2001 01 01 01 .00 1.40 .20\n"};
}

inline std::vector<std::string> polar() {
    return {"0 0 0.01\n5 0.5 0.02\n10 0.9 0.04\n",
            "\"Cd\",\"Alpha (rad)\",\"Cl\"\r\n0.02,-0.1,-0.4\r\n0.03,0.2,1.1\r\n",
            "# A sail\nalpha\tcl\tcd\n0\t0.2\t0.1\n30\t1.4\t0.3\n180\t0\t1\n"};
}

/// Without their checksums.
inline std::vector<std::string> replay() {
    const auto of = [](const std::string& scene, const std::string& actions) {
        return "farshore.replay\t1\nscene\t" + scene + "\nseed\t3\nstep\t0.02\nsteps\t3\nhashes\t1\t2\n" + actions;
    };
    return {of("sculpt",
               "0\tbrush\t1\t3\t2\t0.5\t1\t1\t7\n0\taim\t0\t50\t0\t0\t-1\t0\t0.02\n1\taim\t2\t50\t1\t0\t-1\t0\t0.02\n"
               "1\tdrop\t1\t1\t2\n2\tlift\n2\tundo\n2\tredo\n2\treset\n2\topen\n"),
            of("space", "0\torder\t0\n1\thold\t0.5\t0.1\t1\t1\t1\t1\n1\tnudge\t0.1\t0.2\n2\torder\t3\n"),
            of("sail", "0\thelm\t0.5\t1\t-1\t0\t1\n1\tcrate\n1\tweather\t15\t90\t20\t1\t1\n"),
            of("run", "0\tset\t0\t0\t0.5\n1\tset\t0\t1\t-1\n")};
}

inline std::vector<std::string> control() {
    return {"{\"steps\": 2, \"set\": {\"usv\": {\"port\": 1.0, \"rudder\": -0.5}}}\n{}",
            R"({"reset": {"seed": 3}, "steps": 1})"};
}

inline std::vector<std::string> ascii_grid() {
    return {
        "ncols 3\nnrows 3\nxllcorner 100\nyllcorner 200\ncellsize 2\nNODATA_value -9999\n"
        "1 2 3\n4 -9999 6.5\n7 8 9\n",
        "NCOLS 4\r\nNROWS 2\r\nXLLCENTER 6,5\r\nYLLCENTER 43\r\nDX 0,001\r\nDY 0,002\r\n9 700 30 4 nan 6 -32767 8"};
}

inline std::vector<std::string> sidecar() {
    return {R"({"format": "farshore.heightmap", "version": 1, "columns": 3, "rows": 2, "cell_size_m": [1, 2],
"height_range_m": [-5, 40]})"};
}

/// The first letter chooses the extension.
inline std::vector<std::string> mesh() {
    return {"0v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1 # top\nf 1/1 3/2 2/3\nf 1 2 4\nf 2 3 \\\n4\nf -4 -1 -2\n",
            "1solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\n"
            "endsolid\n"};
}

inline std::vector<std::string> model() {
    return {R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "skins": [{"joints": [0]}],
"nodes": [{"children": [1, 2], "scale": [1, 2, 1], "translation": [0, 1, 0]}, {"mesh": 0, "skin": 0},
{"mesh": 0, "rotation": [0.6, 0, 0, 0.8], "children": [3]},
{"mesh": 0, "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0, 0, 2, 1]}],
"meshes": [{"primitives": [{"mode": 4, "indices": 1, "material": 0,
"attributes": {"POSITION": 0, "TEXCOORD_0": 4, "JOINTS_0": 2, "WEIGHTS_0": 3}},
{"mode": 5, "attributes": {"POSITION": 0, "NORMAL": 0, "JOINTS_0": 2, "WEIGHTS_0": 3}}]}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
{"bufferView": 1, "byteOffset": 0, "componentType": 5121, "count": 3, "type": "SCALAR"},
{"bufferView": 1, "byteOffset": 4, "componentType": 5121, "count": 3, "type": "VEC4"},
{"bufferView": 1, "byteOffset": 16, "componentType": 5121, "normalized": true, "count": 3, "type": "VEC4"},
{"componentType": 5126, "count": 3, "type": "VEC2", "sparse": {"count": 2,
"indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 2}}}],
"materials": [{"alphaMode": "MASK", "alphaCutoff": 0.5, "emissiveFactor": [0, 0, 1],
"normalTexture": {"index": 0, "scale": 1}, "occlusionTexture": {"index": 0, "strength": 1},
"pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 1], "roughnessFactor": 0.5, "baseColorTexture": {"index": 0,
"extensions": {"KHR_texture_transform": {"rotation": 1, "scale": [2, 2], "offset": [0, 1]}}}}}],
"textures": [{"source": 0, "sampler": 0}], "samplers": [{"wrapS": 33071}], "images": [{"uri":
"data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNoAAAAggCBd81ytgAAAABJRU5ErkJggg=="}],
"bufferViews": [{"buffer": 0, "byteOffset": 0, "byteLength": 36, "byteStride": 12},
{"buffer": 0, "byteOffset": 36, "byteLength": 28}, {"buffer": 0, "byteOffset": 8, "byteLength": 16}],
"buffers": [{"byteLength": 64, "uri":
"data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAAECAAAAAAAAAAAAAAAAAP8AAAD/AAAA/wAAAA=="}]})"};
}

}  // namespace farshore::seeds
