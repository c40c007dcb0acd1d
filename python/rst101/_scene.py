"""Objects with poses, and what a camera sees of them."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Iterator
from typing import Any, Generic, Literal, Protocol, TypeVar, cast, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arrays import (
    alpha_values,
    color_values,
    doubles,
    frozen,
    integers,
    numbers,
    pose_matrix,
    with_last_row,
)
from ._camera import Camera
from ._forks import fork_safe_lock
from ._frame import MAP_NAMES, Frame, MapName
from ._light import Light
from ._mesh import Mesh
from ._trimesh import as_mesh

# These are in the order of the library's enums.
Shading = Literal["unlit", "lit", "normals", "flat"]
AntiAliasing = Literal["off", "2x2", "4x4", "rotated"]
Culling = Literal["file", "back", "front"]
PointShape = Literal["disc", "square"]
Filter = Literal["file", "nearest", "bilinear", "trilinear"]
Interpolation = Literal["perspective", "affine"]
Side = Literal["front", "back", "left", "right", "top", "bottom", "oblique"]

Value = TypeVar("Value")

_SEES_NOTHING = (
    " sees nothing. It looks along +z, and its pose takes the world to the camera: check that and "
    "the units against scene.bounds, or start from scene.framing_camera(size)"
)


class MeshLike(Protocol):
    """Such as a trimesh.Trimesh or PointCloud."""

    @property
    def vertices(self) -> ArrayLike: ...


class SceneLike(Protocol):
    """Such as a trimesh.Scene."""

    @property
    def graph(self) -> object: ...
    @property
    def geometry(self) -> object: ...


class Object:
    """A mesh in a scene. Once it is removed, using it raises ValueError."""

    __slots__ = ("_id", "_mesh", "_scene")

    def __init__(self, scene: Scene, number: int, mesh: Mesh) -> None:
        self._scene = scene
        self._id = number
        self._mesh = mesh

    @property
    def id(self) -> int:
        """Its value in `object_ids`. They count from 0, and none is used again."""
        return self._id

    @property
    def mesh(self) -> Mesh:
        """The mesh that it was added with."""
        return self._mesh

    @property
    def pose(self) -> NDArray[np.float64]:
        """4x4, from the mesh's coordinates to the world's."""
        with self._scene._lock:
            return frozen(self._scene._core.pose(self._id))

    @pose.setter
    def pose(self, value: ArrayLike) -> None:
        pose = pose_matrix(value)
        with self._scene._lock:
            self._scene._core.set_pose(self._id, pose)

    @property
    def vertices(self) -> NDArray[np.float64]:
        """N x 3, as `Mesh.vertices`. New ones change this object alone.

        Its normals are then computed afresh, with the sharp edges of the mesh as it was added.
        """
        with self._scene._lock:
            return frozen(self._scene._core.vertices(self._id))

    @vertices.setter
    def vertices(self, value: ArrayLike) -> None:
        vertices = doubles(value, "vertices", (None, 3))
        with self._scene._lock:
            self._scene._core.set_vertices(self._id, vertices)
            self._scene._deformed.add(self._id)

    @property
    def color(self) -> ArrayLike | None:
        """RGB, in place of the mesh's colours and textures; or None, for those.

        Assigning RGBA sets the opacity too.
        """
        with self._scene._lock:
            rgb = self._scene._core.color(self._id)
        return None if rgb is None else frozen(np.rint(rgb).astype(np.uint8))

    @color.setter
    def color(self, value: ArrayLike | None) -> None:
        given = np.empty(0) if value is None else numbers(value, "color", (3,), (4,))
        rgb = color_values(given[:3], "color", (None,))
        with self._scene._lock:
            if len(given) == 4:
                self.opacity = float(alpha_values(given, "color"))
            self._scene._core.set_color(self._id, rgb)

    @property
    def opacity(self) -> float:
        """From 0 to 1, times the mesh's own. A point cloud's is always 1."""
        with self._scene._lock:
            return self._scene._core.opacity(self._id)

    @opacity.setter
    def opacity(self, value: float) -> None:
        share = float(numbers(value, "opacity", ()))
        with self._scene._lock:
            self._scene._core.set_opacity(self._id, share)

    @property
    def visible(self) -> bool:
        """Whether it is drawn."""
        with self._scene._lock:
            return self._scene._core.is_visible(self._id)

    @visible.setter
    def visible(self, value: bool) -> None:
        with self._scene._lock:
            self._scene._core.set_visible(self._id, bool(value))


class _Setting(Generic[Value]):
    """One of Scene's arguments, as an attribute."""

    def __set_name__(self, owner: type[Scene], name: str) -> None:
        self._name = name

    def __get__(self, scene: Scene | None, owner: type[Scene]) -> Value:
        return cast(Value, self if scene is None else scene._settings[self._name])

    def __set__(self, scene: Scene, value: Value) -> None:
        scene._configure(**{self._name: value})


class Scene:
    """Objects with poses. Threads may share one, and then take turns.

    Each argument can be assigned to later, as `scene.background = (255, 255, 255)`.

    Args:
        shading: "lit", "flat" with each face's own normal, "unlit", or "normals".
        anti_aliasing: Of the colour. The other maps belong to each pixel's centre.
        background: RGB.
        culling: The faces to leave out. "file" is the backs of those that a file has as one-sided.
        threads: 0 for all cores.
        light: In place of the built-in lights, which move with the camera as it does.
        edges: Whether the triangles' visible edges are drawn over them.
        outlines: Whether silhouettes, steps and creases are drawn, as dark lines over the faces.
        point_size: Of point clouds, from 1 to 256 pixels.
        point_shape: "disc" or "square".
        wireframe: Whether the colour has only the triangles' edges, hidden ones too.
        filter: How textures are filtered. "file" is as each model says, which is mostly trilinear.
        interpolation: "affine" leaves out the perspective correction.
    """

    __slots__ = ("_background", "_core", "_deformed", "_lock", "_meshes", "_settings")

    shading = _Setting[Shading]()
    anti_aliasing = _Setting[AntiAliasing]()
    background = _Setting[ArrayLike]()
    culling = _Setting[Culling]()
    threads = _Setting[int]()
    light: _Setting[Light | None] = _Setting()
    edges = _Setting[bool]()
    outlines = _Setting[bool]()
    point_size = _Setting[float]()
    point_shape = _Setting[PointShape]()
    wireframe = _Setting[bool]()
    filter = _Setting[Filter]()
    interpolation = _Setting[Interpolation]()

    def __init__(
        self,
        *,
        shading: Shading = "lit",
        anti_aliasing: AntiAliasing = "2x2",
        background: ArrayLike = (0, 0, 0),
        culling: Culling = "file",
        threads: int = 0,
        light: Light | None = None,
        edges: bool = False,
        outlines: bool = False,
        point_size: float = 3,
        point_shape: PointShape = "disc",
        wireframe: bool = False,
        filter: Filter = "file",
        interpolation: Interpolation = "perspective",
    ) -> None:
        self._lock = fork_safe_lock()
        self._core = _core.Scene()
        self._meshes: dict[int, Mesh] = {}
        self._deformed: set[int] = set()
        self._settings: dict[str, Any] = {}
        self._background: NDArray[Any] = np.zeros(3)  # With its dtype, which gives its scale.
        self._configure(
            shading=shading,
            anti_aliasing=anti_aliasing,
            background=background,
            culling=culling,
            threads=threads,
            light=light,
            edges=edges,
            outlines=outlines,
            point_size=point_size,
            point_shape=point_shape,
            wireframe=wireframe,
            filter=filter,
            interpolation=interpolation,
        )

    def _configure(self, **changes: Any) -> None:
        with self._lock:
            new = self._settings | changes
            new["threads"] = int(integers(new["threads"], "threads", ()))
            if new["threads"] > 256:
                raise ValueError("threads: give from 0 (all) to 256")
            background = numbers(changes.get("background", self._background), "background", (3,))
            new["background"] = tuple(background.tolist())
            light = new["light"]
            if not (light is None or isinstance(light, Light)):
                raise TypeError(f"light: it must be a Light or None, not {type(light).__name__}")
            self._core.configure(
                _choice(new["shading"], "shading", get_args(Shading)),
                _choice(new["anti_aliasing"], "anti_aliasing", get_args(AntiAliasing)),
                color_values(background, "background", (3,)),
                _choice(new["culling"], "culling", get_args(Culling)),
                new["threads"],
                None if light is None else light._core,
                bool(numbers(new["edges"], "edges", ())),
                float(numbers(new["point_size"], "point_size", ())),
                _choice(new["point_shape"], "point_shape", get_args(PointShape)),
                bool(numbers(new["wireframe"], "wireframe", ())),
                _choice(new["filter"], "filter", get_args(Filter)),
                _choice(new["interpolation"], "interpolation", get_args(Interpolation)),
                bool(numbers(new["outlines"], "outlines", ())),
            )
            self._settings, self._background = new, background.copy()

    # Users store these, so the keys stay as they are.
    def __getstate__(self) -> dict[str, Any]:
        with self._lock:
            objects = [
                {
                    "mesh": mesh,
                    "pose": self._core.pose(number),
                    "color": self._core.color(number),
                    "opacity": self._core.opacity(number),
                    "visible": self._core.is_visible(number),
                    "vertices": self._core.vertices(number) if number in self._deformed else None,
                }
                for number, mesh in self._meshes.items()
            ]
            settings = self._settings | {"background": self._background}
            return {"settings": settings, "objects": objects, "ids": self._core.identities()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Scene.__init__(self, **state["settings"])
        for each, (number, _) in zip(state["objects"], state["ids"][0]):
            own = self._core.add(each["mesh"]._core, each["pose"])
            self._core.set_color(own, np.array(each["color"] or [], np.float64))
            self._core.set_opacity(own, each["opacity"])
            self._core.set_visible(own, each["visible"])
            self._meshes[number] = each["mesh"]
            if each["vertices"] is not None:
                self._core.set_vertices(own, each["vertices"])
                self._deformed.add(number)
        self._core.set_identities(state["ids"])

    @property
    def objects(self) -> list[Object]:
        """In the order of their ids. Use it to reach those of a copy."""
        with self._lock:
            return [Object(self, number, mesh) for number, mesh in self._meshes.items()]

    def add(
        self,
        mesh: Mesh | MeshLike | SceneLike,
        pose: ArrayLike | None = None,
        *,
        color: ArrayLike | None = None,
        opacity: float = 1.0,
    ) -> Object:
        """Adds a Mesh, or trimesh's Trimesh, PointCloud or whole Scene, as one object.

        Its pose takes it to the world: 4x4 or 3x4, and it may scale or mirror.
        """
        own = as_mesh(mesh)
        matrix = pose_matrix(pose)
        with self._lock:
            obj = Object(self, self._core.add(own._core, matrix), own)
            self._meshes[obj.id] = own
            try:
                obj.color = color
                alpha, obj.opacity = obj.opacity, opacity
                obj.opacity *= alpha
            except (TypeError, ValueError):
                self.remove(obj)
                raise
            return obj

    @property
    def bounds(self) -> NDArray[np.float64]:
        """2 x 3: the least and the greatest corner of the visible objects, in the world."""
        with self._lock:
            corners = self._core.bounds()
        if np.any(corners[0] > corners[1]):
            raise ValueError("scene: it has no visible object, and so no bounds")
        return frozen(corners)

    def framing_camera(
        self,
        size: ArrayLike,
        up: ArrayLike | None = None,
        *,
        view: Side | ArrayLike = "oblique",
        orthographic: bool = False,
    ) -> Camera:
        """Shows every visible object. It warns if it leaves out stray points of a cloud.

        Args:
            size: The width and height.
            up: By default that of the first object's file: z for STL, and mostly y.
            view: A side, or the direction from the objects to the camera. "oblique" is from the
                front, a little to the right and above. The front is +z, or -y where z is up.
            orthographic: Whether it has no perspective.
        """
        width, height = integers(size, "size", (2,)).tolist()
        top = np.empty(0) if up is None else doubles(up, "up", (3,))
        side = _choice(view, "view", get_args(Side)) if isinstance(view, str) else 0
        direction = np.empty(0) if isinstance(view, str) else doubles(view, "view", (3,))
        with self._lock:
            matrix, pose, lines = self._core.framing_camera(
                width, height, top, side, direction, bool(orthographic)
            )
        for line in lines:
            warnings.warn(line, stacklevel=2)
        if orthographic:
            return Camera.orthographic(matrix[0, 0], size, pose)
        return Camera(matrix, size, pose=pose)

    def remove(self, obj: Object) -> None:
        """Removes an object. The others keep their ids."""
        with self._lock:
            self._core.remove(self._id_of(obj))
            del self._meshes[obj.id]

    def render(
        self, camera: Camera, maps: Iterable[MapName] | MapName = ("color", "depth")
    ) -> Frame:
        """Draws any of the maps that Frame lists. It warns if the camera sees nothing."""
        lens = _core_of(camera)
        wanted = _wanted(maps)
        with self._lock:
            drawn = self._core.render(lens, camera.pose, wanted)[0]
            if "_is_empty" in drawn:
                warnings.warn("the camera" + _SEES_NOTHING, stacklevel=2)
            return Frame(drawn)

    def render_poses(
        self,
        camera: Camera,
        poses: ArrayLike,
        maps: Iterable[MapName] | MapName = ("color", "depth"),
    ) -> Iterator[Frame]:
        """Yields a frame for each of N camera poses, of the scene as it is at this call.

        They are drawn a few at a time, a pose to a thread, so memory stays flat.
        """
        lens = _core_of(camera)
        wanted = _wanted(maps)
        matrices = doubles(poses, "poses", (None, 4, 4), (None, 3, 4), (0,))
        matrices = with_last_row(matrices) if len(matrices) else matrices
        for i, pose in enumerate(matrices):
            _core.check_pose(pose, f"poses[{i}]")
        with self._lock:
            self._core.render(lens, np.empty((0, 4, 4)), wanted)  # It keeps the lens's rays.
            copy = self._core.copy()
        # A batch is short enough for Ctrl-C to be heard, and holds a few million pixels a thread.
        each = min(max(2_000_000 // (camera.size[0] * camera.size[1]), 1), 8)
        step = each * (self.threads or _core.thread_count())

        def frames() -> Iterator[Frame]:
            has_warned = False
            for first in range(0, len(matrices), step):
                batch = copy.render(lens, matrices[first : first + step], wanted)
                for i, drawn in enumerate(batch, first):
                    if not has_warned and "_is_empty" in drawn:
                        warnings.warn(f"the camera at poses[{i}]" + _SEES_NOTHING, stacklevel=2)
                        has_warned = True
                    yield Frame(drawn)

        return frames()

    def silhouette(self, camera: Camera, obj: Object) -> NDArray[np.bool_]:
        """The mask that the object would have if nothing hid it."""
        with self._lock:
            return self._core.silhouette(_core_of(camera), self._id_of(obj)).view(np.bool_)

    def interpolate(self, frame: Frame, obj: Object, values: ArrayLike) -> NDArray[np.float32]:
        """Spreads N or N x C values, a row for each vertex, over the object's pixels.

        The rest get 0. The frame needs "object_ids", "triangle_ids" and "barycentrics".
        """
        if not isinstance(frame, Frame):
            raise TypeError(f"frame: it must be a Frame, not {type(frame).__name__}")
        if not {"object_ids", "triangle_ids", "barycentrics"} <= vars(frame).keys():
            raise ValueError('frame: it needs "object_ids", "triangle_ids" and "barycentrics"')
        array = numbers(values, "values", (None,), (None, None)).astype(np.float32, copy=False)
        rows = array[:, None] if array.ndim == 1 else array
        keys = vars(frame).get("_object_keys", np.empty(0, np.uint64))
        with self._lock:
            result = self._core.interpolate(
                frame.object_ids,
                frame.triangle_ids,
                frame.barycentrics,
                keys,
                self._id_of(obj),
                rows,
            )
        return result.reshape(frame.object_ids.shape + array.shape[1:])

    def _id_of(self, obj: Object) -> int:
        if not isinstance(obj, Object):
            raise TypeError(f"obj: it must be what Scene.add returned, not {type(obj).__name__}")
        if obj._scene is not self:
            raise ValueError("obj: it belongs to another scene")
        return obj.id


def _choice(value: object, name: str, choices: tuple[str, ...]) -> int:
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name}: {value!r} is not one of {', '.join(choices)}")
    return choices.index(value)


def _wanted(maps: Iterable[str] | str) -> int:
    if not isinstance(maps, Iterable):
        raise TypeError(f"maps: it must be a list of names, not {type(maps).__name__}")
    names = [maps] if isinstance(maps, str) else maps
    return sum({_core.MAP_BITS[MAP_NAMES[_choice(name, "maps", MAP_NAMES)]] for name in names})


def _core_of(camera: Camera) -> _core.Camera:
    if not isinstance(camera, Camera):
        raise TypeError(f"camera: it must be a Camera, not {type(camera).__name__}")
    return camera._core
