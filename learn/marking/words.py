"""What the marker says, in English and in Chinese, and the rows that it makes."""

from __future__ import annotations

import sys
import unicodedata
from typing import NamedTuple

RESULTS = ("right", "wrong", "not written", "not tested")
BONUSES = ("get_rotation", "msaa", "bilinear")
PICTURE = "picture"


class Row(NamedTuple):
    folder: str
    assignment: str
    function: str
    result: str
    finding: str


class Text(NamedTuple):
    """A sentence in both languages."""

    english: str
    chinese: str

    def of(self, language: str) -> str:
        return self.chinese if language == "zh" else self.english


class MarkingError(Exception):
    """An error that can be told in either language."""

    def __init__(self, english: str, chinese: str) -> None:
        super().__init__(english)
        self.text = Text(english, chinese)


class UsageError(MarkingError):
    """Nothing can be marked."""


class UntestedError(MarkingError):
    """One hand-in, or a part of one, cannot be marked."""


def unreadable(error: OSError) -> Text:
    return Text(f"It cannot be read: {error}", f"无法读取：{error}")


TERMS = {
    "folder": "文件夹",
    "assignment": "作业",
    "function": "函数",
    "result": "结果",
    "finding": "说明",
    "right": "正确",
    "wrong": "错误",
    "not written": "未完成",
    "not tested": "未测试",
    PICTURE: "输出图像",
}


def term(word: str, language: str) -> str:
    """A column's name or a result, as the table and the report show it."""
    return TERMS.get(word, word) if language == "zh" else word


def tally(rows: list[Row], language: str) -> str:
    counts = {result: sum(row.result == result for row in rows) for result in RESULTS}
    parts = [Text(f"{n} {r}", f"{TERMS[r]} {n} 项").of(language) for r, n in counts.items() if n]
    return Text(", ", "，").of(language).join(parts)


def printable(text: str) -> str:
    """Blanks what could steer a terminal."""
    return "".join(" " if unicodedata.category(c) in ("Cc", "Cf", "Cs") else c for c in text)


def decode(name: bytes) -> str:
    """Reads UTF-8, or else GBK. Bytes that are neither are written out, so names stay distinct."""
    try:
        return name.decode()
    except UnicodeDecodeError:
        return name.decode("gb18030", "backslashreplace")


def tell(text: Text, language: str) -> None:
    print(f"mark: {printable(text.of(language))}", file=sys.stderr)
