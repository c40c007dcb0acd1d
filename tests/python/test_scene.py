"""The package's results, judged by geometry."""

import copy
import pickle
import re
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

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


@pytest.mark.parametrize("colors", [[1, 0.2, 0, 255], [1.1, 0.2, -0.1], [260.0, 51, -3]])
def test_float_colours_may_be_a_little_out_of_range(colors):
    assert square_scene(colors=colors)[0].render(CAMERA).color[24, 32].tolist() == [255, 51, 0]


def test_an_orthographic_camera_has_a_scale_and_sees_only_ahead():
    scene, square = square_scene()
    scene.add(square.mesh, at(z=-1))
    camera = pickle.loads(pickle.dumps(rst101.Camera.orthographic(4, (64, 48), at(1, 0, 0.5))))
    frame = scene.render(camera, ALL)
    assert frame.mask.sum() == 64 and np.all(frame.depth[20:28, 32:40] == 10.5)
    assert np.allclose(frame.points[20, 32], [0.125, -0.875, 10.5])
    assert np.allclose(frame.normals[20, 32], [0, 0, -1])


def test_a_camera_that_sees_nothing_is_a_warning_and_a_framing_one_sees_all():
    scene, square = square_scene()
    scene.add(square.mesh, at(50, 0, -3) @ np.diag([2, 2, 2, 1]))
    assert scene.bounds.tolist() == [[-1, -2, -3], [52, 2, 10]]
    ids = scene.render(scene.framing_camera((200, 100)), "object_ids").object_ids
    assert set(ids[1:-1, 1:-1].ravel()) == {-1, 0, 1} and ids[[0, -1]].max() == -1
    away = rst101.look_at([0, 0, 20], [0, 0, 30], up=[0, -1, 0])
    assert np.allclose(away, at(z=-20))
    with pytest.warns(UserWarning, match="sees nothing"):
        scene.render(rst101.Camera(K, (64, 48), pose=away), "color")
    with pytest.warns(UserWarning, match=r"poses\[1\]"):
        list(scene.render_poses(CAMERA, [np.eye(4), away]))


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


def test_given_normals_are_in_the_map():
    scene, _ = square_scene(normals=[[0, 3, -4]] * 4)
    assert np.allclose(scene.render(CAMERA, "normals").normals[24, 32], [0, 0.6, -0.8])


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


def test_a_pose_may_scale_and_have_three_rows_and_uint8_is_never_ambiguous():
    scene, square = square_scene()
    square.pose = (at() @ np.diag([0.5, -0.5, 1, 1]))[:3]
    scene.background = np.array([1, 0, 1], np.uint8)
    scene.shading = "lit"
    frame = next(scene.render_poses(CAMERA, [np.eye(4)[:3]], ["mask", "color"]))
    assert frame.mask.sum() == 100 and frame.color[0, 0].tolist() == [1, 0, 1]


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


def test_points_land_where_opencv_puts_them():
    cv2 = pytest.importorskip("cv2")
    camera = rst101.Camera(
        K, (64, 48), [[-0.4, 0.1, 0.01, -0.01, 0.02]], rst101.make_pose([0.02, 0, 1], [0, 0, -7])
    )
    frame = square_scene()[0].render(camera, ["points", "mask"])
    pixels = cv2.projectPoints(
        frame.points[frame.mask], np.zeros(3), np.zeros(3), camera.K, camera.distortion
    )[0]
    assert frame.mask.sum() > 100
    assert np.allclose(pixels[:, 0], np.argwhere(frame.mask)[:, ::-1], atol=1e-3)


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


def test_the_documented_example(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    exec(
        re.search(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text("utf-8"), re.S)[1], {}
    )
    assert capsys.readouterr().out == "4.0\n[3.0, 4.0, 5.0]\n"


def test_near_and_far_cut_and_pickle():
    scene, square = square_scene()
    scene.add(square.mesh, at(z=0.5))
    camera = pickle.loads(pickle.dumps(rst101.Camera(K, (64, 48), near=1, far=20)))
    assert scene.render(camera).depth[24, 32] == 10
    camera.near = None
    assert scene.render(camera).depth[24, 32] == 0.5
    with pytest.raises(ValueError, match="far"):
        camera.near = 30
    assert (camera.near, camera.far) == (None, 20)
    assert np.allclose(camera.project([[1, -1, 10]]), [[41.5, 13.5, 10]])


def test_a_view_from_straight_above_has_x_to_the_right():
    assert np.allclose(rst101.look_at([0, 5, 0], [0, 0, 0]) @ [1, 0, 2, 1], [1, 2, 5, 1])
    assert np.allclose(
        rst101.look_at([0, 0, 5], [0, 0, 0], [0, 0, 1]) @ [1, 2, 0, 1], [1, -2, 5, 1]
    )
    scene, _ = square_scene()
    camera = scene.framing_camera((64, 48), up=[0, 0, 1], view="top", orthographic=True)
    scale = 24 / (1.05 * 2**0.5)
    assert np.allclose(camera.project([1, 1, 10])[:2], [31.5 + scale, 23.5 - scale])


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


def test_a_frame_shows_itself_and_the_package_has_the_projects_version():
    scene, _ = square_scene()
    for name in "color", "depth", "mask":
        png = scene.render(CAMERA, name)._repr_png_()
        assert png[1:4] == b"PNG" and png[16:24] == bytes([0, 0, 0, 64, 0, 0, 0, 48])
    assert f"VERSION {rst101.__version__} " in (ROOT / "CMakeLists.txt").read_text("utf-8")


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
