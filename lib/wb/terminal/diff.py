"""A review: the stat, the coloured diff, and what stands in the way of delivery."""

from __future__ import annotations

import codecs
import os
import re
from collections.abc import Iterator

from wb.terminal import results, words
from wb.terminal.page import BAD, BUSY, FAINT, GOOD, PLAIN, WARY, Cell, Page, fit, span
from wb.terminal.words import Record

_SIGNS = {"+": GOOD, "-": BAD, "@": BUSY, "\\": FAINT}
_LONGEST_BAR = 30


class _File:
    """One file's part of a patch. Unless it is a rename, its first line names the same path twice."""

    def __init__(self, section: str) -> None:
        names, *lines = section.removesuffix("\n").split("\n")
        body = next((n for n, line in enumerate(lines) if line.startswith(("@@", "GIT binary patch"))), len(lines))
        self.binary = lines[body : body + 1] == ["GIT binary patch"]
        renamed = [_unquoted(line.split(" ", 2)[2]) for line in lines[:body] if line.startswith("rename ")]
        self.paths = renamed or [_unquoted(names[: len(names) // 2]).removeprefix("a/")]
        self.name = " → ".join(self.paths)
        self.notes = [line for line in lines[:body] if line.startswith(("new ", "old ", "deleted "))]
        self.lines = [] if self.binary else lines[body:]
        self.added, self.removed = (sum(line.startswith(sign) for line in self.lines) for sign in "+-")

    def remarks(self) -> Iterator[str]:
        kinds = {" mode 100644": "", " mode 100755": ", executable", " mode 120000": ", symbolic link"}
        for note in self.notes:
            yield note[:-12] + kinds[note[-12:]] if " file mode " in note and note[-12:] in kinds else note
        if self.binary:
            yield "binary"


def _unquoted(name: str) -> str:
    return os.fsdecode(codecs.escape_decode(os.fsencode(name[1:-1]))[0]) if name.startswith('"') else name


def review(page: Page, record: Record) -> None:
    id, why = words.short(record["id"]), record["reasons"]
    files = [_File(section) for section in re.split(r"(?m)^diff --git ", record["patch"])[1:]]
    size = f"+{sum(file.added for file in files)} -{sum(file.removed for file in files)}"
    changed = words.counted(len(record["changed_files"]), "file")
    page.heading(WARY if why else PLAIN, f"{id} changes {changed if files else 'nothing'}", files and size)
    _stat(page, files, set(record["violations"]))
    for file in files:
        page.line()
        page.line((file.name, "bold"), *((f" · {remark}", FAINT) for remark in file.remarks()))
        for line in file.lines:
            page.line((line[:1] + line[1:].expandtabs(), _SIGNS.get(line[:1], PLAIN)))
    if files:
        page.line()
    results.reasons(page, why)
    results.findings(page, record)
    handoff = f"wb-worktree handoff {id} --token {record['token']}"
    if why == ["out_of_scope_writes"] and {*record["changed_files"]} - {*record["violations"]}:
        page.next(f"{handoff} --owned-only")
    elif "failing_tests" in why:
        page.row("next", "mend it in the worktree, then")
        page.row("", f"wb-worktree validate {id}", style=BUSY)
    elif files and why:
        page.row("next", "to deliver it all the same:")
        page.row("", f"{handoff} --accept {','.join(why)}", style=BUSY)
    elif files:
        page.next(handoff)


def _stat(page: Page, files: list[_File], violations: set[str]) -> None:
    most = max((file.added + file.removed for file in files), default=0)
    digits = max(len(str(most)), 3 * any(file.binary for file in files))
    room = page.size[0] - digits - 8 - len(" not owned") * bool(violations)
    names = min(max((span(file.name) for file in files), default=0), max(room - min(most, 10), 10))
    scale = min(1, max(min(room - names - 1, _LONGEST_BAR), 1) / (most or 1))
    for file in files:
        bar: list[Cell] = [
            (sign * (count and max(int(count * scale), 1)), _SIGNS[sign])
            for sign, count in (("+", file.added), ("-", file.removed))
        ]
        count = "bin" if file.binary else str(file.added + file.removed)
        mark = " not owned" * bool(violations.intersection(file.paths))
        page.line("  ", fit(file.name, names, tail=True), (" │ ", FAINT), f"{count:>{digits}} ", *bar, (mark, BAD))
