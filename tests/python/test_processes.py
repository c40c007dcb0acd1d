"""Threads, forks and signals. Each case runs in an interpreter of its own, which must end well."""

import subprocess
import sys
from pathlib import Path

import pytest

MODEL = Path(__file__).parents[1] / "program/reported/hidden_node.fbx"

START = """
import multiprocessing, os, signal, threading, time
import numpy as np
import rst101
scene = rst101.Scene()
mesh = rst101.Mesh([[-1, -1, 0], [1, -1, 0], [0, 1, 0]], [[0, 1, 2]])
part = scene.add(mesh, rst101.make_pose([0, 0, 0], [0, 0, 5]))
camera = rst101.Camera([[500, 0, 320], [0, 500, 240], [0, 0, 1]], (640, 480))
def depth(_=None):
    return float(scene.render(camera).depth[240, 320])
depth()
"""

CASES = {
    "threads share a scene": """
seen = set()
def work():
    for _ in range(40):
        other = scene.add(mesh, rst101.make_pose([0, 0, 0], [0, 0, 9]))
        other.vertices = mesh.vertices * 2
        seen.add(depth())
        scene.remove(other)
threads = [threading.Thread(target=work) for _ in range(4)]
[thread.start() for thread in threads]
[thread.join() for thread in threads]
assert seen == {5}
""",
    "workers draw after a fork": """
with multiprocessing.get_context("fork").Pool(2) as pool:
    assert pool.map(depth, range(6)) == [5] * 6
""",
    "a fork waits for a thread that is drawing": """
def work():
    while True:
        depth()
        time.sleep(0)
threading.Thread(target=work, daemon=True).start()
for _ in range(5):
    time.sleep(0.01)
    if os.fork() == 0:
        signal.alarm(20)
        os._exit(depth() != 5)
    assert os.wait()[1] == 0
""",
    "a fork's child loads while another thread was loading": """
import sys
def work():
    while True:
        rst101.load_mesh(sys.argv[1])
threading.Thread(target=work, daemon=True).start()
for _ in range(20):
    time.sleep(0.002)
    if (child := os.fork()) == 0:
        signal.alarm(20)
        os._exit(len(rst101.load_mesh(sys.argv[1]).faces) != 2)
    assert os.waitpid(child, 0)[1] == 0
""",
    "Ctrl-C stops a long batch": """
signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell's background job ignores it.
frames = scene.render_poses(camera, [np.eye(4)] * 100000)
threading.Timer(0.1, os.kill, [os.getpid(), signal.SIGINT]).start()
count = 0
try:
    for frame in frames:
        count += 1
except KeyboardInterrupt:
    pass
assert count < 100000 and depth() == 5
""",
    "a damaged file is survived with SIGCHLD ignored": """
import tempfile
signal.signal(signal.SIGCHLD, signal.SIG_IGN)
with tempfile.NamedTemporaryFile("w", suffix=".dae") as file:
    nodes = "<node>" * 200000 + "</node>" * 200000
    scene = f"<visual_scene id='s'>{nodes}</visual_scene>"
    scenes = f"<library_visual_scenes>{scene}</library_visual_scenes>"
    print(f"<COLLADA version='1.4.1'>{scenes}</COLLADA>", file=file, flush=True)
    try:
        rst101.load_mesh(file.name)
        os._exit(1)
    except ValueError:
        pass
""",
    "a daemon thread is drawing at the end": """
def work():
    while True:
        depth()
threading.Thread(target=work, daemon=True).start()
time.sleep(0.1)
""",
}


@pytest.mark.parametrize("case", CASES)
def test_the_interpreter_survives(case):
    result = subprocess.run(
        [sys.executable, "-c", START + CASES[case], MODEL], capture_output=True, timeout=100
    )
    assert result.returncode == 0, result.stderr
