"""Whole processes from file to file, beside f3d and pyrender: PROGRAM BUNNY. It needs a display."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import trimesh

Command = list[str | Path]
TURNS = 3
FORMATS = ("obj", "ply", "stl")


def run(commands: list[Command], pictures: int) -> tuple[float, float]:
    """Seconds for all of them, in a new folder, and the largest one's peak memory in MB."""
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "memory")
        start = time.perf_counter()
        for command in commands:
            # A child of this process would begin with our own memory counted as its peak.
            subprocess.run(["time", "-ao", log, "-f", "%M", *command], cwd=folder, check=True)
        seconds = time.perf_counter() - start
        if len(list(Path(folder).glob("*.png"))) != pictures:
            sys.exit(f"{commands[0][0]} did not save {pictures} pictures")
        return seconds, max(map(int, log.read_text().split())) / 1024


def race(name: str, pictures: int, ours: Command, peer: list[Command]) -> None:
    turns = [(*run([ours], pictures), *run(peer, pictures)) for _ in range(TURNS)]
    seconds, memory, peer_seconds, peer_memory = map(statistics.median, zip(*turns))
    print(
        f"{name:24}{seconds:8.2f} s{memory:6.0f} MB{peer_seconds:8.2f} s{peer_memory:6.0f} MB"
        f"{peer_seconds / seconds:8.1f}x",
        flush=True,
    )


def save_torus(path: Path, sections: int) -> Path:
    """With four times the square of `sections` triangles, and no normals."""
    trimesh.creation.torus(1, 0.4, 2 * sections, sections).export(path)
    return path


def save_turn(path: Path, count: int) -> Path:
    poses = np.array(
        [
            trimesh.transformations.euler_matrix(np.pi, 2 * np.pi * i / count, 0)
            for i in range(count)
        ]
    )
    poses[:, 2, 3] = 4
    np.savetxt(path, poses.reshape(-1, 16))
    return path


def by_f3d(model: Path) -> Command:
    return ["f3d", "--dry-run", "--resolution=700,700", f"--output={model.stem}.png", model]


def main(program: Path, bunny: Path, folder: Path) -> None:
    print(f"{'':24}{'ours':>10}{'peer':>19}{'ratio':>18}")
    small = [save_torus(folder / f"{i}.{FORMATS[i % 3]}", 10 + i // 2) for i in range(60)]
    race("60 thumbnails", 60, [program, *small, "--into=."], [by_f3d(each) for each in small])
    for extension in FORMATS:
        large = save_torus(folder / f"large.{extension}", 500)
        race(f"1M triangles, {extension}", 1, [program, large, "a.png"], [by_f3d(large)])

    for name, count, width, height, focal, has_maps in [
        ("60 frames at 1080p", 60, 1920, 1080, 1400, False),
        ("300 poses, with maps", 300, 640, 480, 600, True),
    ]:
        poses = save_turn(folder / "poses.txt", count)
        ours: Command = [program, bunny, "color.png", "--poses", poses, f"--size={width}x{height}"]
        ours.append(f"--intrinsics={focal},{focal},{(width - 1) / 2},{(height - 1) / 2}")
        peer: Command = [
            sys.executable,
            Path(__file__).with_name("pyrender_files.py"),
            bunny,
            poses,
        ]
        peer += map(str, (width, height, focal))
        if has_maps:
            ours += ["--depth=depth.png", "--mask=mask.png"]
            peer.append("maps")
        race(name, count * (3 if has_maps else 1), ours, [peer])

    for count in (100, 10000):
        _, memory = run([[program, bunny, "a.png", "--size=320x240", f"--frames={count}"]], count)
        print(f"peak memory of {count} frames: {memory:.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve(), Path(scratch))
