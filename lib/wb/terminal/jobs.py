"""Jobs, claims, logs and the doctor's findings."""

from __future__ import annotations

import shlex
import time
from datetime import datetime

from wb.executors.reader import one_line
from wb.jobs.record import LIVE
from wb.terminal import results, words
from wb.terminal.page import BAD, BUSY, FAINT, GOOD, PLAIN, WARY, Cell, Column, Page
from wb.terminal.words import Record

_STATUS = {"queued": FAINT, "running": BUSY, "stalled": WARY, "done": PLAIN, "cancelled": WARY}
_WIDE = 110
_JOBS = (
    Column("ID"),
    Column("TASK", share=2),
    Column("EXECUTOR", needs=_WIDE),
    Column("STATUS"),
    Column("TIME", right=True),
    Column("TOKENS", right=True),
)
_APART = (Column("VERDICT"), Column("ACTIVITY", share=3))
_SHARED = (Column("VERDICT OR ACTIVITY", share=4),)
_CLAIMS = (Column("CLAIM"), Column("KIND"), Column("AGE", right=True), Column("ENDS IN"), Column("PATHS", share=1))
_BRIEFLY = {"out_of_scope_writes": "out of scope", "sensitive_files": "secrets", "unrecorded_changes": "unrecorded"}
_MOST_IDS = 5


def _status(record: Record) -> tuple[str, str]:
    return record["status"], _STATUS.get(record["status"], BAD)


def _verdict(job: Record) -> Cell:
    if job.get("ok"):
        return "verified" if job["verified"] else "ok", GOOD
    if job["status"] != "done" or not job["reasons"]:
        return ""
    first, *others = job["reasons"]
    return _BRIEFLY.get(first, first.replace("_", " ")) + (f" +{len(others)}" if others else ""), WARY


def _news(job: Record, wide: bool) -> tuple[Cell, ...]:
    """A job has a verdict or an activity, never both, so on a narrow terminal they share a column."""
    verdict = _verdict(job)
    activity = "" if job["status"] == "done" else job.get("problem") or job["activity"], FAINT
    return (verdict, activity) if wide else (verdict or activity,)


def listing(page: Page, record: Record) -> None:
    wide = page.size[0] >= _WIDE
    rows = [
        (
            words.short(job["job_id"]),
            " ".join((job.get("name") or job.get("goal", "")).split()),
            job.get("executor", ""),
            _status(job),
            words.duration(job["elapsed_s"]) if job.get("elapsed_s") else "",
            words.tokens(job.get("usage")),
            *_news(job, wide),
        )
        for job in record["jobs"]
    ]
    if rows:
        page.table(_JOBS + (_APART if wide else _SHARED), rows)
    else:
        page.line("No jobs. Start one with ", ("wb-run --task FILE", BUSY))
    if record["claims"]:
        page.line()
        claims(page, record)


def claims(page: Page, record: Record) -> None:
    rows = [
        (
            words.short(claim["job_id"]),
            (claim["kind"], BAD if claim["kind"] == "damaged" else PLAIN),
            _from_now(claim.get("since")),
            _from_now(claim.get("expires")),
            ", ".join(claim["owned_paths"][:100]),
        )
        for claim in record["claims"][:20]
    ]
    if rows:
        page.table(_CLAIMS, rows)
    else:
        page.line("No claims.")
    if unlisted := len(record["claims"]) - len(rows):
        page.line((f"and {unlisted:,} more; --json lists them all", FAINT))


def _from_now(timestamp: str | None) -> str:
    if not timestamp:
        return ""
    seconds = abs(time.time() - datetime.fromisoformat(timestamp.replace("Z", "+00:00")).timestamp())
    return words.duration(seconds) if seconds >= 10 else f"{int(seconds)}s"


def status(page: Page, record: Record) -> None:
    id, (text, style) = words.short(record["job_id"]), _status(record)
    page.heading(style, f"{id} {text}", record["elapsed_s"] and words.duration(record["elapsed_s"]))
    page.prose("activity", record["activity"])
    page.next(f"wb-collect --wait {id}" if text in LIVE else f"wb-collect {id}")


def dispatched(page: Page, records: list[Record]) -> None:
    ids = [words.short(record["job_id"]) for record in records]
    if len(ids) == 1:
        page.heading(BUSY, f"{ids[0]} dispatched", records[0]["name"])
        page.row("worktree", records[0]["worktree"] or "none: it runs in place")
    else:
        page.heading(BUSY, f"{words.counted(len(ids), 'job')} dispatched")
        for id, record in zip(ids, records, strict=True):
            page.row(id, record["name"] or "")
    page.next(f"wb-collect --wait {' '.join(ids)}" if len(ids) <= _MOST_IDS else "wb-jobs --watch")


def rehearsal(page: Page, record: Record) -> None:
    where = f"from {record['from']}" if record["isolated"] else "in place"
    style, text = (WARY, "would be blocked") if record["would_block"] else (GOOD, "would start")
    page.heading(style, f"dry run: {text}", record["name"], record["executor"], where)
    results.holders(page, record["holders"])
    page.row("folder", record["cwd"])
    page.row("command", shlex.join(record["argv"]))
    if record["executor"] != "shell":
        page.prose("prompt", record["prompt"], most=10_000)


def log_line(page: Page, record: Record) -> None:
    """An agent's event as its reader puts it; any other line as it was printed, with its indentation."""
    if text := record["text"]:
        is_plain = text == one_line(record["line"])
        text = words.output_lines(record["line"])[0] if is_plain else text
        label = "" if record["stream"] == "stdout" else f"{record['stream']} │ "
        page.line((label, FAINT), (text, BAD if not is_plain and text.startswith("error: ") else PLAIN))


def doctor(page: Page, record: Record) -> None:
    page.heading(*((GOOD, "ready") if record["ok"] else (BAD, "not ready")))
    page.prose("problem", "\n".join(filter(None, [*record["problems"], record.get("cli_error")])), BAD)
    page.row("executor", words.joined(record["executor"], record["cli_version"], record["cli"]))
    page.prose("available", ", ".join(record["available_executors"]))
    page.row("git", words.joined(record["git"], "in a repository" if record["is_git_repo"] else "not in a repository"))
    page.row("python", record["python"])
    page.row("sandbox", "bubblewrap" if record["sandbox"] else "none: jobs run unconfined")
    page.items("setup", record["setup"])
    page.row("state", record["state_root"])


def lock_free(page: Page, record: Record) -> None:
    page.heading(GOOD, "free", ", ".join(record["owned_paths"]))


def lock_acquired(page: Page, record: Record) -> None:
    id = words.short(record["id"])
    page.heading(GOOD, f"{id} claimed", record["expires"] and f"until {record['expires']}")
    page.items("paths", record["owned_paths"])
    page.next(f"wb-lock release {id}")


def lock_released(page: Page, record: Record) -> None:
    page.heading(GOOD, f"{words.short(record['id'])} released")
