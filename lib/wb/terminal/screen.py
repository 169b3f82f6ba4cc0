"""Shows a command's records to a person, each in the view that suits it."""

from __future__ import annotations

import json
from collections.abc import Callable

from wb.terminal import diff, jobs, results, words, worktrees
from wb.terminal.page import FAINT, Page
from wb.terminal.words import Record

View = Callable[[Page, Record], None]

_EACH: dict[str, View] = {
    **dict.fromkeys(("status", "cancel", "collect", "run"), jobs.status),
    "jobs": jobs.listing,
    "logs": jobs.log_line,
    "doctor": jobs.doctor,
    "lock list": jobs.claims,
    "lock check": jobs.lock_free,
    "lock acquire": jobs.lock_acquired,
    "lock release": jobs.lock_released,
    **{f"worktree {verb}": worktrees.worktree for verb in "create branch release archive restore discard".split()},
    "worktree review": diff.review,
    "worktree validate": worktrees.validate,
    "worktree handoff": worktrees.handoff,
    "worktree undo": worktrees.undo,
    "worktree commit": worktrees.commit,
    "worktree merge": worktrees.merge,
    "worktree push": worktrees.push,
    "worktree pr": worktrees.pr,
    "worktree doctor": worktrees.doctor,
    "worktree recover": worktrees.recover,
    "worktree gc": worktrees.gc,
    "worktree warm": worktrees.warm,
    "worktree trust": worktrees.trust,
}
_TOGETHER = {"dispatch": jobs.dispatched, "worktree list": worktrees.listing}


class Screen:
    """Each record goes out in one write, so that other programs' lines fall between records and never inside one."""

    def __init__(self, command: str, write: Callable[[str], None]) -> None:
        self._command, self._write = command, write
        self._page = Page()
        self._gathered: list[Record] = []
        self._verdicts: list[tuple[str, str]] = []
        self._started = self._watching = False
        self._logged_job = ""

    def show(self, record: Record) -> None:
        page = self._page
        view: View
        if "error" in record:
            view = results.error
        elif "protocol" in record:
            view = results.result
            self._verdicts.append(results.verdict(record))
        elif "argv" in record:
            view = jobs.rehearsal
        elif self._command in _TOGETHER:
            self._gathered.append(record)
            return
        else:
            view = _EACH.get(self._command, _fields)
        if view is jobs.log_line and self._logged_job not in ("", record["job_id"]):
            page.line((f"── {words.short(record['job_id'])} ──", FAINT))
        self._logged_job = record.get("job_id", "")
        try:
            view(page, record)
        except (KeyError, TypeError, AttributeError):  # an error piped in by another program can have any shape
            page.take()
            _fields(page, record)
        self._flush(apart=view is not jobs.log_line)

    def redraw(self, record: Record, changed: bool) -> None:
        """Show a listing in place of the last one.

        It is drawn from the top left corner and leaves no mode set, so a resize, a stray key, Ctrl-Z or a kill leaves
        nothing to restore.
        """
        if not self._page.redraws:
            if changed:
                self.show(record)
            return
        height = self._page.size[1]
        _EACH[self._command](self._page, record)
        lines = self._page.take()
        shown = lines[: max(height - 2, 1)]
        if "" in shown[-2:]:  # a second table of which only the titles would fit
            shown = shown[: shown.index("")]
        hidden = len(lines) - len(shown)
        note = words.joined(hidden and words.counted(hidden, "more line"), "Ctrl-C ends the watch")
        frame = "".join(f"\x1b[K{line}\n" for line in (*shown, "")) + "\x1b[J" + self._page.paint((note, FAINT))
        make_room = "" if self._started else "\n" * (height - 1)  # what was on the screen goes to the scrollback
        self._started = self._watching = True
        self._write(f"{make_room}\x1b[H\x1b[?7l{frame}\x1b[?7h")

    def close(self) -> None:
        if self._watching:
            self._write("\r\x1b[K")
        gathered, verdicts, self._gathered, self._verdicts = self._gathered, self._verdicts, [], []
        if gathered:
            _TOGETHER[self._command](self._page, gathered)
        elif len(verdicts) > 1:
            results.tally(self._page, verdicts)
        self._flush(apart=True)

    def _flush(self, apart: bool) -> None:
        if lines := self._page.take():
            self._write("\n" * (apart and self._started) + "".join(f"{line}\n" for line in lines))
            self._started = True


def _fields(page: Page, record: Record) -> None:
    for key, value in record.items():
        page.row(f"{key} ", value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))
