"""Reads the command line of scripts/mark, and takes a class from hand-ins to results."""

from __future__ import annotations

import argparse
import contextlib
import os
import signal
import sys
import tempfile
from pathlib import Path
from typing import NoReturn

from .hand_ins import COW_FILES, Program, is_hand_in, programs_of, readable
from .marker import Marker, Marks
from .report import HTML_START, html_of
from .sandbox import require_bubblewrap
from .tables import CSV_START, check_place, csv_of, print_table, save
from .words import Text, UsageError, tell

USAGE = Text(
    """usage: mark [options] HAND_IN...

Tests each function of each student's assignment 1, 2 or 3, and their own picture. A hand-in is a
folder or a zip. docs/marking.md has the details.

  --csv FILE      also save the table for a spreadsheet
  --report FILE   also save one HTML page, with each student's picture
  --assets DIR    the starter's models/spot, if nobody has handed it in
  --trusted       run the code without a sandbox, with all your rights
  --lang en|zh    the language; the system's by default
  --jobs N        how many programs are marked at once; one a core, up to 8, by default
  --seconds N     each function's time; 20 by default

The status is 0 if all is right, 1 if not, and 2 on an error of use.""",
    """用法：mark [选项] 作业...

逐个测试学生作业 1、2、3 里的函数，并检查程序输出的图像。每份作业可以是文件夹，也可以是 zip。
详细说明见 docs/marking.zh-CN.md。

  --csv 文件      同时保存成表格
  --report 文件   同时保存成一个 HTML 页面，内含每个学生的图像
  --assets 文件夹 作业框架里的 models/spot；没有人提交模型时才需要
  --trusted       不用沙箱，以你的全部权限运行代码
  --lang en|zh    语言，默认跟随系统
  --jobs N        同时批改几份，默认每个核一份，最多 8 份
  --seconds N     每个函数的时限，默认 20 秒

全部正确时退出码是 0，否则是 1；用法有误时是 2。""",
)


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        culprit = message.split(":")[0].removeprefix("argument ")
        if not message.startswith("argument "):
            culprit = message.partition(": ")[2]
        raise UsageError(
            f"{message}; --help lists the options", f"参数 {culprit} 有误，用法见 --help"
        )


def positive(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 10000:
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number from 1 to 9999")
    return int(text)


def language_parser() -> Parser:
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    parser = Parser(add_help=False)
    parser.add_argument("--lang", choices=("en", "zh"), default=locale[:2])
    return parser


def parse_arguments() -> argparse.Namespace:
    parser = language_parser()
    parser.add_argument("hand_ins", nargs="*")
    for name in "--csv", "--report", "--assets":
        parser.add_argument(name, type=Path)
    parser.add_argument("--trusted", action="store_true")
    parser.add_argument("-h", "--help", action="store_true")
    parser.add_argument("--jobs", type=positive, default=min(os.cpu_count() or 1, 8))
    parser.add_argument("--seconds", type=positive, default=20)
    return parser.parse_intermixed_args()


def check_arguments(options: argparse.Namespace) -> list[str]:
    """Returns the hand-ins. A stray file among them is passed over."""
    if os.name != "posix":
        raise UsageError("on Windows, run this under WSL", "在 Windows 上请通过 WSL 运行")
    hand_ins = []
    for given in dict.fromkeys(options.hand_ins):
        name = readable(given)
        if not os.path.lexists(given):
            raise UsageError(f"there is no folder or zip {name}", f"找不到文件夹或 zip：{name}")
        if is_hand_in(Path(given)):
            hand_ins.append(given)
        else:
            note = Text(
                f"{name} is neither a folder nor a zip, and is passed over",
                f"{name} 既不是文件夹也不是 zip，已跳过",
            )
            tell(note, options.lang)
    if not hand_ins:
        raise UsageError(
            "give the folders or zips to mark; --help lists the options",
            "请给出要批改的文件夹或 zip，用法见 --help",
        )
    if options.assets:
        options.assets = options.assets.resolve()
        if missing := [name for name in COW_FILES if not (options.assets / name).is_file()]:
            raise UsageError(
                f"--assets has no {missing[0]}: give the starter's models/spot",
                f"--assets 指定的文件夹里没有 {missing[0]}，请指定作业框架里的 models/spot",
            )
    if options.report and options.report.suffix.lower() not in (".html", ".htm"):
        raise UsageError(
            "--report needs a name that ends in .html", "--report 的文件名应以 .html 结尾"
        )
    if options.csv and options.csv == options.report:
        raise UsageError("--csv and --report need two names", "--csv 和 --report 不能是同一个文件")
    for path, start in (options.csv, CSV_START), (options.report, HTML_START):
        if path:
            check_place(path, start)
    return hand_ins


def mark(hand_ins: list[str], options: argparse.Namespace) -> list[Marks]:
    if not options.trusted:
        require_bubblewrap()
    for ending in signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT:
        if signal.getsignal(ending) != signal.SIG_IGN:
            signal.signal(ending, signal.default_int_handler)
    with tempfile.TemporaryDirectory(prefix="mark") as folder:
        scratch = Path(folder).resolve()
        programs: list[Program] = []
        for number, given in enumerate(hand_ins):
            programs += programs_of(given, scratch / str(number))
        return Marker(scratch, programs, options).mark_all()


def main() -> int:
    language = "en"
    try:
        language = language_parser().parse_known_args()[0].lang
        options = parse_arguments()
        options.lang = language = "zh" if language == "zh" else "en"
        if options.help:
            print(USAGE.of(language))
            return 0
        marks = mark(check_arguments(options), options)
        rows = [row for each in marks for row in each.rows]
        try:
            if options.csv:
                save(options.csv, csv_of(rows))
            if options.report:
                save(options.report, html_of(marks, language))
        finally:
            with contextlib.suppress(BrokenPipeError):
                print_table(rows, language)
                sys.stdout.flush()
    except UsageError as error:
        tell(error.text, language)
        return 2
    except OSError as error:
        tell(Text(str(error), f"读写文件时出错：{error}"), language)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0 if all(row.result == "right" for row in rows) else 1
