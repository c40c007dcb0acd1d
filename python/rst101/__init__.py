"""Pictures, depth maps and masks of meshes, with no GPU, display or GL context.

All of it speaks OpenCV's conventions: the camera looks along +z, with x to the right and y down.
Colours are RGB. A wrong argument raises ValueError or TypeError, which names it.
"""

from ._camera import Camera, make_pose
from ._mesh import Mesh, load_mesh
from ._scene import Frame, MapName, Object, Scene

__all__ = ["Camera", "Frame", "MapName", "Mesh", "Object", "Scene", "load_mesh", "make_pose"]

# Pickles name a class by its module, which must not be one that may move.
Camera.__module__ = Frame.__module__ = Mesh.__module__ = __name__
