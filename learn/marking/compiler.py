"""Compiles a student's sources, and finds their own line behind an error."""

from __future__ import annotations

import contextlib
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

from .sandbox import Runner
from .sources import Sources, definitions
from .words import Text, UntestedError, UsageError, decode

SECONDS = 600
# What Visual Studio's headers give, and GCC's do not.
PRELUDE = """#include <Eigen/Eigen>
#include <opencv2/opencv.hpp>
#include <optional>
namespace std { using ::powf, ::sqrtf, ::sinf, ::cosf, ::tanf, ::fabsf, ::floorf, ::ceilf; }
"""
COMPLAINT = re.compile("error:|undefined reference|multiple definition")
VECTOR_PRODUCT = Text(
    " To multiply two vectors entry by entry, write a.cwiseProduct(b).",
    " 两个向量逐分量相乘，应写成 a.cwiseProduct(b)。",
)
OTHER_CLASSES = Text(
    " The test needs the starter's rst::rasterizer and Triangle, with their names and methods.",
    " 测试要用到作业框架里的 rst::rasterizer 和 Triangle，请不要改动它们的名字和已有的成员。",
)


def library_flags() -> list[str]:
    """The flags for Eigen and OpenCV."""
    flags: list[str] = []
    for names in ["eigen3"], ["opencv5", "opencv4", "opencv"]:
        for name in names if shutil.which("pkg-config") else []:
            query = ["pkg-config", "--cflags", "--libs", name]
            found = subprocess.run(query, capture_output=True, text=True)
            if found.returncode == 0:
                flags += shlex.split(found.stdout)
                break
        else:
            cure = "apt install pkg-config libeigen3-dev libopencv-dev"
            raise UsageError(
                f"pkg-config finds no {names[-1]}; on Debian or Ubuntu: {cure}",
                f"pkg-config 找不到 {names[-1]}。在 Debian 或 Ubuntu 上请运行：{cure}",
            )
    return flags + [f"-Wl,-rpath,{flag[2:]}" for flag in flags if flag.startswith("-L")]


def explain(lines: list[str], sources: Sources) -> UntestedError:
    """An error in Eigen's templates is told at the student's line that led there."""
    first = next((i for i, line in enumerate(lines) if COMPLAINT.search(line)), 0)
    error = lines[first] if lines else ""
    place = re.compile(rf"{re.escape(str(sources.root))}/([^:]+):(\d+):\d+:")
    # GCC lists the calls before the error, innermost first, and Clang after it.
    calls = [line for line in lines if "required " in line or "note: in instantiation" in line]
    if found := next(filter(None, map(place.match, [error, *calls])), None):
        quoted = ""
        if (sources.root / found[1]).is_file() and ".." not in found[1]:
            own = (sources.root / found[1]).read_bytes().split(b"\n")[int(found[2]) - 1 :][:1]
            quoted = "".join(decode(line).strip()[:160] for line in own)
        message = error.partition("error: ")[2] or error
        error = f"{found[1]}:{found[2]}: `{quoted}`: {message}"
    hint = VECTOR_PRODUCT if "INVALID_VECTOR_VECTOR_PRODUCT" in "".join(lines) else Text("", "")
    if not found and "selftest.cpp:" in error:
        error, hint = error.partition("error: ")[2] or error, OTHER_CLASSES
    error = error.replace(f"{sources.root}/", "")[:500]
    return UntestedError(
        f"It does not compile: {error}{hint.english}", f"无法编译：{error}{hint.chinese}"
    )


class Compiler:
    def __init__(self, shared: Path) -> None:
        name, *options = shlex.split(os.environ.get("CXX", "")) or ["c++"]
        compiler = shutil.which(name)
        if not compiler:
            raise UsageError(
                f"there is no compiler '{name}'; install g++, or set CXX",
                f"找不到编译器“{name}”。请安装 g++，或设置环境变量 CXX",
            )
        # Visual Studio accepts more than the standard does.
        lenient = ["-w", "-fpermissive", "-Wno-narrowing"]
        self.command = [os.path.abspath(compiler), *options, *lenient]
        self.flags = library_flags()
        # Clang refuses a header that was precompiled with other options, so there are two copies.
        self.prelude, self.precompiled = shared / "prelude.hpp", shared / "precompiled.hpp"
        for path in self.prelude, self.precompiled:
            path.write_text(PRELUDE)
        # A compiler or library outside /usr needs the tree that it was installed in.
        trees = [Path(compiler).resolve().parent.parent]
        trees += [Path(flag[2:]) for flag in self.flags if flag[:2] in ("-I", "-L")]
        self.trees = [tree for tree in trees if tree.is_absolute() and len(tree.parts) > 1]

    def precompile(self, runner: Runner) -> None:
        """Eigen's and OpenCV's headers take about half of each program's time."""
        includes = [flag for flag in self.flags if flag.startswith("-I")]
        options = ["-std=c++17", *includes, "-x", "c++-header", str(self.precompiled)]
        with contextlib.suppress(UntestedError):
            runner.run([*self.command, *options], self.precompiled.parent, SECONDS)

    def build(
        self, runner: Runner, sources: Sources, top: Path, options: list[str], program: Path
    ) -> None:
        """Builds `top`, which includes the student's main sources. It tries C++17 and C++20."""
        files = [str(top), *map(str, sources.further), "-o", str(program), f"-I{sources.home}"]
        outputs: list[list[str]] = []
        for standard in "-std=c++17", "-std=c++2a":
            is_plain = standard == "-std=c++17" and "-O1" not in options
            prelude = self.precompiled if is_plain else self.prelude
            own = [standard, *options, *definitions(sources, bool(outputs)), "-Wfatal-errors"]
            command = [*self.command, *own, "-include", str(prelude), *files, *self.flags]
            status, lines = runner.run(command, program.parent, SECONDS, [sources.root])
            if status == 0:
                return
            outputs.append(lines)
        asks_for_20 = re.search(r"(?i)(standard|std_|\+\+)\s*2[0-9a]", sources.cmake)
        raise explain(outputs[1 if asks_for_20 else 0], sources)
