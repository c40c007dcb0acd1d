"""Poses to PNG files, as a user of pyrender would: MODEL POSES WIDTH HEIGHT FOCAL [maps]."""

import os
import sys

os.environ.setdefault("PYOPENGL_PLATFORM", "osmesa")

import numpy as np
import pyrender
import trimesh
from PIL import Image


def main() -> None:
    width, height, focal = map(int, sys.argv[3:6])
    scene = pyrender.Scene(bg_color=(0, 0, 0), ambient_light=(0.3, 0.3, 0.3))
    scene.add(pyrender.Mesh.from_trimesh(trimesh.load(sys.argv[1])))
    camera = scene.add(pyrender.IntrinsicsCamera(focal, focal, width / 2, height / 2, 1, 10))
    scene.add(pyrender.DirectionalLight(intensity=3), parent_node=camera)
    renderer = pyrender.OffscreenRenderer(width, height)
    for number, pose in enumerate(np.loadtxt(sys.argv[2]).reshape(-1, 4, 4)):
        scene.set_pose(camera, np.linalg.inv(np.diag([1, -1, -1, 1]) @ pose))
        color, depth = renderer.render(scene)
        pictures = {"color": color}
        if sys.argv[6:] == ["maps"]:
            pictures["depth"] = np.rint(1000 * depth).astype(np.uint16)
            pictures["mask"] = 255 * (depth > 0).astype(np.uint8)
        for name, picture in pictures.items():
            Image.fromarray(picture).save(f"{name}_{number:04}.png", compress_level=1)


if __name__ == "__main__":
    main()
