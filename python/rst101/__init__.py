"""Pictures, depth maps and masks of meshes, with no GPU, display or GL context.

All of it speaks OpenCV's conventions: the camera looks along +z, with x to the right and y down.
Colours are RGB. A wrong argument raises ValueError or TypeError, which names it.
"""

from . import _core
from ._camera import Camera, look_at, make_pose
from ._files import load_camera, load_mesh, load_poses
from ._frame import Frame, MapName
from ._light import Light
from ._mesh import Mesh
from ._scene import Object, Scene

__version__ = _core.VERSION
__all__ = [
    "Camera",
    "Frame",
    "Light",
    "MapName",
    "Mesh",
    "Object",
    "Scene",
    "load_camera",
    "load_mesh",
    "load_poses",
    "look_at",
    "make_pose",
]

# Pickles name a class by its module, which must not be one that may move.
Camera.__module__ = Frame.__module__ = Light.__module__ = Mesh.__module__ = __name__
Object.__module__ = Scene.__module__ = __name__
