"""What each verb of wb-worktree did."""

from __future__ import annotations

import os

from wb.terminal import results, words
from wb.terminal.page import BAD, FAINT, GOOD, PLAIN, WARY, Column, Page
from wb.terminal.words import Record

_STATES = {"damaged": BAD, "active": PLAIN}
_COLUMNS = (
    Column("ID"),
    Column("STATE"),
    Column("WORK"),
    Column("FROM", needs=120),
    Column("LIFETIME", needs=100),
    Column("BRANCH", share=2),
    Column("GOAL", share=2),
    Column("REPOSITORY", share=1),
    Column("PATH", needs=180, share=6),
)


def _work(record: Record) -> tuple[str, str]:
    job = record.get("job")
    if record.get("delivered"):
        return "delivered", FAINT
    if not job:
        return "", PLAIN
    if job["status"] != "done":
        return job["status"], PLAIN if job["status"] in ("queued", "running") else BAD
    return ("needs a person", WARY) if job["reasons"] else ("verified" if job["verified"] else "ok", GOOD)


def _branch(record: Record, width: int) -> str:
    """A job's own branch only repeats its id, so it yields to the goal where room is short."""
    branch = record["branch"] or ""
    return "" if width < 120 and branch == f"wb-exec/{words.short(record['id'])}" else branch


def listing(page: Page, records: list[Record]) -> None:
    several = len({record.get("source") for record in records} - {None}) > 1
    rows = [
        (
            words.short(record["id"]),
            (record["state"], _STATES.get(record["state"], FAINT)),
            _work(record),
            record["from"] or "",
            record["lifetime"] or "",
            _branch(record, page.size[0]),
            " ".join(record.get("job", {}).get("goal", "")[:300].split()),
            os.path.basename(record.get("source", "")) * several,
            record["path"] * (record["state"] == "active"),
        )
        for record in records
    ]
    page.table(_COLUMNS, rows)
    if damaged := [record for record in records if "problem" in record]:
        page.line()
        _notes(page, damaged, "problem", BAD)
        page.next("wb-worktree recover")


def _done(page: Page, record: Record, text: str, *facts: object) -> str:
    id = words.short(record["id"])
    page.heading(GOOD, f"{id} {text}", *facts)
    results.findings(page, record)
    return id


def worktree(page: Page, record: Record) -> None:
    id = _done(page, record, f"is {record['state']}", record.get("lifetime"), record.get("branch"))
    if record["state"] == "active":
        page.row("path", record["path"])
        page.items("withheld", record["withheld"], WARY)
        page.items("omitted", record["omitted"], WARY)
    elif record["state"] != "discarded":
        page.next(f"wb-worktree restore {id}")


def validate(page: Page, record: Record) -> None:
    id = words.short(record["id"])
    page.heading(*((GOOD, f"{id} passed its checks") if record["ok"] else (BAD, f"{id} failed its checks")))
    results.checks(page, record["checks"])
    page.prose("unverified", record["unverified_reason"], WARY)
    page.next(f"wb-worktree {'handoff' if record['ok'] else 'review'} {id}")


def handoff(page: Page, record: Record) -> None:
    files = words.counted(len(record["delivered"]), "file") if record["delivered"] else "nothing new"
    verb = "would deliver" if record["dry_run"] else "delivered"
    id = _done(page, record, f"{verb} {files}", record["verified"] and "verified", f"to {record['target']}")
    page.items("files", record["delivered"])
    page.items("kept back", record["kept"], WARY)
    if record["delivered"] and not record["dry_run"]:
        page.row("to undo", f"wb-worktree undo {id}", style=FAINT)


def undo(page: Page, record: Record) -> None:
    _done(page, record, f"took back {words.counted(len(record['undone']), 'file')}", f"from {record['target']}")
    page.items("files", record["undone"])


def commit(page: Page, record: Record) -> None:
    id = _done(page, record, f"committed as {words.short(record['commit'])}")
    page.items("files", record["files"])
    page.next(f"wb-worktree merge {id}")


def merge(page: Page, record: Record) -> None:
    _done(page, record, f"merged as {words.short(record['commit'])}")


def push(page: Page, record: Record) -> None:
    id = _done(page, record, f"pushed {record['branch']} to {record['remote']}")
    page.next(f"wb-worktree pr {id} TITLE")


def pr(page: Page, record: Record) -> None:
    _done(page, record, f"{'opened a' if record['created'] else 'updated its'} pull request")
    page.row("url", record["url"])


def _notes(page: Page, notes: list[Record], key: str, style: str) -> None:
    for note in notes:
        page.prose(words.short(note["id"]), note[key], style)
        page.items("", note.get("paths"))
        page.prose("", note.get("hint"), FAINT)


def doctor(page: Page, record: Record) -> None:
    problems, spares = record["problems"], record["spares"]
    pool = spares["count"] and f"{words.counted(spares['count'], 'spare')} ({words.amount(spares['bytes'])}B)"
    style, text = (BAD, words.counted(len(problems), "problem")) if problems else (GOOD, "no problems")
    page.heading(style, text, words.counted(record["worktrees"], "worktree"), pool)
    _notes(page, problems, "problem", BAD)
    if problems:
        page.next("wb-worktree recover")


def recover(page: Page, record: Record) -> None:
    mended, left = record["recovered"], record["manual"]
    text = f"mended {words.counted(len(mended), 'thing')}" if mended or left else "nothing to mend"
    page.heading(WARY if left else GOOD, text, left and f"{len(left)} left for you")
    _notes(page, mended, "action", PLAIN)
    _notes(page, left, "problem", BAD)


def gc(page: Page, record: Record) -> None:
    what = f"{words.counted(len(record['removed']), 'worktree')} and {words.counted(record['spares'], 'spare')}"
    page.heading(GOOD, f"{'would remove' if record['dry_run'] else 'removed'} {what}")
    page.items("worktrees", [*map(words.short, record["removed"])])


def warm(page: Page, record: Record) -> None:
    page.heading(GOOD, f"{words.counted(record['spares'], 'spare')} ready")


def trust(page: Page, record: Record) -> None:
    """In full: this is what the user has just agreed to run."""
    page.heading(GOOD, f"trusted {words.counted(len(record['trusted']), 'command')}")
    for command in record["trusted"]:
        page.row("runs", *command.rstrip("\n").split("\n"))
