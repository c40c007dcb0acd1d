"""Meshes, as they come from arrays, from files and from trimesh."""

import pickle
from types import SimpleNamespace

import numpy as np
import pytest
from square import CAMERA, FACES, ROOT, SQUARE, at, square_scene

import rst101


@pytest.mark.parametrize("colors", [[1, 0.2, 0, 255], [1.1, 0.2, -0.1], [260.0, 51, -3]])
def test_float_colours_may_be_a_little_out_of_range(colors):
    assert square_scene(colors=colors)[0].render(CAMERA).color[24, 32].tolist() == [255, 51, 0]


def test_given_normals_are_in_the_map():
    scene, _ = square_scene(normals=[[0, 3, -4]] * 4)
    assert np.allclose(scene.render(CAMERA, "normals").normals[24, 32], [0, 0.6, -0.8])


def test_a_texture_is_rgb_with_v_upwards_and_an_overlay_leaves_the_rest():
    texture = np.zeros((8, 8, 3))
    texture[:4, :, 0] = 1
    scene, _ = square_scene(uv=(SQUARE[:, :2] * [1, -1] + 1) / 2, texture=texture)
    frame = scene.render(CAMERA, ["alpha", "mask"])
    assert frame.color[18, 30].tolist() == [255, 0, 0, 255] and frame.color[28, 30].tolist() == [
        0,
        0,
        0,
        255,
    ]
    photograph = np.full((48, 64, 3), 55, np.uint8)
    mixed = frame.overlay(photograph, 0.25)
    assert mixed[18, 30].tolist() == [105, 41, 41]
    assert np.all(mixed[~frame.mask] == 55) and np.all(photograph == 55)


@pytest.mark.parametrize("dtype", [np.int8, np.float16, ">f8", np.int64])
def test_any_dtype_and_stride_will_do(dtype):
    scene = rst101.Scene()
    faces = np.repeat(np.array(FACES, dtype), 2, axis=1)[:, ::2]
    scene.add(
        rst101.Mesh(np.asfortranarray(SQUARE.astype(dtype)), faces),
        np.asfortranarray(at().astype(dtype)),
    )
    assert scene.render(CAMERA).depth.sum() == 4000


def test_a_trimesh_is_taken_as_it_is():
    visual = SimpleNamespace(
        kind="face", face_colors=np.array([[255, 0, 0, 255], [0, 255, 0, 255]])
    )
    scene = rst101.Scene(shading="unlit")
    scene.add(SimpleNamespace(vertices=SQUARE, faces=FACES, visual=visual), at())
    color = scene.render(CAMERA).color
    assert (color[15, 40].tolist(), color[32, 23].tolist()) == ([255, 0, 0], [0, 255, 0])


@pytest.mark.parametrize(
    "name",
    [
        "cases/colours_and_texture.obj",
        "cases/half_pane.obj",
        "cases/wires.obj",
        "cases/alpha_factor_mask.gltf",
        "cases/blend_factor.gltf",
        "cases/emission_only.gltf",
        "cases/mask_vertex.gltf",
        "cases/single_sided.gltf",
        "reported/emission_only.obj",
        "reported/gloss_in_alpha.obj",
        "reported/linear_ramp.gltf",
        "reported/no_normals_flat.gltf",
        "reported/specgloss_metal.gltf",
        "../readers/models/mirror.gltf",
    ],
)
def test_a_real_trimesh_looks_like_its_file(name):
    trimesh = pytest.importorskip("trimesh")
    pytest.importorskip("PIL")
    pictures = []
    for load in rst101.load_mesh, trimesh.load:
        scene = rst101.Scene(background=(10, 20, 30))
        scene.add(load(ROOT / "tests/program" / name), rst101.make_pose([3, 0.3, 0], [0, 0, 6]))
        pictures.append(scene.render(CAMERA).color.astype(int))
    assert np.ptp(pictures[0]) > 20 and np.abs(pictures[0] - pictures[1]).max() <= 2


def test_a_bad_file_is_named_and_a_missing_texture_is_a_warning(tmp_path):
    with pytest.raises(OSError, match="absent"):
        rst101.load_mesh(tmp_path / "absent.ply")
    for name in ["bad_index.dae", "nop.dae", "poly.dae"]:
        with pytest.raises(ValueError, match=name):
            rst101.load_mesh(ROOT / "tests/program/cases" / name)
    (tmp_path / "模型.obj").write_text(
        "mtllib gone.mtl\nv 9 9 9\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 4 2 3\n"
    )
    with pytest.warns(UserWarning, match="gone"):
        mesh = rst101.load_mesh(tmp_path / "模型.obj")
    assert mesh.faces.tolist() == [[3, 1, 2]] and mesh.vertices[0].tolist() == [9, 9, 9]


def test_an_alpha_is_an_opacity():
    for looks in {"colors": (200, 100, 50, 0.5)}, {"face_colors": [[200, 100, 50, 128]] * 2}:
        scene, _ = square_scene(**looks)
        assert np.allclose(scene.render(CAMERA).color[20, 30], [100, 51, 26], atol=1)
    with pytest.raises(ValueError, match="ambiguous"):
        square_scene(colors=(255, 0, 0, 1))


def test_a_mesh_gives_its_colours_uvs_and_texture():
    colors, uv = np.arange(12, dtype=np.uint8).reshape(4, 3), SQUARE[:, :2] / 2 + 0.5
    assert np.array_equal(rst101.Mesh(SQUARE, FACES, colors=colors).colors, colors)
    mesh = rst101.Mesh(SQUARE, FACES, uv=uv, texture=colors[None])
    assert np.array_equal(mesh.uv, uv) and np.array_equal(mesh.corner_uv, uv[FACES])
    assert np.array_equal(mesh.texture[0, :, :3], colors) and mesh.colors is None
    faceted = rst101.Mesh(SQUARE, FACES, face_colors=colors[:2])
    assert np.array_equal(faceted.corner_colors[:, 0], colors[:2])
    with pytest.raises(ValueError, match="corner_colors"):
        _ = faceted.colors


def test_a_trimesh_scenes_cloud_is_drawn_beside_its_faces():
    geometry = {
        "a": SimpleNamespace(vertices=SQUARE, faces=FACES),
        "b": SimpleNamespace(vertices=[[2, 0, 0]]),
    }

    class Graph(dict):
        nodes_geometry = "ab"

    scene = rst101.Scene()
    both = SimpleNamespace(geometry=geometry, graph=Graph({name: (at(), name) for name in "ab"}))
    scene.add(pickle.loads(pickle.dumps(scene.add(both).mesh))).visible = False
    assert scene.render(CAMERA, "triangle_ids").triangle_ids[23, [25, 51]].tolist() == [1, 2]
    assert scene.bounds[1, 0] == 2
