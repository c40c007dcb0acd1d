"""Marks each program of a class: first its functions, and then its own picture."""

from __future__ import annotations

import argparse
import re
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from typing import NamedTuple

from . import ROOT
from .compiler import Compiler
from .hand_ins import Program
from .pictures import PictureJudge, Verdict, commonest_cow, find_checker
from .sandbox import Runner
from .sources import Sources, copy_program, setup_call
from .words import PICTURE, RESULTS, Row, Text, UntestedError, printable, tally, tell, unreadable

RESULT_LINE = re.compile(rf"([123])\t(\w+)\t({'|'.join(RESULTS)})\t(.*)")


class Marks(NamedTuple):
    """Of one program."""

    rows: list[Row]
    picture: Verdict | None = None


class Marker:
    def __init__(self, scratch: Path, programs: list[Program], options: argparse.Namespace) -> None:
        self.scratch, self.programs = scratch, programs
        self.language: str = options.lang
        self.seconds: int = options.seconds
        self.jobs: int = options.jobs
        self.shared = scratch / "shared"
        self.shared.mkdir()
        shutil.copy(ROOT / "learn" / "selftest.cpp", self.shared)
        shutil.copy(Path(__file__).with_name("program.cpp.in"), self.shared / "program.cpp")
        self.compiler = Compiler(self.shared)
        self.runner = Runner([self.shared, *self.compiler.trees], options.trusted)
        cow = options.assets or commonest_cow(programs)
        self.judge = PictureJudge(self.runner, find_checker(), cow, self.language, self.seconds)

    def build(self, sources: Sources, top: str, options: list[str]) -> Path:
        program = Path(tempfile.mkdtemp(dir=sources.root.parent), top)
        self.compiler.build(self.runner, sources, self.shared / f"{top}.cpp", options, program)
        return program

    def test_functions(self, name: str, sources: Sources) -> list[Row]:
        selftest = self.build(sources, "selftest", setup_call(sources))
        command = [str(selftest), "--tsv", "--lang", self.language, "--seconds", str(self.seconds)]
        # Enough for each of nine tests to wait for its alarm.
        status, lines = self.runner.run(command, selftest.parent, 60 * self.seconds, [sources.root])
        rows = [Row(name, *found.groups()) for found in map(RESULT_LINE.search, lines) if found]
        if status not in (0, 1) or not rows:
            reason = " ".join(lines[-2:]).strip()[:400] or str(status)
            raise UntestedError(
                f"It stopped before the tests ended: {reason}",
                f"测试还没结束，程序就退出了：{reason}",
            )
        return rows

    def test_picture(self, program: Program, sources: Sources, rows: list[Row]) -> Verdict:
        results = {row.function: row.result for row in rows}
        if "not written" in (results["get_projection_matrix"], results.get("rasterize_triangle")):
            return Verdict("not written", "")
        try:
            self.judge.require(sources, rows[0].assignment)
            # Unoptimised, the cow takes many seconds for each shader.
            built = self.build(sources, "program", ["-O1"] if rows[0].assignment == "3" else [])
            return self.judge.judge(program, sources, built, rows)
        except UntestedError as error:
            return Verdict("not tested", error.text.of(self.language))

    def mark(self, program: Program) -> Marks:
        picture = None
        work = Path(tempfile.mkdtemp(dir=self.scratch))
        try:
            if program.problem:
                raise UntestedError(*program.problem)
            sources = copy_program(program, work / "sources")
            rows = self.test_functions(program.name, sources)
            picture = self.test_picture(program, sources, rows)
            rows.append(Row(program.name, rows[0].assignment, PICTURE, *picture[:2]))
        except UntestedError as error:
            rows = [Row(program.name, "", "", "not tested", error.text.of(self.language))]
        except OSError as error:
            rows = [Row(program.name, "", "", "not tested", unreadable(error).of(self.language))]
        finally:
            shutil.rmtree(work, ignore_errors=True)
        return Marks([Row(*map(printable, row)) for row in rows], picture)

    def mark_all(self) -> list[Marks]:
        with ThreadPoolExecutor(self.jobs) as pool:
            try:
                if sum(not program.problem for program in self.programs) > self.jobs:
                    note = Text("compiling the libraries' headers", "正在预编译库的头文件")
                    tell(note, self.language)
                    self.compiler.precompile(self.runner)
                futures = [pool.submit(self.mark, program) for program in self.programs]
                for count, future in enumerate(as_completed(futures), 1):
                    rows = future.result().rows
                    done = f"[{count}/{len(futures)}] {rows[0].folder}"
                    print(f"{done}: {tally(rows, self.language)}", file=sys.stderr)
            finally:
                self.runner.stop()
                pool.shutdown(cancel_futures=True)
        return [future.result() for future in futures]
