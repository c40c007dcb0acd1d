"""Cameras: their lenses, planes, poses and framing."""

import pickle

import numpy as np
import pytest
from square import ALL, CAMERA, K, at, square_scene

import rst101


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
