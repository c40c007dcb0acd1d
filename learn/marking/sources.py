"""Copies one program's sources so that they build here as they did on their author's machine."""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple

from .hand_ins import HEADERS, Program
from .words import decode

INCLUDED = ("main.cpp", "rasterizer.cpp", "Triangle.cpp", "Texture.cpp")
INCLUDE = re.compile(rb'^([ \t]*#[ \t]*include[ \t]*)["<]([^">\n]+)[">]', re.MULTILINE)
WINDOWS_HEADERS = re.compile(r"(corecrt\w*|vcruntime\w*|windows|tchar|conio|direct)\.h")
MODEL_PATH = re.compile(rb'#[ \t]*include.*|"(?:[^"\n]*[/\\])?models?[/\\]+([^"\n]*)"')
COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.DOTALL)


class Sources(NamedTuple):
    root: Path  # The copy of the hand-in's root.
    home: Path
    further: list[Path]  # Sources that are compiled by themselves.
    code: str  # Of all files, without comments.
    main_code: str
    cmake: str


def find(folder: Path, name: str, root: Path) -> Path | None:
    """Follows a relative path as Windows would, in any letter case, but never out of `root`."""
    for part in re.split(r"[/\\]+", name):
        if part == ".." and folder != root:
            folder = folder.parent
        elif part != ".":
            entries = sorted(folder.iterdir()) if folder.is_dir() else []
            alike = [entry for entry in entries if entry.name.lower() == part.lower()]
            if not alike:
                return None
            folder = folder / part if folder / part in alike else alike[0]
    return folder if folder.is_file() else None


def library_header(name: str) -> str | None:
    """Our name for one of Eigen's, OpenCV's or Windows's headers, under any folder or case."""
    path = name.replace("\\", "/")
    if WINDOWS_HEADERS.fullmatch(path.lower()):
        return "cmath"
    if re.search(r"(?i)(^|/)eigen(/\w+|/src/.*)?$", path) and "unsupported" not in path:
        return "Eigen/Eigen"
    return "opencv2/opencv.hpp" if re.search(r"(?i)(^|/)opencv(2/|\.hpp)", path) else None


def model_path(found: re.Match[bytes]) -> bytes:
    """Wherever a string had the models, they are here. An #include is matched only to be kept."""
    return found[0] if found[1] is None else b'"./models/%s"' % found[1].replace(b"\\\\", b"/")


def listed_sources(home: Path) -> str:
    """What the first add_executable with a main.cpp names, in the CMakeLists.txt beside that."""
    path = home / "CMakeLists.txt"
    cmake = re.sub(r"#.*", "", decode(path.read_bytes())) if path.is_file() else ""
    found = re.search(r"(?i)add_executable\s*\(([^)]*\bmain\.cpp[^)]*)\)", cmake)
    return found[1] if found else ""


def copy_program(program: Program, root: Path) -> Sources:
    """Copies the program's sources and what they include. Every line keeps its number."""
    folders = [
        program.home,
        *(up for up in program.home.parents if up.is_relative_to(program.root)),
    ]
    search = [place for folder in folders for place in (folder, folder / "include")]
    home = root / program.home.relative_to(program.root)
    copies: dict[Path, Path] = {}
    further: list[Path] = []
    code: dict[Path, str] = {}

    def add(source: Path) -> Path:
        if source not in copies:
            copies[source] = root / source.relative_to(program.root)
            waiting.append(source)
            # A header's own source is compiled too.
            for folder in (source.parent, program.home) if source.suffix in HEADERS else ():
                if (own := find(folder, f"{source.stem}.cpp", program.root)) and own not in copies:
                    further.append(add(own))
        return copies[source]

    def include(line: re.Match[bytes], source: Path) -> bytes:
        name = decode(line[2])
        if known := library_header(name):
            return line[1] + f"<{known}>".encode()
        for folder in (source.parent, *search):
            if found := find(folder, name, program.root):
                if add(found) in further:
                    further.remove(add(found))
                return line[1] + f'"{add(found)}"'.encode()
        return line[0]

    for name in INCLUDED:
        if found := find(program.home, name, program.root):
            copies[found] = home / name
    waiting = list(copies)
    lists = [folder / "CMakeLists.txt" for folder in folders]
    cmake = "\n".join(decode(path.read_bytes()) for path in lists if path.is_file())
    cmake = re.sub(r"#.*", "", cmake)
    for name in re.findall(r"[\w./-]+\.cpp", listed_sources(program.home)):
        found = find(program.home, name, program.root)
        if found and found not in copies and not re.search(rb"\bmain\s*\(", found.read_bytes()):
            further.append(add(found))
    while waiting:
        source = waiting.pop()
        text = source.read_bytes()
        if text[:2] in (b"\xff\xfe", b"\xfe\xff"):  # Visual Studio's "Unicode".
            text = text.decode("utf-16", "replace").encode()
        text = text.removeprefix(b"\xef\xbb\xbf")
        text = INCLUDE.sub(lambda line: include(line, source), text)  # noqa: B023
        # Visual Studio lets a lambda omit `template`.
        text = re.sub(rb"\b(return \w+\.)(head<)", rb"\1template \2", text)
        if copies[source].name in INCLUDED:
            text = MODEL_PATH.sub(model_path, text)
            text += b"\n\n#pragma once\n"  # Some main.cpp include the others.
        copies[source].parent.mkdir(parents=True, exist_ok=True)
        copies[source].write_bytes(text)
        code[copies[source]] = COMMENT.sub(" ", text.decode("latin-1"))

    return Sources(root, home, further, "\n".join(code.values()), code[home / "main.cpp"], cmake)


def definitions(sources: Sources, all_branches: bool) -> list[str]:
    """The macros of the student's CMakeLists.txt that their sources use. A path becomes empty."""
    cmake = sources.cmake
    if not all_branches:
        cmake = re.sub(r"(?is)\bif\s*\(.*?\bendif\b", "", cmake)
    variables = dict(re.findall(r"(?i)\bset\s*\(\s*(\w+)\s+([\w.+-]+)\s*\)", cmake))
    cmake = re.sub(r"\$\{(\w+)\}", lambda found: variables.get(found[1], found[0]), cmake)
    cmake = re.sub(r"(?i)\btarget(_compile_definitions\s*\()\s*\S+", r"add\1", cmake)
    macros = {}
    for words in re.findall(r"(?i)\badd(?:_compile)?_definitions\s*\(([^)]*)\)", cmake):
        for name, value in re.findall(r"(?:^|\s)\"?(?:[-/]D)?([A-Za-z_]\w*)(=\S+)?", words):
            if re.search(rf"\b{name}\b", sources.code) and not re.match(
                "_|WIN|PRIVATE$|PUBLIC$", name
            ):
                macros[name] = value if re.fullmatch(r"(=[\w.+-]+)?", value) else '=""'
    if all_branches:
        for name in re.findall(r"\b[A-Z][A-Z0-9_]*_(?:DIR|PATH)\b", sources.code):
            if not re.search(rf"define\s+{name}|{name}\s*=", sources.code):
                macros[name] = '=""'
    return [f"-D{name}{value}" for name, value in sorted(macros.items())]


def setup_call(sources: Sources) -> list[str]:
    """Defines the call by which main() turns on anti-aliasing, for the tests to make too."""
    value = r"\s*(?:true|[1-9]\d*|\w+::[\w:]+)\s*"
    name = r"(?!draw|resolve|clear)\w*(?:aa|alias|sampl)\w*"
    call = rf"(?i)\br\s*\.\s*({name}\s*(?:\({value}\)|={value})|(?:en|use|set){name}\(\))\s*;"
    found = re.search(call, sources.main_code)
    return ["-DSELFTEST_SETUP=" + "".join(found[1].split())] if found else []
