#!/bin/bash
# Installs the wheel as a user would: beside cv2, and for each Python with nothing but NumPy.
# Usage: wheel_test.sh WHEEL SYSROOT PYTHON_VERSION...
# The sysroot holds the oldest glibc that the wheel's name promises.
set -euo pipefail
wheel=$(realpath "$1")
old_glibc=$(realpath "$2")/lib64
versions=("${@:3}")
root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
unset PYTHONPATH DISPLAY
export PYTHONDONTWRITEBYTECODE=1 PYTHONNOUSERSITE=1 PIP_ROOT_USER_ACTION=ignore

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# install_with FOLDER PACKAGE...
install_with() {
    micromamba create -qy -p "$scratch/$1" -c conda-forge pip "${@:2}"
    "$1/bin/python" -m pip install -q --no-index "$wheel"
}

echo "It is under 20 MB"
[ "$(stat -c %s "$wheel")" -lt 20000000 ] || fail "it is larger; build it for fewer Pythons"

echo "It works beside cv2, whichever is imported first"
install_with full "python=${versions[0]}" py-opencv pytest trimesh pillow patchelf
for order in cv2,rst101 rst101,cv2; do
    full/bin/python -c "import $order, pytest, sys; sys.exit(pytest.main(sys.argv[1:]))" \
        -q -p no:cacheprovider "$root/tests/python"
done

echo "It holds the licences"
full/bin/python -m zipfile --extract "$wheel" contents
for library in assimp draco eigen3 highway isal libjpeg-turbo libpng1.6 libstb libstdc++ libwebp meshoptimizer \
    minizip nlohmann-json3 opencv pybind11 tiff utfcpp zlib; do
    test -s contents/*.dist-info/licenses/$library.txt || fail "it lacks that of $library"
done

echo "It links to glibc alone, exports one symbol, and has the widest vector target"
for module in contents/rst101/*.so; do
    needs=$(readelf --dynamic "$module" | awk '/NEEDED|PATH/ { print $NF }')
    if grep -vE '^\[(lib(c|m|dl|rt|pthread)|ld-linux-x86-64)\.so\.[0-9]\]$' <<<"$needs"; then
        fail "$module needs those"
    fi
    [ "$(nm --dynamic --defined-only --just-symbols "$module")" = PyInit__core ] || fail "$module exports more"
    grep -q AVX3 "$module" || fail "$module lacks AVX-512"
done

full/bin/python - <<'END'
import cv2, numpy
for kind in "png", "jpg", "bmp", "tiff", "webp":
    assert cv2.imwrite(f"orange.{kind}", numpy.full((16, 16, 3), (50, 100, 200), numpy.uint8))
END
full/bin/python -c "from PIL import Image; Image.open('orange.png').save('orange.tga')"

cat >alone.py <<'END'
import json, os, signal, sys, warnings
from pathlib import Path
import numpy as np
import rst101

warnings.simplefilter("error")  # A texture that cannot be read is only a warning.
cases, models = Path(sys.argv[1]), Path("/usr/share/assimp/models")
camera = rst101.Camera([[500, 0, 320], [0, 500, 240], [0, 0, 1]], (640, 480))

def centre_of(path):
    scene = rst101.Scene(shading="unlit")
    scene.add(rst101.load_mesh(path), rst101.make_pose([np.pi, 0, 0], [0, 0, 5]))
    frame = scene.render(camera)
    assert abs(frame.depth[240, 320] - 5) < 1e-4, path
    return frame.color[240, 320]

corners = "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\n"
Path("orange.obj").write_text(f"mtllib orange.mtl\nusemtl m\n{corners}f 1/1 2/2 3/3\n")
for kind in "png", "jpg", "bmp", "tiff", "webp", "tga":
    Path("orange.mtl").write_text(f"newmtl m\nKd 1 1 1\nmap_Kd orange.{kind}\n")
    assert np.allclose(centre_of("orange.obj"), [200, 100, 50], atol=3), kind

for path, triangles in {
    cases / "draco.gltf": 2,
    models / "PLY/cube_binary.ply": 12,
    models / "STL/triangle.stl": 1,
    models / "glTF2/BoxTextured-glTF-Binary/BoxTextured.glb": 12,
    models / "glTF/BoxTextured-glTF/BoxTextured.gltf": 12,
    models / "FBX/box.fbx": 12,
    models / "Collada/duck.dae": 4212,
    models / "3DS/fels.3ds": 768,
    models / "OFF/Cube.off": 12,
    models / "3MF/box.3mf": 12,
}.items():
    assert len(rst101.load_mesh(path).faces) == triangles, path

# The same corners, as meshopt_encodeVertexBuffer packs them.
packed = "oAAAAQwAAAD/ATwAAAD/fQAAAAEMAAAA/wAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAgL8AAIC/AAAAAA=="
meshopt = {"buffer": 0, "byteLength": 61, "byteStride": 12, "count": 3, "mode": "ATTRIBUTES"}
Path("meshopt.gltf").write_text(json.dumps({
    "asset": {"version": "2.0"},
    "extensionsRequired": ["EXT_meshopt_compression"],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
    "bufferViews": [{"buffer": 1, "byteLength": 36, "extensions": {"EXT_meshopt_compression": meshopt}}],
    "buffers": [{"byteLength": 61, "uri": f"data:application/octet-stream;base64,{packed}"},
                {"byteLength": 36}],
}))
assert centre_of("meshopt.gltf").any()

if len(os.sched_getaffinity(0)) > 1:
    assert len(os.listdir("/proc/self/task")) > 1, "it drew on one thread"
warnings.simplefilter("ignore", DeprecationWarning)  # Python's own, of a fork beside threads.
if os.fork() == 0:
    signal.alarm(20)
    sys.exit(not centre_of("meshopt.gltf").any())
assert os.wait()[1] == 0

libraries = {line.split()[-1] for line in Path("/proc/self/maps").read_text().splitlines() if ".so" in line}
assert all(each.startswith((sys.prefix, sys.argv[2])) for each in libraries), libraries
END
for version in "${versions[@]}"; do
    echo "With only Python $version and NumPy, on the old glibc, it reads every format, uses threads and forks"
    CONDA_OVERRIDE_GLIBC=$(sed -E 's/.*manylinux_2_([0-9]+)_.*/2.\1/' <<<"$wheel") \
        install_with "$version" "python=$version" numpy
    python=$scratch/$version/bin/python
    full/bin/patchelf --set-interpreter "$old_glibc/ld-linux-x86-64.so.2" --output "$python-old" "$python"
    chmod +x "$python-old"
    # NumPy's own threads would pass for ours.
    timeout 100 env OPENBLAS_NUM_THREADS=1 LD_LIBRARY_PATH="$old_glibc" \
        "$python-old" alone.py "$root/tests/program/cases" "$old_glibc"
done
