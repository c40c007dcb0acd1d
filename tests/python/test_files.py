"""Calibrations and poses from files, and the settings that the program has too."""

import numpy as np
import pytest

import rst101

K = [[100, 0, 31.5], [0, 100, 23.5], [0, 0, 1]]


def test_a_calibration_gives_a_camera(tmp_path):
    path = tmp_path / "相机.json"
    path.write_text(f'{{"camera_matrix": {K}, "dist": [0.1, 0, 0, 0, 0]}}')
    with pytest.raises(ValueError, match="gives none"):
        rst101.load_camera(path)
    camera = rst101.load_camera(path, size=(64, 48))
    assert (camera.K.tolist(), camera.size, camera.distortion[0]) == (K, (64, 48), 0.1)

    path.write_text(f'{{"K": {K}, "width": 64, "height": 48}}')
    with pytest.warns(UserWarning, match="no 'distortion_coefficients'"):
        assert rst101.load_camera(path).size == (64, 48)
    with pytest.raises(ValueError, match="calibrated at"):
        rst101.load_camera(path, size=(32, 24), distortion=[])
    path.write_text(f'{{"K": {K}, "model": "fisheye"}}')
    with pytest.raises(ValueError, match=r"相机\.json: its lens model"):
        rst101.load_camera(path)


def test_poses_are_matrices_by_rows(tmp_path):
    path = tmp_path / "poses.csv"
    path.write_text(f"tx,ty,tz,rx,ry,rz\n1,2,3,0,0,{np.pi / 2}\n")
    expected = [[0, -1, 0, 1], [1, 0, 0, 2], [0, 0, 1, 3], [0, 0, 0, 1]]
    assert np.allclose(rst101.load_poses(path), [expected])


def test_wireframe_filter_and_interpolation():
    # The left side is twice as near as the right, so the middle of the picture is a third of the
    # way along in space, where the texture is still black, and halfway on the screen.
    corners = [[-1, -1, 4], [2, -2, 8], [2, 2, 8], [-1, 1, 4]]
    uv = [[0, 0], [1, 0], [1, 1], [0, 1]]
    texture = np.array([[0, 0, 255, 255, 255]], np.uint8)
    scene = rst101.Scene(shading="unlit", filter="nearest")
    scene.add(rst101.Mesh(corners, [[0, 1, 2], [0, 2, 3]], uv=uv, texture=texture))

    def middle():
        return scene.render(rst101.Camera(K, (64, 48))).color[30, 32, 0]

    assert middle() == 0
    scene.filter = "bilinear"
    assert middle() == pytest.approx(255 * (5 * 25.5 / 74.5 - 1.5), abs=2)
    scene.interpolation = "affine"
    assert middle() == 255
    scene.wireframe = True
    assert middle() == 0
