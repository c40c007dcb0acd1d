"""Unpacks what students hand in, as folders or zips, and finds the programs in it."""

from __future__ import annotations

import lzma
import os
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from .words import Text, UntestedError, decode, unreadable

HEADERS = {".h", ".hh", ".hpp", ".hxx", ".inl"}
SOURCES = {".c", ".cc", ".cpp", ".cxx", *HEADERS}
MODELS = {".obj", ".mtl", ".png", ".jpg"}
OTHER_ARCHIVES = {".rar", ".7z", ".tar", ".gz", ".tgz", ".xz", ".bz2"}
COW_FILES = ("spot_triangulated_good.obj", "spot_texture.png", "hmap.jpg")

# Of what is unpacked from one argument, which may be a whole class's zip of zips.
MOST_BYTES = 4 << 30
MOST_FILES = 200_000
MOST_SOURCE_BYTES = 20 << 20  # Of one file.
MOST_ZIP_DEPTH = 3

# A password is a RuntimeError, and so is an unknown kind of compression.
ZIP_ERRORS = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    OSError,
    RuntimeError,
    ValueError,
)


class Program(NamedTuple):
    """One main.cpp with its rasterizer.cpp, or else the reason why there is none to mark."""

    name: str
    root: Path  # Of the unpacked hand-in.
    home: Path  # The folder of main.cpp.
    problem: Text | None = None


class LimitError(UntestedError):
    """It ends the whole hand-in, however deep in its zips it is found."""


def is_wanted(path: PurePosixPath) -> bool:
    if any(part[0] == "." or part in ("CMakeFiles", "__MACOSX") for part in path.parts):
        return False
    suffix = path.suffix.lower()
    is_cows = suffix in MODELS and path.parent.name.lower() == "spot"
    return suffix in {*SOURCES, *OTHER_ARCHIVES, ".zip"} or is_cows or path.name == "CMakeLists.txt"


def name_in_zip(entry: zipfile.ZipInfo) -> PurePosixPath:
    """Windows writes its own code page where a zip's flag does not say UTF-8."""
    is_utf8 = entry.flag_bits & 0x800 or entry.filename != entry.orig_filename
    name = entry.filename if is_utf8 else decode(entry.filename.encode("cp437"))
    path = PurePosixPath(name.replace("\\", "/"))
    if path.is_absolute() or ".." in path.parts:
        raise UntestedError(
            f"The zip has a path that leads out of it: {name}",
            f"压缩包里有指向包外的路径：{name}",
        )
    return path


class Unpacker:
    """Copies the sources and the cow's files of one hand-in, under names in UTF-8."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.bytes_left, self.files_left = MOST_BYTES, MOST_FILES
        self.problems: dict[Path, Text] = {}
        self.zips: list[Path] = []

    def add_folder(self, folder: Path) -> None:
        """Links are left behind, as they could lead to the marker's own files."""

        def fail(error: OSError) -> None:
            raise error

        for parent, folders, names in os.walk(folder, onerror=fail):
            folders[:] = [name for name in folders if is_wanted(PurePosixPath(name, "a.h"))]
            for source in (Path(parent, name) for name in names):
                path = PurePosixPath(*map(readable, source.relative_to(folder).parts))
                if is_wanted(path) and source.is_file() and not source.is_symlink():
                    with source.open("rb") as file:
                        self.add_file(file, self.root / path, 1)

    def add_zip(self, file: IO[bytes], place: Path, depth: int) -> None:
        self.zips.append(place)
        try:
            with zipfile.ZipFile(file) as archive:
                for entry, path in [(each, name_in_zip(each)) for each in archive.infolist()]:
                    if entry.filename[-1:] not in "/\\" and is_wanted(path):
                        with archive.open(entry) as member:
                            self.add_file(member, place / path, depth + 1)
        except LimitError:
            raise
        except UntestedError as error:
            self.problems[place] = error.text
        except ZIP_ERRORS as error:
            self.problems[place] = Text(
                f"The zip cannot be unpacked; is it damaged, or has it a password? ({error})",
                f"无法解压，压缩包可能已损坏或设有密码。（{error}）",
            )

    def add_file(self, file: IO[bytes], place: Path, depth: int) -> None:
        suffix = place.suffix.lower()
        if suffix in OTHER_ARCHIVES or (suffix == ".zip" and depth > MOST_ZIP_DEPTH):
            self.problems[place] = Text(
                f"Only zips are unpacked, up to {MOST_ZIP_DEPTH} deep: unpack this one yourself.",
                f"只能自动解压 zip，且最多嵌套 {MOST_ZIP_DEPTH} 层。请手动解压这个文件。",
            )
        elif suffix == ".zip":
            packed = self.root.with_suffix(f".{depth}")
            self.copy(file, packed, MOST_BYTES)
            with packed.open("rb") as inner:
                self.add_zip(inner, place, depth)
            packed.unlink()
        elif any(len(os.fsencode(part)) > 255 for part in place.parts):
            self.problems[place] = Text("Its name is too long.", "文件名太长。")
        elif not self.copy(file, place, MOST_SOURCE_BYTES):
            place.unlink()
            if suffix in SOURCES:  # For a model, the class's own stands in.
                self.problems[place] = Text(
                    f"{place.name} is larger than the limit of {MOST_SOURCE_BYTES >> 20} MB.",
                    f"{place.name} 超过了 {MOST_SOURCE_BYTES >> 20} MB 的上限。",
                )

    def copy(self, file: IO[bytes], place: Path, most: int) -> bool:
        """Returns whether the file has at most that many bytes."""
        self.files_left -= 1
        place.parent.mkdir(parents=True, exist_ok=True)
        with place.open("wb") as copy:
            while copy.tell() <= most and (piece := file.read(1 << 20)):
                self.bytes_left -= copy.write(piece)
                if self.bytes_left < 0 or self.files_left < 0:
                    raise LimitError(
                        f"It unpacks to more than {MOST_BYTES >> 30} GB or {MOST_FILES} files.",
                        f"解压后超过了 {MOST_BYTES >> 30} GB 或 {MOST_FILES} 个文件的上限。",
                    )
            return copy.tell() <= most


def readable(name: str) -> str:
    return decode(os.fsencode(name))


def is_hand_in(path: Path) -> bool:
    return path.is_dir() or (path.is_file() and path.suffix.lower() in {".zip", *OTHER_ARCHIVES})


def homes_in(root: Path) -> Iterator[tuple[Path, Text | None]]:
    """The folders with a program, or with half of one. Other assignments have no rasterizer."""
    for parent, _, names in os.walk(root):
        files = {name.lower(): Path(parent, name) for name in names}
        if "main.cpp" in files and "rasterizer.cpp" in files:
            yield Path(parent), None
        elif "rasterizer.cpp" in files or (
            "main.cpp" in files and b"rasterizer" in files["main.cpp"].read_bytes()
        ):
            yield Path(parent), NO_PROGRAM


def programs_of(given: str, root: Path) -> list[Program]:
    """Unpacks a folder or a zip into `root`. A lone program has the hand-in's own name."""
    name = "/".join(map(readable, given.rstrip("/").split("/")))
    root.mkdir()
    unpacker = Unpacker(root)
    try:
        if os.path.isdir(given):
            unpacker.add_folder(Path(given))
        else:
            with open(given, "rb") as file:
                unpacker.add_file(file, root / PurePosixPath(name).name, 1)
    except UntestedError as error:
        return [Program(name, root, root, error.text)]
    except OSError as error:
        return [Program(name, root, root, unreadable(error))]

    homes = [each for each in homes_in(root) if not set(each[0].parents) & unpacker.problems.keys()]
    places: dict[Path, Text | None] = {**dict(homes), **unpacker.problems}
    # A zip within a class's folder or zip is one student's, and must not go unmentioned.
    for inner in reversed(unpacker.zips):
        if not any(inner == place or inner in place.parents for place in places):
            places[inner] = NO_PROGRAM
    places = places or {root: NO_PROGRAM}
    top = root if os.path.isdir(given) else root / PurePosixPath(name).name
    return [
        Program(
            name if len(places) == 1 or place == top else f"{name}/{place.relative_to(top)}",
            root,
            place,
            problem,
        )
        for place, problem in sorted(places.items())
    ]


def cow_folders(root: Path) -> list[Path]:
    """The folders below `root` that have all of the cow's files."""
    found = sorted(path.parent for path in root.rglob(COW_FILES[0]))
    return [folder for folder in found if all((folder / name).is_file() for name in COW_FILES)]


NO_PROGRAM = Text(
    "It has no main.cpp with a rasterizer.cpp beside it.",
    "没有找到放在同一文件夹里的 main.cpp 和 rasterizer.cpp。",
)
