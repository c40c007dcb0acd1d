"""Runs students' code under limits, and away from the marker's files and the network."""

from __future__ import annotations

import contextlib
import os
import shutil
import signal
import subprocess
import tempfile
import threading
from collections.abc import Sequence
from pathlib import Path

from . import ROOT
from .words import UntestedError, UsageError, decode

# The first line ends the whole process group once the marker's end of standard input closes, which
# even a marker that is killed cannot prevent. Then come 4 GB of memory, which macOS refuses; files
# of 1 GB, in blocks of 512 bytes; and no core.
WRAPPER = """exec 3<&0 </dev/null; (read -r _ <&3; kill -s KILL 0) &
ulimit -v 4194304 2>/dev/null; ulimit -f 2097152; ulimit -c 0; exec "$@" 3<&-"""
SYSTEM = ("/usr", "/bin", "/lib", "/lib32", "/lib64", "/etc/alternatives", "/etc/ld.so.cache")


def bubblewrap(readable: Sequence[Path | str]) -> list[str]:
    command = ["bwrap", "--unshare-all", "--die-with-parent", "--cap-drop", "ALL"]
    for path in [*SYSTEM, *map(str, readable)]:
        command += ["--ro-bind-try", path, path]
    command += ["--dev", "/dev", "--remount-ro", "/dev"]
    return [*command, "--proc", "/proc", "--remount-ro", "/proc"]


def require_bubblewrap() -> None:
    """Installs it as the other scripts install things, and raises an error unless it works."""
    if not shutil.which("bwrap") and shutil.which("apt-get"):
        subprocess.run(["bash", "-c", "source scripts/common.sh && need bubblewrap"], cwd=ROOT)
    trusted = "For your own work, or code that you trust, add --trusted to run without a sandbox."
    in_chinese = "如果是自己的作业或可信的代码，可以加 --trusted，不用沙箱直接运行。"
    if not shutil.which("bwrap"):
        raise UsageError(
            f"students' code runs in a sandbox, which needs bubblewrap on Linux. {trusted}",
            f"学生的代码要在沙箱里运行，这需要 Linux 和 bubblewrap。{in_chinese}",
        )
    trial = subprocess.run([*bubblewrap([]), "/bin/sh", "-c", ":"], capture_output=True)
    if trial.returncode != 0:
        reason = decode(trial.stderr).strip()
        raise UsageError(
            f"the sandbox does not work here ({reason}). On Ubuntu 24.04, AppArmor needs a profile "
            f"for it, and a container needs user namespaces: see docs/marking.md. {trusted}",
            f"沙箱在这台机器上无法使用（{reason}）。Ubuntu 24.04 需要为它添加 AppArmor 配置，"
            f"容器里需要允许用户命名空间，做法见 docs/marking.zh-CN.md。{in_chinese}",
        )


class Runner:
    """Runs commands for several threads, and can end them all."""

    def __init__(self, readable: list[Path], is_trusted: bool) -> None:
        self.readable, self.is_trusted = readable, is_trusted
        self.running: set[int] = set()
        self.stopped = False
        self.lock = threading.Lock()

    def run(
        self, command: list[str], work: Path, seconds: int, readable: Sequence[Path] = ()
    ) -> tuple[int, list[str]]:
        """Returns the status and the first lines of output. Only `work` can be written to."""
        if not self.is_trusted:
            sandbox = bubblewrap([*self.readable, *readable])
            command = [*sandbox, "--bind", str(work), str(work), "--remount-ro", "/", *command]
        environment = {
            "PATH": os.environ.get("PATH", os.defpath),
            "LC_ALL": "C",
            "TMPDIR": str(work),
            "OPENCV_TEMP_PATH": str(work),
            "OPENBLAS_NUM_THREADS": "1",  # Each thread would reserve much of the memory.
            "MALLOC_ARENA_MAX": "2",
        }
        with tempfile.TemporaryFile() as output:
            with self.lock:
                if self.stopped:
                    raise KeyboardInterrupt
                process = subprocess.Popen(
                    ["/bin/sh", "-c", WRAPPER, "sh", *command],
                    cwd=work,
                    env=environment,
                    stdin=subprocess.PIPE,
                    stdout=output,
                    stderr=output,
                    start_new_session=True,
                )
                self.running.add(process.pid)
            with process:
                try:
                    status = process.wait(seconds)
                except subprocess.TimeoutExpired:
                    raise UntestedError(
                        f"It did not end within {seconds} s.", f"运行了 {seconds} 秒仍未结束。"
                    ) from None
                finally:
                    self.kill(process.pid)
            output.seek(0)
            return status, [decode(line) for line in output.read(1 << 20).splitlines()]

    def kill(self, group: int) -> None:
        self.running.discard(group)
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(group, signal.SIGKILL)

    def stop(self) -> None:
        with self.lock:
            self.stopped = True
            for group in list(self.running):
                self.kill(group)
