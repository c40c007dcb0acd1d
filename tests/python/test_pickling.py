"""Meshes, cameras and scenes come back whole from pickle and copy."""

import copy
import pickle

import numpy as np
import pytest
from square import ALL, CAMERA, FACES, ROOT, SQUARE, K, at, square_scene

import rst101


def test_meshes_and_cameras_pickle():
    camera = rst101.Camera(K, (64, 48), [0.1, 0, 0, 0], at(z=4))
    for name in ["half_pane.obj", "wires.obj", "two_sides.obj", "unused_nan.obj"]:
        mesh = rst101.load_mesh(ROOT / "tests/program/cases" / name)
        pictures = []
        for own, view in [(mesh, camera), pickle.loads(pickle.dumps((mesh, camera)))]:
            scene = rst101.Scene()
            scene.add(own)
            pictures.append(scene.render(view).color)
            assert np.array_equal(own.vertices, mesh.vertices, equal_nan=True)
        assert pictures[0].any() and np.array_equal(*pictures)
    assert b"_mesh" not in pickle.dumps(mesh) and b"_camera" not in pickle.dumps(camera)


def test_a_stored_mesh_keeps_its_keys():
    mesh = rst101.Mesh.__new__(rst101.Mesh)
    part = {"first_triangle": 0, "triangle_count": 2, "material": 0}
    mesh.__setstate__(
        {
            "origin": [[0, 0, 10]],
            "positions": SQUARE,
            "triangles": FACES,
            "parts": [part],
            "materials": [{"color": [[9, 8, 7]]}],
        }
    )
    scene = rst101.Scene(shading="unlit")
    scene.add(mesh)
    assert scene.render(CAMERA).color[24, 32].tolist() == [9, 8, 7]


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda s: pickle.loads(pickle.dumps(s))]
)
def test_a_copy_of_a_scene_is_its_own_and_draws_the_same(clone):
    scene, first = square_scene()
    scene.light, scene.outlines = rst101.Light(strength=0.5), True
    kept = scene.add(first.mesh, at(), color=(0.5, 0.25, 1.0, 0.5))
    kept.vertices = SQUARE * 2
    scene.add(first.mesh, at(z=3)).visible = False
    scene.remove(first)
    scene.remove(scene.add(first.mesh))
    other = clone(scene)
    frame, again = scene.render(CAMERA, ALL), other.render(CAMERA, ALL)
    assert all(np.array_equal(getattr(frame, name), getattr(again, name)) for name in ALL)
    assert scene.interpolate(again, kept, np.ones(4)).sum() == 40 * 40
    assert [each.id for each in other.objects] == [1, 2] and other.add(first.mesh).id == 4
    other.objects[0].visible = False
    assert kept.visible and kept.opacity == 0.5
    own_scene, own_object = pickle.loads(pickle.dumps((scene, kept)))
    assert own_scene.silhouette(CAMERA, own_object).sum() == 40 * 40
