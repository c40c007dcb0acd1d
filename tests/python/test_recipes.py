"""The examples, judged by geometry."""

import runpy
from pathlib import Path

import numpy as np
import pytest

import rst101

EXAMPLES = Path(__file__).parents[2] / "examples"
SQUARE = np.array([[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]], float)
FACES = [[0, 1, 2], [0, 2, 3]]


def recipe(file, name):
    return runpy.run_path(str(EXAMPLES / file))[name]


def test_bop_pixel_centres_are_at_a_half(tmp_path):
    (tmp_path / "a.obj").write_text("v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n")
    renderer = recipe("bop_renderer.py", "Renderer")(64, 48, shading="flat")
    renderer.add_object(5, str(tmp_path / "a.obj"), surf_color=(1, 0, 0))
    renderer.add_object(6, str(EXAMPLES / "house.obj"))
    result = renderer.render_object(5, np.eye(3) * 1.01, [[0], [0], [10]], 100, 100, 32, 24)
    expected = np.zeros((48, 64))
    expected[14:34, 22:42] = 10
    assert np.array_equal(result["depth"], expected)
    assert result["rgb"][24, 32].tolist() == [255, 0, 0]


# The toolkit's light is min(1, ambient + n.l). Here n.l is 0.5.
def test_bop_colours_are_the_toolkits(tmp_path):
    (tmp_path / "a.obj").write_text("v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n")
    renderer = recipe("bop_renderer.py", "Renderer")(64, 48, mode="rgb", bg_color=(0, 0, 1, 1))
    renderer.add_object(1, str(tmp_path / "a.obj"), surf_color=(0.8, 0, 0))
    turn = rst101.make_pose([0, np.pi / 3, 0], [0, 0, 0])[:3, :3]
    for ambient, red in (0.25, 153), (0.75, 204):
        renderer.set_light_ambient_weight(ambient)
        result = renderer.render_object(1, turn, [0, 0, 10], 100, 100, 32.5, 24.5)
        assert list(result) == ["rgb"] and result["rgb"][[24, 0], 32].tolist() == [
            [red, 0, 0],
            [0, 0, 255],
        ]


@pytest.mark.parametrize("source", ["colmap", "nerf"])
def test_a_camera_from_a_file_sees_a_point_where_it_should(source):
    # At (-5, 0, 0) it looks along +x, with the world's y down. The point is 1 left and 0.5 below.
    half = 0.5**0.5
    to_world = [[0, 0, -1, -5], [0, -1, 0, 0], [-1, 0, 0, 0], [0, 0, 0, 1]]
    transforms = {"camera_angle_x": 2 * np.arctan(0.32), "frames": [{"transform_matrix": to_world}]}
    camera = (
        recipe("cameras.py", "from_colmap")(
            "1 SIMPLE_RADIAL 64 48 100 32 24 0", f"1 {half} 0 {-half} 0 0 0 5 1 a.png"
        )
        if source == "colmap"
        else recipe("cameras.py", "from_nerf")(transforms, 0, (64, 48))
    )
    scene = rst101.Scene(point_size=2, point_shape="square")
    scene.add(rst101.Mesh([[0, 0.5, 1]]))
    seen = np.argwhere(scene.render(camera).depth == 5)
    assert seen.tolist() == [[33, 11], [33, 12], [34, 11], [34, 12]]


def test_nerfstudios_distortion_and_turned_world_are_undone():
    # The camera is at the origin of COLMAP's world, whose y and z nerfstudio has exchanged.
    applied = [[1, 0, 0, 0], [0, 0, 1, 0], [0, -1, 0, 0]]
    frame = {"transform_matrix": (np.array(applied) @ np.diag([1, -1, -1, 1])).tolist()}
    transforms = {"fl_x": 100, "applied_transform": applied, "frames": [frame]}
    transforms["distortion_params"] = [0.1, 0.2, 0.3, 0, 0.01, 0.02]
    from_nerf = recipe("cameras.py", "from_nerf")
    camera = from_nerf(transforms, 0, (64, 48))
    assert np.allclose(camera.pose, np.eye(4))
    assert np.allclose(camera.distortion, [0.1, 0.2, 0.01, 0.02, 0.3])
    turned = from_nerf(transforms, 0, (64, 48), original_world=False)
    assert np.allclose(turned.pose @ [0, 5, 0, 1], [0, 0, 5, 1])


def test_visible_vertices():
    scene = rst101.Scene()
    far = scene.add(rst101.Mesh(SQUARE, FACES), rst101.make_pose([0.5, 0, 0], [0, 0, 10]))
    scene.add(far.mesh, rst101.make_pose([0, 0, 0], [1, 1, 5]))
    camera = rst101.Camera([[100, 0, 31.5], [0, 100, 23.5], [0, 0, 1]], (64, 48))
    visible = recipe("visible_vertices.py", "visible_vertices")(scene, camera, far)
    assert visible.tolist() == [True, True, False, True]


# The lens moves the second point from column 61.5 to 58.1, where the square hides it.
def test_visible_vertices_through_a_lens():
    scene = rst101.Scene()
    points = scene.add(rst101.Mesh([[0, 0, 10], [15, 0, 10]]))
    scene.add(rst101.Mesh(SQUARE, FACES), rst101.make_pose([0, 0, 0], [7.5, 0, 5]))
    camera = rst101.Camera([[20, 0, 31.5], [0, 20, 23.5], [0, 0, 1]], (64, 48), [-0.05, 0, 0, 0])
    visible = recipe("visible_vertices.py", "visible_vertices")(scene, camera, points)
    assert visible.tolist() == [True, False]


def test_height_map():
    scene = rst101.Scene()
    ramp = SQUARE + np.outer(SQUARE[:, 1], [0, 0, 2]) + [500, 0, 30]
    scene.add(rst101.Mesh(ramp, FACES))
    heights = recipe("height_map.py", "height_map")(scene, 2)
    assert np.allclose(heights, np.repeat([[31.5], [30.5], [29.5], [28.5]], 4, axis=1), atol=1e-6)
