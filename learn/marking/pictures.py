"""Has a student's own program save its pictures, and judges them with Rasterizer --check."""

from __future__ import annotations

import os
import re
import shutil
import stat
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from . import ROOT
from .hand_ins import COW_FILES, Program, cow_folders
from .sandbox import Runner
from .sources import Sources
from .words import Row, Text, UntestedError, UsageError, term

MOST_PICTURE_BYTES = 4 << 20
SHADERS = ("texture", "phong", "bump", "displacement")
ADVICE_TO_TEST = re.compile(r" To find the function at fault.*?\.md\.|要找出是哪个函数.*?\.md。")
WHERE_TO_LOOK = Text(
    "Every function is right, so look at the code round them: the arguments, the scene and the "
    "saving in main(), and draw() and clear().",
    "各个函数都是对的，所以问题在它们之外。请检查 main() 里传入的参数、场景和保存图片的代码，"
    "以及 draw() 和 clear()。",
)


class Verdict(NamedTuple):
    result: str
    finding: str
    theirs: bytes = b""  # These two are PNG files.
    right: bytes = b""
    shader: str = ""
    tags: str = ""


def find_checker() -> Path | None:
    """The program that RASTERIZER names, or else this project's, which is built if need be."""
    if name := os.environ.get("RASTERIZER"):
        if found := shutil.which(name):
            return Path(found).resolve()
        raise UsageError(
            f"RASTERIZER names '{name}', which is no program",
            f"环境变量 RASTERIZER 指定的“{name}”不是可执行程序",
        )
    built = subprocess.run([ROOT / "scripts" / "run", "--version"], stdout=subprocess.DEVNULL)
    return (ROOT / "build" / "Rasterizer").resolve() if built.returncode == 0 else None


def commonest_cow(programs: list[Program]) -> Path | None:
    """Some students change the cow's files, so this goes by what most have handed in."""
    alike: dict[tuple[int, ...], list[Path]] = defaultdict(list)
    for root in dict.fromkeys(program.root for program in programs):
        for folder in cow_folders(root):
            alike[tuple((folder / name).stat().st_size for name in COW_FILES)].append(folder)
    return max(alike.values(), key=len)[0] if alike else None


def read_result(path: Path) -> bytes:
    """A student's code has made this file, so it could be a link to one of the marker's."""
    try:
        with open(os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK), "rb") as file:
            is_file = stat.S_ISREG(os.fstat(file.fileno()).st_mode)
            return file.read(MOST_PICTURE_BYTES) if is_file else b""
    except OSError:
        return b""


class PictureJudge(NamedTuple):
    runner: Runner
    checker: Path | None
    cow: Path | None
    language: str
    seconds: int

    def require(self, sources: Sources, assignment: str) -> None:
        """Raises an error if this program's picture could not be judged."""
        if not self.checker:
            raise UntestedError(
                "Rasterizer could not be built, to check the picture with.",
                "Rasterizer 编译失败，无法检查图像。",
            )
        if assignment == "3" and not self.cow:
            raise UntestedError(
                "Nobody handed in the cow's files: give the starter's models/spot as --assets DIR.",
                "没有人提交小牛的模型。请用 --assets 指定作业框架里的 models/spot 文件夹。",
            )
        if assignment == "3" and "spot" not in sources.code:
            raise UntestedError(
                "main() draws another model than the cow.", "main() 画的不是小牛，无法比较。"
            )

    def judge(self, program: Program, sources: Sources, built: Path, rows: list[Row]) -> Verdict:
        """Runs the program as the handout does: for assignment 3, once for each shader."""
        results = {row.function: row.result for row in rows}
        work = built.parent
        if rows[0].assignment == "3":
            self.supply_cow(program, work / "models" / "spot")
            names = [s for s in SHADERS if results[f"{s}_fragment_shader"] != "not written"]
            runs = [(["asked.png", name], ["--scene", "cow"], name) for name in [*names, "normal"]]
        elif rows[0].assignment == "2":
            runs = [(["asked.png"], ["--scene", "two-triangles"], "")]
        else:
            # With the bonus, main() may turn about any axis, so it is asked for no turn.
            has_axis = len(re.findall(r"\bget_rotation\s*\(", sources.main_code)) > 1
            scene = ["--scene", "triangle", "--wireframe"]
            runs = [(["-r", "0" if has_axis else "20", "asked.png"], scene, "")]
        verdicts = [self.judge_run(built, *run) for run in runs]
        bad = [each for each in verdicts if each.result == "wrong"]
        bad = bad or [each for each in verdicts if each.result != "right"]
        shown, *others = bad or verdicts[:1]
        findings = [f"[{shown.shader}] {shown.finding}" if shown.shader else shown.finding]
        findings += [
            f"[{each.shader}] {each.tags or term(each.result, self.language)}" for each in others
        ]
        drawing = [row for row in rows if row.function != "get_rotation"]
        has_remark = any(row.finding for row in rows if row.function == "rasterize_triangle")
        if shown.result == "wrong" and not has_remark and all(r.result == "right" for r in drawing):
            findings.append(WHERE_TO_LOOK.of(self.language))
        return shown._replace(finding=" ".join(findings))

    def supply_cow(self, program: Program, spot: Path) -> None:
        """The class's files, under any that the student has handed in."""
        assert self.cow
        spot.mkdir(parents=True)
        for name in COW_FILES:
            shutil.copyfile(self.cow / name, spot / name)
        for folder in program.home, program.home.parent:
            if (own := folder / "models" / "spot").is_dir() and folder.is_relative_to(program.root):
                shutil.copytree(own, spot, dirs_exist_ok=True)
                break

    def judge_run(self, built: Path, words: list[str], scene: list[str], shader: str) -> Verdict:
        place = Path(tempfile.mkdtemp(dir=built.parent))  # So ../models is right too.
        (place / "models").symlink_to(built.parent / "models")
        try:
            command = [str(built), *words]
            status, lines = self.runner.run(command, place, 6 * self.seconds, [built.parent])
            saved = read_result(place / "picture.png")
            angle = words[:2] if saved and words[:2] == ["-r", "20"] else []
            if picture := saved or read_result(place / "window.png"):
                return self.check(picture, scene + angle, shader, built.parent)
        except UntestedError as error:
            return Verdict("not tested", error.text.of(self.language), shader=shader)
        run, said = " ".join(["Rasterizer", *words]), " ".join(lines[-2:]).strip()[-300:]
        problem = Text(
            f"`{run}` ends with status {status}, and gives no picture. {said}",
            f"运行 `{run}` 没有得到图像，退出码是 {status}。{said}",
        )
        finding = problem.of(self.language).replace("asked.png", "output.png").strip()
        return Verdict("not tested", finding, shader=shader)

    def check(self, picture: bytes, scene: list[str], shader: str, work: Path) -> Verdict:
        assert self.checker
        place = Path(tempfile.mkdtemp(dir=work))
        name = f"{shader or 'output'}.png"
        (place / name).write_bytes(picture)
        options = [*scene, "--right", "right.png", "--lang", self.language, "--threads", "1"]
        options += ["--assets", str(self.cow)] if shader else []
        readable = [self.checker, *([self.cow] if self.cow else [])]
        command = [str(self.checker), "--check", name, *options]
        status, lines = self.runner.run(command, place, 600, readable)
        if status not in (0, 1):
            return Verdict("not tested", " ".join(lines)[:400], shader=shader)
        tags = [line.partition(":")[0] for line in lines]
        result = "wrong" if status == 1 else "not tested" if "screenshot" in tags else "right"
        finding = ADVICE_TO_TEST.sub("", " ".join(lines)).removeprefix("right: ")
        right = read_result(place / "right.png")
        return Verdict(result, finding, picture, right, shader, " ".join(tags))
