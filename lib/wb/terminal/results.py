"""A job's result, and an error: what happened, the evidence, and what to type next."""

from __future__ import annotations

from collections import Counter

from wb.terminal import words
from wb.terminal.page import BAD, BUSY, FAINT, GOOD, WARY, Page
from wb.terminal.words import Record

_REASONS = {
    "out_of_scope_writes": "it changed files that it does not own",
    "blocked": "the executor says that it is blocked",
    "failing_tests": "a check failed",
    "no_changes": "it changed nothing",
    "no_report": "there is neither a report nor an acceptance command",
    "source_changed": "its paths changed in your checkout meanwhile",
    "sensitive_files": "it wrote secrets, which a patch never holds",
    "unrecorded_changes": "it did work that a patch cannot hold",
}
_FINDINGS = {
    "violations": ("not owned", BAD),
    "sensitive_files": ("secret", BAD),
    "unrecorded_changes": ("unrecorded", BAD),
    "ignored_writes": ("ignored", FAINT),
    "shared_git_changes": ("in .git", WARY),
}
_TAIL_LINES = 6


def verdict(record: Record) -> tuple[str, str]:
    if record["status"] != "done":
        return record["status"].replace("timeout", "timed out"), BAD
    if not record["ok"]:
        return "needs a person", WARY
    return "verified" if record["result"]["verified"] else "done, not verified", GOOD


def result(page: Page, record: Record) -> None:
    body, (text, style) = record["result"], verdict(record)
    spent, cost = words.tokens(body["usage"]), body["usage"]["cost_usd"]
    facts = (
        record["executor"],
        words.duration(record["elapsed_s"]),
        spent and f"{spent} tokens",
        cost and f"${cost:.2f}",
    )
    page.heading(style, f"{words.short(record['job_id'])} {text}", record.get("name"), *facts)
    page.prose("picked", record.get("picked", {}).get("why"))
    page.prose("summary", body["summary"])
    reasons(page, body["needs_human"]["reasons"])
    page.prose("cause", "\n".join(text for text in body["blockers"] if text != record["status"]), BAD)
    page.items("changed", body["changed_files_git"], total=body["totals"].get("changed_files_git"))
    findings(page, body)
    checks(page, body["acceptance"])
    if not body["acceptance"]:
        page.items("it says", [f"{test['status']}: {test['cmd']}" for test in body["tests"]], FAINT)
    page.prose("unverified", body["unverified_reason"], WARY)
    if not record["isolated"] and body["changed_files_git"]:
        page.row("where", "it ran in place, so the changes are in your folder already")
    page.next(*_next(record))


def _next(record: Record) -> list[str]:
    id, body = words.short(record["job_id"]), record["result"]
    why = body["needs_human"]["reasons"]
    reviewable = record["worktree"] and body["changed_files_git"]
    review, handoff = [f"wb-worktree review {id}"] if reviewable else [], f"wb-worktree handoff {id}"
    if record["ok"]:
        return [*review, handoff] if reviewable else []
    if why == ["out_of_scope_writes"] and reviewable and {*body["changed_files_git"]} - {*body["violations"]}:
        return [*review, f"{handoff} --owned-only"]
    can_resume = record["worktree"] and record["executor"] != "shell" and record["status"] == "done"
    return [f"wb-logs {id}", *review, *([f"wb-run --resume {id} --message TEXT"] if can_resume else [])]


def tally(page: Page, verdicts: list[tuple[str, str]]) -> None:
    counts = Counter(text for text, _ in verdicts)
    style = next(style for style in (BAD, WARY, GOOD) if any(style == found for _, found in verdicts))
    page.heading(style, words.counted(len(verdicts), "result"), *(f"{n} {text}" for text, n in counts.most_common()))


def reasons(page: Page, names: list[str]) -> None:
    page.prose("why", "\n".join(f"{_REASONS[name]} ({name})" for name in names if name in _REASONS), WARY)


def findings(page: Page, body: Record) -> None:
    for key, (label, style) in _FINDINGS.items():
        page.items(label, body.get(key), style, body.get("totals", {}).get(key))
    page.prose("warning", "\n".join(body.get("warnings", ())), WARY)


def checks(page: Page, ran: list[Record]) -> None:
    page.items("passed", [check["cmd"].strip() for check in ran if check["status"] == "pass"], GOOD)
    for check in ran:
        if check["status"] != "pass":
            page.row("failed", f"{check['cmd'].strip()} (exit {check['exit_code']})", style=BAD)
            page.prose("", "\n".join(words.output_lines(check["tail"])[-_TAIL_LINES:]), FAINT, most=2 * _TAIL_LINES)


def error(page: Page, record: Record) -> None:
    code = record["error"]
    first, *rest = page.wrap(f"{code}: {record['message']}", 2)
    page.line((f"✗ {code}", f"bold {BAD}"), first.removeprefix(code))
    for line in rest:
        page.line(f"  {line}")
    page.items("paths", record.get("paths"))
    holders(page, record.get("holders", []))
    checks(page, record.get("checks", []))
    for number, step in enumerate(record["hint"].split("; ")):
        label = "" if number else "hint"
        if step.startswith(("wb", "sh ")):  # a command stays whole, to be copied
            page.row(label, step, style=BUSY)
        else:
            page.prose(label, step, BUSY)


def holders(page: Page, claims: list[Record]) -> None:
    page.items(
        "held by", [f"{words.short(claim['job_id'])}  {', '.join(claim['owned_paths'][:5])}" for claim in claims]
    )
