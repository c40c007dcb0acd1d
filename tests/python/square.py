"""The square and the camera that most tests use."""

from pathlib import Path

import numpy as np

import rst101

ROOT = Path(__file__).parents[2]
K = [[100, 0, 31.5], [0, 100, 23.5], [0, 0, 1]]
CAMERA = rst101.Camera(K, size=(64, 48))
# At z = 10 it covers columns 22 to 41, and rows 14 to 33.
SQUARE = np.array([[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]], float)
FACES = [[0, 1, 2], [0, 2, 3]]
ALL = ["color", "depth", "mask", "object_ids", "triangle_ids", "barycentrics", "normals", "points"]


def at(x=0, y=0, z=10):
    return rst101.make_pose([0, 0, 0], [x, y, z])


def square_scene(**looks):
    scene = rst101.Scene(shading="unlit", background=(1, 2, 3))
    return scene, scene.add(rst101.Mesh(SQUARE, FACES, **looks), pose=at())
