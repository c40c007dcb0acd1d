"""Writes a class's marks and pictures as one HTML page, which needs no other file and no script."""

from __future__ import annotations

import base64
from html import escape

from .marker import Marks
from .words import BONUSES, PICTURE, Row, Text, tally, term

HTML_START = '<!DOCTYPE html><meta name="generator" content="GAMES101 mark">'
POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
# The browser works out each difference, by laying one picture over the other.
STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; max-width: 72em; margin: 2em auto; padding: 0 1em; }
table { border-collapse: collapse; width: 100%; }
th, td { text-align: left; padding: .25em .7em; border-bottom: 1px solid #ddd; }
th, td, h2 { overflow-wrap: anywhere; }
th, .short { white-space: nowrap; }
thead th { position: sticky; top: 0; background: #f3f3f3; }
section { margin-top: 3em; content-visibility: auto; contain-intrinsic-size: auto 40em; }
.right { color: #146c2e; } .wrong { color: #b3261e; font-weight: bold; }
.not { color: #666; }
.pictures { display: flex; gap: .7em; margin-bottom: 1em; } figure { flex: 1; margin: 0; }
.picture { aspect-ratio: 1; background: #000 center / contain no-repeat; }
.picture { print-color-adjust: exact; }
td .picture { width: 56px; }
.assignment1 .picture { filter: brightness(10); } /* Thin lines fade in a thumbnail. */
.difference { filter: brightness(8); }
.difference .picture { mix-blend-mode: difference; }
"""


class Page:
    def __init__(self, language: str) -> None:
        self.language = language
        self.classes: dict[bytes, int] = {}  # Each picture is in the page once, as a CSS class.

    def say(self, english: str, chinese: str) -> str:
        return Text(english, chinese).of(self.language)

    def picture(self, png: bytes, inner: str = "") -> str:
        number = self.classes.setdefault(png, len(self.classes))
        return f'<div class="picture p{number}">{inner}</div>'

    def result(self, row: Row, label: str = "") -> str:
        text = f"{escape(label)} {term(row.result, self.language)}".strip()
        return f'<span class="short {row.result.split()[0]}">{text}</span>'

    def line(self, number: int, marks: Marks) -> str:
        rows = marks.rows
        required = [row for row in rows if row.function not in ("", PICTURE, *BONUSES)]
        right = sum(row.result == "right" for row in required)
        kind = "right" if right == len(required) else "wrong"
        score = f'<span class="{kind}">{right} / {len(required)}</span>'
        cells = [
            f'<a href="#s{number}">{escape(rows[0].folder)}</a>',
            rows[0].assignment,
            score if required else self.result(rows[0]),
            " ".join(self.result(row, row.function) for row in rows if row.function in BONUSES),
            "".join(self.result(row) for row in rows if row.function == PICTURE),
            self.picture(marks.picture.theirs) if marks.picture and marks.picture.theirs else "",
        ]
        return f"<tr class=assignment{rows[0].assignment}><td>{'<td>'.join(cells)}"

    def section(self, number: int, marks: Marks) -> str:
        parts = [f'<section id="s{number}"><h2>{escape(marks.rows[0].folder)}</h2>']
        if (shown := marks.picture) and shown.theirs and shown.right:
            both = self.picture(shown.theirs, self.picture(shown.right))
            shader = f" ({shown.shader})" if shown.shader else ""
            figures = {
                self.say("Theirs", "学生的图") + shader: self.picture(shown.theirs),
                self.say("Right", "正确的图"): self.picture(shown.right),
                self.say("Difference, 8 times as bright", "两图之差（亮度放大 8 倍）"): (
                    f'<div class="difference">{both}</div>'
                ),
            }
            parts.append('<div class="pictures">')
            for caption, picture in figures.items():
                parts.append(f"<figure>{picture}<figcaption>{caption}</figcaption></figure>")
            parts.append("</div>")
        parts.append("<table>")
        for row in marks.rows:
            function = escape(term(row.function, self.language))
            parts.append(f"<tr><th>{function}<td>{self.result(row)}")
            parts.append(f'<td style="width: 100%">{escape(row.finding)}')
        return "\n".join([*parts, "</table></section>"])


def html_of(all_marks: list[Marks], language: str) -> str:
    page = Page(language)
    title = page.say("GAMES101 marks", "GAMES101 作业批改报告")
    columns = [
        page.say("Hand-in", "提交"),
        page.say("Assignment", "作业"),
        page.say("Required functions right", "必做函数正确数"),
        page.say("Bonuses", "提高项"),
        page.say("Picture", "输出图像"),
        "",
    ]
    body = [
        f"<h1>{title}</h1>",
        f"<p>{tally([row for marks in all_marks for row in marks.rows], language)}</p>",
        f"<table><thead><tr><th>{'<th>'.join(columns)}<tbody>",
        *(page.line(number, marks) for number, marks in enumerate(all_marks)),
        "</table>",
        *(page.section(number, marks) for number, marks in enumerate(all_marks)),
    ]
    rule = ".p{} {{ background-image: url(data:image/png;base64,{}); }}"
    rules = [rule.format(n, base64.b64encode(png).decode()) for png, n in page.classes.items()]
    head = [
        HTML_START,
        f'<html lang="{page.say("en", "zh-CN")}"><meta charset="utf-8"><title>{title}</title>',
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">',
        '<meta name="viewport" content="width=device-width">',
    ]
    return "\n".join([*head, "<style>", STYLE, *rules, "</style>", *body, ""])
