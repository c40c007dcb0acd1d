"""Prints the marks as a table, and saves them without costing anyone another file."""

from __future__ import annotations

import csv
import io
import os
import re
import tempfile
import unicodedata
from pathlib import Path

from .words import Row, UsageError, tally, term

CSV_START = ",".join(Row._fields)


def print_table(rows: list[Row], language: str) -> None:
    def width(text: str) -> int:
        return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)

    table = [Row(*(term(name, language) for name in Row._fields))]
    for row in rows:
        function, result = term(row.function, language), term(row.result, language)
        table.append(row._replace(function=function, result=result))
    widths = [max(map(width, column)) for column in zip(*table)]
    for row in table:
        print("  ".join(cell + " " * (w - width(cell)) for cell, w in zip(row, widths)).rstrip())
    print(tally(rows, language))


def as_text(cell: str) -> str:
    """A spreadsheet would run a formula, and make a number or a date of a student's number."""
    is_read = re.match(r"\s*[=+\-@]", cell) or re.fullmatch(r"\d[\d\s.,:/eE+%-]*", cell)
    return "'" + cell if is_read else cell


def csv_of(rows: list[Row]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(Row._fields)
    for row in rows:
        writer.writerow(row._replace(folder=as_text(row.folder), finding=as_text(row.finding)))
    return text.getvalue()


def check_place(path: Path, start: str) -> None:
    """The only file that is replaced is an earlier one of ours, which begins with `start`."""
    if not path.parent.is_dir() or not os.access(path.parent, os.W_OK):
        raise UsageError(
            f"cannot write {path}: {path.parent} is not a folder that you can write to",
            f"无法写入 {path}：{path.parent} 不是可写的文件夹",
        )
    if path.is_file() and not path.is_symlink():
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            if file.readline(200).strip() == start or path.stat().st_size == 0:
                return
    if os.path.lexists(path):
        raise UsageError(
            f"{path} exists, and is not an earlier result of mark; give another name",
            f"{path} 已经存在，且不是 mark 以前生成的文件。请换一个文件名",
        )


def save(path: Path, text: str) -> None:
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".mark") as folder:
        draft = Path(folder, "draft")
        draft.write_bytes(text.encode("utf-8-sig"))  # Without the mark, Excel garbles Chinese.
        draft.replace(path)
