"""Laying text out: headings, labelled rows and tables. Every string passes through `paint`, which makes it harmless."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.color import ColorSystem
from rich.console import Console
from rich.style import Style
from rich.text import Text

from wb.terminal import words

GOOD, BAD, WARY, BUSY, FAINT, PLAIN = "green", "red", "yellow", "cyan", "dim", ""
_MARKS = {GOOD: "✓", BAD: "✗", WARY: "!"}
_LABEL = 11
_MEASURE = 120  # prose is hard to follow on longer lines
_MOST_ITEMS = 8
_NARROWEST = 8

Cell = str | tuple[str, str]  # text, or text and style


class Column(NamedTuple):
    title: str
    share: int = 0  # of the room that the other columns leave; with none it is never cut
    right: bool = False
    needs: int = 0  # the narrowest terminal that shows it


class Page:
    def __init__(self) -> None:
        self._console = Console()
        self.redraws = os.environ.get("TERM") != "dumb"
        self._colours = ColorSystem.STANDARD if self.redraws and not os.environ.get("NO_COLOR") else None
        self._lines: list[str] = []

    @property
    def size(self) -> tuple[int, int]:
        """Asked each time, since a window can be resized."""
        columns, lines = os.get_terminal_size(1)
        return columns or 80, lines or 24

    def take(self) -> list[str]:
        lines, self._lines = self._lines, []
        return lines

    def paint(self, cell: Cell) -> str:
        text, style = _parts(cell)
        return Style.parse(style or "none").render(words.harmless(text), color_system=self._colours)

    def line(self, *cells: Cell) -> None:
        self._lines.append("".join(map(self.paint, cells)))

    def heading(self, style: str, text: str, *facts: object) -> None:
        rest = words.joined(*facts)
        self.line((f"{_MARKS.get(style, '•')} {text}", f"bold {style}"), (rest and f" · {rest}", FAINT))

    def row(self, label: str, *lines: str, style: str = PLAIN) -> None:
        """Lines that the terminal may fold but we do not break, so that a path or a command can be copied."""
        for text in lines:
            self.line((f"  {label:{_LABEL}}", FAINT), (text, style))
            label = ""

    def wrap(self, text: str, indent: int) -> list[str]:
        room = max(min(self.size[0], _MEASURE) - indent, 20)
        paragraphs = (Text(words.harmless(line)) for line in words.output_lines(text))
        return [line.plain.rstrip() for paragraph in paragraphs for line in paragraph.wrap(self._console, room)]

    def prose(self, label: str, text: str | None, style: str = PLAIN, most: int = 12) -> None:
        if text and text.strip():
            lines = self.wrap(text, _LABEL + 2)
            self.row(label, *lines[:most], style=style)
            self._more(len(lines) - most, "line")

    def items(self, label: str, items: Sequence[object] | None, style: str = PLAIN, total: int | None = None) -> None:
        """The first few of a list."""
        if items:
            total = total or len(items)
            shown = items[: _MOST_ITEMS + (total == _MOST_ITEMS + 1)]
            self.row(label, *map(str, shown), style=style)
            self._more(total - len(shown), "")

    def _more(self, number: int, noun: str) -> None:
        if number > 0:
            self.row("", f"and {words.counted(number, f'more {noun}') if noun else f'{number:,} more'}", style=FAINT)

    def next(self, *commands: str) -> None:
        self.row("next", *commands, style=BUSY)

    def table(self, columns: Sequence[Column], rows: Sequence[Sequence[Cell]]) -> None:
        """One line a row, within the terminal's width. A column with nothing in it is left out."""
        width = self.size[0]
        cells = [[*map(_parts, row)] for row in rows]
        kept = [n for n, column in enumerate(columns) if width >= column.needs and any(row[n][0] for row in cells)]
        cells.insert(0, [(column.title, "bold") for column in columns])
        widths = {n: max(span(row[n][0]) for row in cells) for n in kept}
        elastic = sorted((n for n in kept if columns[n].share), key=lambda n: widths[n] / columns[n].share)
        room = width - 1 - 2 * (len(kept) - 1) - sum(widths[n] for n in kept if n not in elastic)
        for place, n in enumerate(elastic):
            fair = room * columns[n].share // sum(columns[other].share for other in elastic[place:])
            widths[n] = min(widths[n], max(fair, _NARROWEST))
            room -= widths[n]
        for row in cells:
            fitted = (self.paint((fit(row[n][0], widths[n], columns[n].right), row[n][1])) for n in kept)
            self._lines.append("  ".join(fitted).rstrip())


def _parts(cell: Cell) -> tuple[str, str]:
    return (cell, PLAIN) if isinstance(cell, str) else cell


def span(text: str) -> int:
    return cell_len(words.harmless(text))


def fit(text: str, width: int, right: bool = False, tail: bool = False) -> str:
    """Pad or cut to exactly this many cells. With `tail` it is the end that is kept, as suits a path."""
    text = words.harmless(text)
    spare = width - cell_len(text)
    if spare < 0:
        return "…" + set_cell_size(text[::-1], width - 1)[::-1] if tail else set_cell_size(text, width - 1) + "…"
    return " " * spare + text if right else text + " " * spare
