"""Times whole commands, at a usual size and at ten times that, and prints a Markdown table.

Usage: python3 benchmarks/commands.py build/release/bin/farshore [--only REGEX] [--keep FOLDER]
"""

import argparse
import array
import json
import math
import os
import random
import re
import struct
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

Point = tuple[float, float, float]


@dataclass(frozen=True)
class Row:
    """In `command`, {k} is 1 or 10, and the other fields grow with it."""

    work: str
    command: str

    def arguments(self, k: int) -> list[str]:
        gauges = " ".join(f"--at {37 * index},{index * index % 911}" for index in range(20 * k))
        winds = ",".join(f"{6 + 2 * index / k:g}" for index in range(7 * k))
        return self.command.format(k=k, side=map_side(k), seconds=3600 * k, gauges=gauges, winds=winds).split()

    def scales(self) -> tuple[int, ...]:
        return (1, 10) if "{" in self.command else (1,)


ROWS = [
    Row("Start: `--version`", "--version"),
    Row("`sea`, statistics alone", "sea --wind 17"),
    Row("`terrain generate`, 1201² and 3801²", "terrain generate out.farshore --resolution {side} --ridged"),
    Row("`terrain erode`", "terrain erode map{k}.farshore out.farshore"),
    Row("Open and save", "terrain convert map{k}.farshore out.farshore"),
    *(Row(f"`terrain info`, .{kind}", f"terrain info map{{k}}.{kind}") for kind in ("tif", "png", "exr", "r16", "asc")),
    Row("`terrain info`, .hgt of 1201² and 3601²", "terrain info N{k:02}E006.hgt"),
    *(
        Row(f"Export .{kind}", f"terrain convert map{{k}}.farshore out.{kind}")
        for kind in ("tif", "png", "exr", "r16", "glb")
    ),
    Row("Export for Unreal, with weights", "terrain convert map{k}.farshore out.png --resample unreal --weights grey"),
    Row("`hull`, STL of 50,000 and 500,000 triangles", "hull hull{k}.stl --mass 9000 --cog-height 0 --heel 10,30,60"),
    Row("`hull`, OBJ", "hull hull{k}.obj --waterline 0"),
    Row("`hull`, GLB", "hull hull{k}.glb --waterline 0"),
    Row("Voxelise that hull and float it for 1 s", "run hull{k}.json --headless --seconds 1"),
    Row("`sea --csv`, 1 and 10 hours", "sea --hs 3 --tp 9 --seconds {seconds} --csv out.csv"),
    Row("`sea --csv`, 20 and 200 gauges for 30 minutes", "sea --hs 3 --tp 9 --seconds 1800 {gauges} --csv out.csv"),
    Row("`polar`, 84 and 840 points", "polar boat.json --wind {winds}"),
    Row("`foil`, 100 and 1,000 rows", "foil foil{k}.txt --alpha 0,5,20,90"),
    Row("`run`, 100 and 1,000 unlike bodies for 5 s", "run bodies{k}.json --headless --seconds 5"),
    Row("`run`, 100 and 1,000 like crates for 5 s", "run crates{k}.json --headless --seconds 5"),
    Row("The crates with `--csv`", "run crates{k}.json --headless --seconds 5 --csv out.csv"),
]


def map_side(k: int) -> int:
    return 1201 if k == 1 else 3801


def hull_quads(k: int) -> Iterator[list[Point]]:
    """A 12 m hull with no deck, and a closed bulb that cuts through its bow."""

    def skin(u: float, v: float) -> Point:
        fullness = math.sin(math.pi * u) ** 0.6 if 0 < u < 1 else 0
        depth = math.sin(math.pi * v) ** 0.7 if v < 1 else 0
        return (12 * u - 6, 1 - 1.9 * depth, 1.8 * fullness * math.cos(math.pi * v))

    def bulb(u: float, v: float) -> Point:
        radius = 0.35 * math.sin(math.pi * u)
        return (5.6 - math.cos(math.pi * u), radius * math.sin(math.tau * v) - 0.6, radius * math.cos(math.tau * v))

    for surface, quads in ((skin, 22_500 * k), (bulb, 2_500 * k)):
        count = round(math.sqrt(quads))
        north = [surface(0, j / count) for j in range(count + 1)]
        for i in range(1, count + 1):
            south = [surface(i / count, j / count) for j in range(count + 1)]
            yield from ([north[j], south[j], south[j + 1], north[j + 1]] for j in range(count))
            north = south


def write_stl(path: Path, k: int) -> None:
    with path.open("wb") as file:
        file.write(bytes(84))
        count = 0
        for a, b, c, d in hull_quads(k):
            file.write(struct.pack("<12x9f2x12x9f2x", *a, *b, *c, *a, *c, *d))
            count += 2
        file.seek(80)
        file.write(struct.pack("<I", count))


def write_obj(path: Path, k: int) -> None:
    with path.open("w") as file:
        for quad in hull_quads(k):
            file.write("".join("v %.6f %.6f %.6f\n" % point for point in quad) + "f -4 -3 -2 -1\n")


def write_glb(path: Path, k: int) -> None:
    # A child's peak memory is at least this script's, so the corners are never all held.
    with path.open("wb") as file:
        file.seek(28 + 1024)
        size = sum(file.write(struct.pack("<18f", *a, *b, *c, *a, *c, *d)) for a, b, c, d in hull_quads(k))
    document = {
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": size // 12}],
        "bufferViews": [{"buffer": 0, "byteLength": size}],
        "buffers": [{"byteLength": size}],
    }
    text = json.dumps(document).encode().ljust(1024)
    header = struct.pack("<4s3I4s", b"glTF", 2, 28 + len(text) + size, len(text), b"JSON")
    with path.open("r+b") as file:
        file.writelines([header, text, struct.pack("<I4s", size, b"BIN")])


def write_srtm(path: Path, raw: Path, side: int, raw_side: int) -> None:
    with path.open("wb") as file, raw.open("rb") as heights:
        for _ in range(side):
            file.write(struct.pack(f">{side}h", *map(int, array.array("f", heights.read(4 * raw_side))[:side])))


def write_ascii_grid(path: Path, raw: Path, side: int) -> None:
    with path.open("w") as file, raw.open("rb") as heights:
        file.write(f"ncols {side}\nnrows {side}\nxllcorner 0\nyllcorner 0\ncellsize 5\n")
        for _ in range(side):
            file.write("%.2f " * side % tuple(array.array("f", heights.read(4 * side))) + "\n")


def write_world(path: Path, bodies: list[dict[str, object]]) -> None:
    sea = {"sea": {"hs": 2, "tp": 6.5}, "wind": {"speed": 9}}
    path.write_text(json.dumps({"format": "farshore.world", "version": 1, **sea, "bodies": bodies}))


def many_bodies(count: int, alike: bool) -> list[dict[str, object]]:
    draw = random.Random(1).uniform
    shapes: list[Callable[[], dict[str, object]]] = [
        lambda: {"sphere": {"radius": draw(0.3, 1)}},
        lambda: {"box": {"size": [draw(1, 2), draw(0.5, 1), draw(1, 3)]}},
        lambda: {"cylinder": {"radius": draw(0.3, 0.6), "length": draw(1, 2)}},
    ]
    if alike:
        shapes = [lambda: {"box": {"size": [2, 1, 3]}}] * 3
    return [
        {"name": f"b{n}", "density": draw(200, 800), "position": [n % 32 * 6, 1, n // 32 * 6], **shapes[n % 3]()}
        for n in range(count)
    ]


def make_input(program: str, path: Path, k: int) -> None:
    def made(name: str) -> Path:
        if not Path(name).exists():
            make_input(program, Path(name), k)
        return Path(name)

    if path.suffix == ".farshore":
        land = f"--resolution {map_side(k)} --extent {5 * map_side(k)} --height 1500 --octaves 10 --ridged --seed 11"
        run([program, "terrain", "generate", str(path), *land.split()])
    elif path.suffix == ".hgt":
        write_srtm(path, made(f"map{k}.r32"), min(map_side(k), 3601), map_side(k))
    elif path.suffix == ".asc":
        write_ascii_grid(path, made(f"map{k}.r32"), map_side(k))
    elif path.stem.startswith("map"):
        run([program, "terrain", "convert", str(made(f"map{k}.farshore")), str(path)])
    elif path.suffix in (".stl", ".obj", ".glb"):
        {".stl": write_stl, ".obj": write_obj, ".glb": write_glb}[path.suffix](path, k)
    elif path.stem.startswith("hull"):
        write_world(path, [{"name": "hull", "mesh": {"file": str(made(f"hull{k}.stl"))}, "mass": 9000}])
    elif path.stem.startswith(("bodies", "crates")):
        write_world(path, many_bodies(100 * k, alike=path.stem.startswith("crates")))
    elif path.stem.startswith("foil"):
        angles = [0.15 * row / k for row in range(100 * k)]
        path.write_text("alpha cl cd\n" + "".join(f"{a:.4f} {0.1 * a:.5f} {0.01 + a * a / 1e4:.5f}\n" for a in angles))
    else:
        sails = {"main": 34, "jib": 28, "spinnaker": 90}
        boat = {"length": 10.4, "beam": 3.3, "draft": 2, "mass": 4600, "sails": sails}
        path.write_text(json.dumps({"format": "farshore.boat", "version": 1, **boat}))


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    megabytes: float


def run(command: list[str]) -> Cost:
    with tempfile.TemporaryFile() as messages:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=messages)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != 0:
            messages.seek(0)
            sys.exit(f"{' '.join(command[:12])} failed: {messages.read().decode()}")
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def measure(program: str, row: Row, k: int) -> Cost:
    arguments = row.arguments(k)
    for argument in arguments:
        if re.match(r"(map|hull|bodies|crates|foil|boat|N\d+E)\d*\.", argument) and not Path(argument).exists():
            make_input(program, Path(argument), k)
    costs = [run([program, *arguments])]
    while len(costs) < 3 and costs[0].cpu_seconds < 0.3:
        costs.append(run([program, *arguments]))
    return min(costs, key=lambda cost: cost.seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("program", type=Path, help="the built farshore")
    parser.add_argument("--only", default="", metavar="REGEX", help="time the rows whose names match")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="make the inputs there, and use them again")
    options = parser.parse_args()
    program = str(options.program.resolve())
    with tempfile.TemporaryDirectory() as scratch:
        folder: Path = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        os.chdir(folder)
        print("| Work | Seconds | Of CPU | MB | Ten times the size: seconds | Of CPU | MB |")
        print("|---" * 7 + "|")
        for row in (row for row in ROWS if re.search(options.only, row.work)):
            costs = [measure(program, row, k) for k in row.scales()]
            cells = [f"{cost.seconds:.2f} | {cost.cpu_seconds:.2f} | {cost.megabytes:.0f}" for cost in costs]
            print(f"| {row.work} | {' | '.join([*cells, '| |'][:2])} |", flush=True)


if __name__ == "__main__":
    main()
