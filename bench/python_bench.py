"""The bunny at 640x480 from Python, against pyrender, Open3D's ray caster and VTK."""

import os
import statistics
import sys
import time
import warnings
from collections.abc import Callable

os.environ.setdefault("PYOPENGL_PLATFORM", "osmesa")
os.environ.setdefault("VTK_DEFAULT_OPENGL_WINDOW", "vtkOSOpenGLRenderWindow")

import numpy as np
import open3d
import pyrender
import trimesh
import vtk
from numpy.typing import NDArray
from vtk.util import numpy_support

import rst101

Pose = NDArray[np.float64]
Depth = NDArray[np.float32]
# Takes a pose from the world to the camera and whether colour is wanted too.
Job = Callable[[Pose, bool], Depth]

WIDTH, HEIGHT, FOCAL = 640, 480, 600.0
K = np.array([[FOCAL, 0, (WIDTH - 1) / 2], [0, FOCAL, (HEIGHT - 1) / 2], [0, 0, 1]])
NEAR, FAR = 1.0, 10.0
TO_OPENGL = np.diag([1.0, -1, -1, 1])


def ours(mesh: rst101.Mesh) -> Job:
    scene = rst101.Scene()
    scene.add(mesh)
    camera = rst101.Camera(K, (WIDTH, HEIGHT))

    def job(pose: Pose, color: bool) -> Depth:
        camera.pose = pose
        return scene.render(camera, ["color", "depth"] if color else ["depth"]).depth

    return job


def by_pyrender(mesh: rst101.Mesh) -> Job:
    scene = pyrender.Scene()
    scene.add(pyrender.Mesh.from_trimesh(trimesh.Trimesh(mesh.vertices, mesh.faces)))
    camera = scene.add(pyrender.IntrinsicsCamera(FOCAL, FOCAL, WIDTH / 2, HEIGHT / 2, NEAR, FAR))
    scene.add(pyrender.DirectionalLight(), parent_node=camera)
    renderer = pyrender.OffscreenRenderer(WIDTH, HEIGHT)

    def job(pose: Pose, color: bool) -> Depth:
        scene.set_pose(camera, np.linalg.inv(TO_OPENGL @ pose))
        if color:
            return renderer.render(scene)[1]
        return renderer.render(scene, pyrender.RenderFlags.DEPTH_ONLY)

    return job


def by_open3d(mesh: rst101.Mesh) -> Job:
    """Making rays is slow, so those of each pose are kept. Its colour is smooth diffuse light."""
    scene = open3d.t.geometry.RaycastingScene()
    scene.add_triangles(mesh.vertices.astype(np.float32), mesh.faces.astype(np.uint32))
    corner_k = K + np.array([[0, 0, 0.5], [0, 0, 0.5], [0, 0, 0]])
    rays = {}
    faces = mesh.faces
    normals = trimesh.Trimesh(mesh.vertices, faces, process=False).vertex_normals.astype(np.float32)

    def job(pose: Pose, color: bool) -> Depth:
        key = pose.tobytes()
        if key not in rays:
            rays[key] = scene.create_rays_pinhole(corner_k, pose, WIDTH, HEIGHT)
        hits = scene.cast_rays(rays[key])
        if color:
            ids = hits["primitive_ids"].numpy()
            is_hit = ids != scene.INVALID_ID
            u, v = hits["primitive_uvs"].numpy()[is_hit].T
            a, b, c = np.abs(normals @ pose[2, :3].astype(np.float32))[faces[ids[is_hit]]].T
            picture = np.zeros((HEIGHT, WIDTH, 3), np.uint8)
            picture[is_hit] = (255 * (a + u * (b - a) + v * (c - a)))[:, None]
        return hits["t_hit"].numpy()

    return job


def by_vtk(mesh: rst101.Mesh) -> Job:
    data = vtk.vtkPolyData(points=mesh.vertices.astype(np.float32), polys=vtk.vtkCellArray())
    data.GetPolys().SetData(
        3, numpy_support.numpy_to_vtk(mesh.faces.ravel().astype(np.int64), deep=True)
    )
    mapper = vtk.vtkPolyDataMapper()
    mapper.SetInputData(data)
    renderer = vtk.vtkRenderer()
    renderer.AddActor(vtk.vtkActor(mapper=mapper))
    window = vtk.vtkRenderWindow(off_screen_rendering=True, multi_samples=0, size=(WIDTH, HEIGHT))
    window.AddRenderer(renderer)
    camera = renderer.GetActiveCamera()
    camera.SetViewAngle(np.degrees(2 * np.arctan(HEIGHT / 2 / FOCAL)))
    depths, colors = vtk.vtkFloatArray(), vtk.vtkUnsignedCharArray()

    def job(pose: Pose, color: bool) -> Depth:
        to_world = np.linalg.inv(pose)
        camera.SetPosition(to_world[:3, 3])
        camera.SetFocalPoint(to_world[:3, 3] + to_world[:3, 2])
        camera.SetViewUp(-to_world[:3, 1])
        camera.SetClippingRange(NEAR, FAR)
        window.Render()
        if color:
            window.GetPixelData(0, 0, WIDTH - 1, HEIGHT - 1, 1, colors, 0)
        window.GetZbufferData(0, 0, WIDTH - 1, HEIGHT - 1, depths)
        z = numpy_support.vtk_to_numpy(depths).reshape(HEIGHT, WIDTH)[::-1]
        return NEAR * FAR / (FAR - z * (FAR - NEAR))

    return job


def milliseconds(jobs: list[Job], poses: list[Pose], color: bool) -> list[float]:
    """They take turns, each after a frame that warms the caches. The median frame counts."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(7):
        for job, own in zip(jobs, times):
            job(poses[-1], color)
            for pose in poses:
                start = time.perf_counter()
                job(pose, color)
                own.append(1000 * (time.perf_counter() - start))
    return [statistics.median(own) for own in times]


def call_microseconds() -> float:
    """A whole call with nothing to draw, which is more than the binding adds."""
    scene = rst101.Scene()
    camera = rst101.Camera(K, (1, 1))
    warnings.filterwarnings("ignore", "the camera sees nothing")
    start = time.perf_counter()
    for _ in range(10000):
        scene.render(camera)
    return 100 * (time.perf_counter() - start)


def main() -> None:
    mesh = rst101.load_mesh(sys.argv[1])
    poses = [
        rst101.make_pose(rvec, [0, 0, 4])
        for rvec in np.random.default_rng(1).uniform(-2, 2, (12, 3))
    ]
    jobs = {
        "ours": ours(mesh),
        "pyrender": by_pyrender(mesh),
        "Open3D": by_open3d(mesh),
        "VTK": by_vtk(mesh),
    }
    expected = jobs["ours"](poses[0], False)
    for name, job in jobs.items():
        # pyrender takes its depth from one of four samples, a third of a pixel from the centre.
        errors = np.abs(job(poses[0], False) - expected)[expected > 0]
        if np.mean(errors > (0.02 if name == "pyrender" else 0.001)) > 0.03:
            sys.exit(f"{name}'s depths differ")
    print("ms a frame".ljust(20), *(name.rjust(10) for name in [*jobs, "ratio"]))
    for label, color in [("depth", False), ("colour and depth", True)]:
        times = milliseconds(list(jobs.values()), poses, color)
        print(label.ljust(20), *(f"{value:10.2f}" for value in [*times, min(times[1:]) / times[0]]))
    print(f"an empty call: {call_microseconds():.0f} microseconds")


if __name__ == "__main__":
    main()
