"""A scene's objects, settings and maps, judged by geometry."""

import pickle
import re

import numpy as np
import pytest
from square import ALL, CAMERA, FACES, ROOT, SQUARE, K, at, square_scene

import rst101


def test_every_map_of_a_square():
    scene, square = square_scene(colors=(250, 100, 50))
    frame = scene.render(CAMERA, ALL)
    mask = np.zeros((48, 64), bool)
    mask[14:34, 22:42] = True
    assert frame.mask.dtype == bool and np.array_equal(frame.mask, mask)
    assert np.array_equal(frame.depth, 10 * mask)
    assert np.array_equal(frame.object_ids, np.where(mask, 0, -1))
    assert frame.color[20, 30].tolist() == [250, 100, 50] and frame.color[0, 0].tolist() == [
        1,
        2,
        3,
    ]
    assert (frame.triangle_ids[15, 40], frame.triangle_ids[32, 23]) == (0, 1)
    assert np.allclose(frame.points[15, 40], [0.85, -0.85, 10])
    assert np.allclose(frame.normals[mask], [0, 0, -1])
    assert np.allclose(
        scene.interpolate(frame, square, SQUARE)[mask] + [0, 0, 10], frame.points[mask], atol=1e-5
    )
    assert np.array_equal(scene.interpolate(frame, square, [7] * 4), 7 * mask)
    assert scene.interpolate(frame, square, np.ones((4, 700))).shape == (48, 64, 700)


def test_settings_can_be_assigned_to_and_a_wrong_one_changes_nothing():
    scene, _ = square_scene()
    scene.background = np.array([1, 0.2, 0])
    with pytest.raises(ValueError, match="shading"):
        scene.shading = "toon"
    with pytest.raises(AttributeError):
        scene.backgorund = (0, 0, 0)
    assert scene.shading == "unlit" and scene.render(CAMERA).color[0, 0].tolist() == [255, 51, 0]


def test_colour_opacity_and_a_light_of_ones_own():
    scene, square = square_scene(uv=SQUARE[:, :2], texture=np.zeros((2, 2, 3)))
    scene.shading = "flat"
    scene.light = rst101.Light(direction=(0, 4, 3), ambient=0.25)
    square.color = (200, 100, 0)
    assert scene.render(CAMERA).color[24, 32].tolist() == [140, 70, 0]
    scene.light = rst101.Light(position=(0.05, 0.05, 0), ambient=0)
    square.opacity = 0.25
    assert scene.render(CAMERA).color[24, 32].tolist() == [51, 26, 2]
    square.color, square.opacity = None, 1
    assert scene.render(CAMERA).color[24, 32].tolist() == [0, 0, 0]


def test_points_are_tested_against_meshes_and_show_through_glass():
    scene, square = square_scene(colors=(0, 0, 200))
    points = [[np.nan] * 3, [0.025, 0.025, 5], [-1.1, 0.1, 20], [3.1, 0.1, 20]]
    cloud = scene.add(rst101.Mesh(points, colors=(200, 0, 0)))
    frame = scene.render(CAMERA, ALL)
    row = [32, 26, 47]
    assert frame.depth[24, row].tolist() == [5, 10, 20]
    assert frame.object_ids[24, row].tolist() == [1, 0, 1]
    assert frame.triangle_ids[24, [32, 47]].tolist() == [1, 3]
    assert frame.color[24, row].tolist() == [[200, 0, 0], [0, 0, 200], [200, 0, 0]]
    assert scene.interpolate(frame, cloud, [9, 8, 7, 6])[24, row].tolist() == [8, 0, 6]
    square.opacity = 0.5
    assert scene.render(CAMERA).color[24, 26].tolist() == [100, 0, 100]
    scene.remove(square)
    cloud.vertices = np.array(points)[[0, 3, 3, 3]]
    for shape, count in ("disc", 21), ("square", 25):
        scene.point_size, scene.point_shape = 5, shape
        frame = scene.render(CAMERA, ["mask", "alpha"])
        assert frame.mask.sum() == count and np.array_equal(frame.color[..., 3] > 0, frame.mask)


def test_the_same_vertices_keep_their_normals():
    scene = rst101.Scene()
    tent = np.array([[0, 0, -0.2], [-1, -1, 0], [2, -1, 0], [1, 1, 0], [-1, 2, 0]])
    part = scene.add(rst101.Mesh(tent, [[0, i, i % 4 + 1] for i in range(1, 5)]), at())
    before = scene.render(CAMERA).color
    part.vertices = tent
    assert np.array_equal(scene.render(CAMERA).color, before)


def test_objects_move_deform_hide_and_go():
    scene, far = square_scene()
    near = scene.add(far.mesh, pose=at(0.5, 0, 5))
    assert scene.render(CAMERA, "object_ids").object_ids[24, [30, 50]].tolist() == [1, 1]
    assert scene.silhouette(CAMERA, far).sum() == 400
    near.visible = False
    far.vertices = SQUARE / 2
    assert scene.render(CAMERA, "mask").mask.sum() == 100
    far.pose = at(z=5)
    assert np.array_equal(far.pose, at(z=5)) and np.array_equal(near.vertices, SQUARE)
    assert scene.render(CAMERA).depth.max() == 5
    scene.remove(far)
    assert scene.add(near.mesh).id == 2
    with pytest.raises(ValueError, match="removed"):
        far.pose = at()
    with pytest.raises(ValueError, match="read-only"):
        near.pose[0, 3] = 1


def test_results_are_the_librarys_memory_and_never_change():
    scene, square = square_scene()
    frame = scene.render(CAMERA, ALL)
    before = pickle.loads(pickle.dumps(frame))
    square.pose = at(1, 1, 4)
    scene.render(CAMERA, ALL)
    del scene, square
    for name in ALL:
        assert not getattr(frame, name).flags.owndata
        assert np.array_equal(getattr(frame, name), getattr(before, name))


def test_a_batch_is_of_the_scene_as_it_was():
    scene, square = square_scene()
    frames = scene.render_poses(CAMERA, [at(z=z) for z in range(50)], ["depth"])
    scene.remove(square)
    assert [frame.depth.max() for frame in frames] == list(range(10, 60))


def test_a_pose_may_scale_and_have_three_rows_and_uint8_is_never_ambiguous():
    scene, square = square_scene()
    square.pose = (at() @ np.diag([0.5, -0.5, 1, 1]))[:3]
    scene.background = np.array([1, 0, 1], np.uint8)
    scene.shading = "lit"
    frame = next(scene.render_poses(CAMERA, [np.eye(4)[:3]], ["mask", "color"]))
    assert frame.mask.sum() == 100 and frame.color[0, 0].tolist() == [1, 0, 1]


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("vertices", lambda s, o: rst101.Mesh(SQUARE[:, :2], FACES)),
        ("vertices", lambda s, o: rst101.Mesh(SQUARE * np.nan, FACES)),
        ("vertices", lambda s, o: setattr(o, "vertices", SQUARE[:3])),
        ("vertices", lambda s, o: setattr(o, "vertices", "abc")),
        ("faces", lambda s, o: rst101.Mesh(SQUARE, [[0, 1, 4]])),
        ("faces", lambda s, o: rst101.Mesh(SQUARE, [[0, 1, -1]])),
        ("faces", lambda s, o: rst101.Mesh(SQUARE, [[0, 1, 2**32]])),
        ("faces", lambda s, o: rst101.Mesh(SQUARE, [[0, 1, 1.5]])),
        ("colors", lambda s, o: rst101.Mesh(SQUARE, FACES, colors=[300, 0, 0])),
        ("colors", lambda s, o: rst101.Mesh(SQUARE, FACES, colors=[0.5, 0.5, 2.1])),
        ("uv", lambda s, o: rst101.Mesh(SQUARE, FACES, texture=np.ones((2, 2)))),
        ("mesh", lambda s, o: s.add("part.ply")),
        ("pose", lambda s, o: s.add(o.mesh, at().T)),
        ("pose", lambda s, o: setattr(o, "pose", np.diag([2, 2, 0, 1]))),
        ("pose", lambda s, o: rst101.Camera(K, (64, 48), pose=np.diag([2, 2, 2, 1]))),
        ("ambiguous", lambda s, o: rst101.Scene(background=(1, 1, 1))),
        ("ambiguous", lambda s, o: rst101.Mesh(SQUARE, FACES, colors=[1, 0, 0])),
        (
            "another scene",
            lambda s, o: s.interpolate(square_scene()[0].render(CAMERA, ALL), o, SQUARE),
        ),
        ("poses", lambda s, o: s.render_poses(CAMERA, [at(), at() * np.nan])),
        ("K", lambda s, o: rst101.Camera(np.transpose(K), (64, 48))),
        ("size", lambda s, o: rst101.Camera(K, (0, 48))),
        ("distortion", lambda s, o: rst101.Camera(K, (64, 48), [1, 2, 3])),
        ("camera", lambda s, o: s.render(None)),
        ("maps", lambda s, o: s.render(CAMERA, ["colour"])),
        ("frame", lambda s, o: s.interpolate(s.render(CAMERA), o, SQUARE)),
        ("values", lambda s, o: s.interpolate(s.render(CAMERA, ALL), o, SQUARE[:3])),
        ("obj", lambda s, o: rst101.Scene().remove(o)),
        ("photograph", lambda s, o: s.render(CAMERA, "alpha").overlay(np.zeros((5, 5, 3)))),
    ],
)
def test_a_wrong_argument_is_named(name, call):
    with pytest.raises((ValueError, TypeError), match=name):
        call(*square_scene())


def test_the_documented_example(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    exec(
        re.search(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text("utf-8"), re.S)[1], {}
    )
    assert capsys.readouterr().out == "4.0\n[3.0, 4.0, 5.0]\n"


def test_a_frame_shows_itself_and_the_package_has_the_projects_version():
    scene, _ = square_scene()
    for name in "color", "depth", "mask":
        png = scene.render(CAMERA, name)._repr_png_()
        assert png[1:4] == b"PNG" and png[16:24] == bytes([0, 0, 0, 64, 0, 0, 0, 48])
    assert f"VERSION {rst101.__version__} " in (ROOT / "CMakeLists.txt").read_text("utf-8")
