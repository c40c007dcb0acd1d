"""trimesh's meshes are drawn as their files are, whatever has been asked of them before."""

import io

import numpy as np
import pytest
from square import CAMERA, FACES, SQUARE

import rst101

trimesh = pytest.importorskip("trimesh")


def frame_of(mesh, rvec=(0, 0, 0)):
    scene = rst101.Scene(shading="unlit", background=(0, 0, 200))
    scene.add(mesh, rst101.make_pose(rvec, [0, 0, 10]))
    return scene.render(CAMERA, ["color", "normals"])


def test_normals_that_trimesh_computed_do_not_count_and_a_files_own_do():
    box = trimesh.creation.box([2, 2, 2])
    assert box.vertex_normals.shape == (8, 3)
    assert np.allclose(frame_of(box).normals[15, 23], [0, 0, -1])
    box.apply_transform(rst101.make_pose([0.3, 0.4, 0], [0, 0, 0]))
    assert np.allclose(frame_of(box, [-0.3, -0.4, 0]).normals[15, 23], [0, 0, -1], atol=1e-5)

    box = trimesh.creation.box([2, 2, 2])
    saved = box.export(file_type="ply", vertex_normal=True)
    corner = frame_of(trimesh.load(io.BytesIO(saved), file_type="ply")).normals[15, 23]
    assert corner[0] < -0.4 and corner[1] < -0.4


@pytest.mark.parametrize("kind", ["vertex_colors", "face_colors"])
def test_the_alpha_of_colours_blends(kind):
    square = trimesh.Trimesh(SQUARE, FACES, **{kind: [250, 0, 0, 51]})
    assert np.allclose(frame_of(square).color[20, 36], [50, 0, 160], atol=1)


def test_each_face_has_its_own_of_several_materials():
    material = trimesh.visual.material
    colors = [[255, 0, 0, 255], [0, 255, 0, 255]]
    both = material.MultiMaterial([material.PBRMaterial(baseColorFactor=each) for each in colors])
    square = trimesh.Trimesh(SQUARE, FACES)
    square.visual = trimesh.visual.TextureVisuals(material=both, face_materials=[1, 0])
    color = frame_of(square).color
    assert (color[15, 40].tolist(), color[32, 23].tolist()) == ([0, 255, 0], [255, 0, 0])
    square.visual.face_materials = None
    with pytest.raises(ValueError, match="face_materials"):
        frame_of(square)
