"""What all adapters share in reading a CLI's output. Nothing that a CLI prints is trusted to have the right shape."""

from __future__ import annotations

import json
import re
from typing import Any

from wb.executors.protocol import Account, Usage

Event = dict[str, Any]

ACTIVITY_LIMIT = 2000
ANSWER_LIMIT = 1 << 20  # characters of an answer that are kept, counted from its end
_NOTHING = Usage(input_tokens=0, output_tokens=0, cost_usd=None)
_SESSION_LOST = (
    r"No conversation found|no rollout found|Session not found|Error resuming session|session \S+ does not exist"
)
_TOOL_SUBJECTS = ("command", "cmd", "file_path", "filePath", "path", "pattern", "url", "description")


def one_line(text: str, limit: int = ACTIVITY_LIMIT) -> str:
    """`text` on one line, cut to `limit`, with nothing in it that a terminal would act on."""
    text = text.strip()
    if len(text) > limit:
        text = text[: limit - 1] + "…"
    if text.isprintable():
        return text
    words = re.sub(r"\x1b\[[0-9;?]*[A-Za-z]", "", text).split()  # colours and cursor moves carry no meaning
    return "".join(char if char.isprintable() else "\ufffd" for char in " ".join(words))


def dig(value: Any, *keys: str) -> Any:
    """`value[key][key]…`, or None where the way ends early."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def text_at(value: Any, *keys: str) -> str:
    found = dig(value, *keys)
    return found if isinstance(found, str) else ""


def list_at(value: Any, *keys: str) -> list[Any]:
    found = dig(value, *keys)
    return found if isinstance(found, list) else []


def number_at(value: Any, *keys: str) -> float | None:
    """A count or a price: not negative, not absurd, and not NaN."""
    found = dig(value, *keys)
    return found if type(found) in (int, float) and 0 <= found < 1e15 else None


def count_at(value: Any, *keys: str) -> int:
    return int(number_at(value, *keys) or 0)


def tool_activity(name: str, arguments: Any) -> str:
    """A tool call as a person would skim it: `Bash: make test`."""
    subject = next((found for key in _TOOL_SUBJECTS if (found := text_at(arguments, key))), "")
    return f"{name}: {subject}" if subject else name


class Reader:
    """Reads one turn, a line at a time, in constant memory. Adapters override `on_event` or `on_text`."""

    expects_end = True  # whether a turn without a final event has failed

    def __init__(self, earlier: Account | None) -> None:
        self.before: Usage = earlier.usage if earlier else _NOTHING
        self.usage: Usage = self.before.copy()
        self.session = earlier.session if earlier else None
        self._other_sessions = _NOTHING if self.session else self.before
        self.answer: Any = None  # the report, or text that may hold it
        self.failure: str | None = None
        self.ended = False

    def feed(self, line: str) -> str | None:
        """Take one line of stdout; give back a line of activity for people, if it holds one."""
        event = None
        if line.lstrip().startswith("{"):
            try:
                event = json.loads(line)
            except (ValueError, RecursionError):
                event = None
        activity = self.on_text(line) if event is None else self.on_event(event, line)
        return one_line(activity or "") or None

    def on_event(self, event: Event, line: str) -> str | None:
        """Take a line that is a JSON object."""
        return self.on_text(line)

    def on_text(self, line: str) -> str | None:
        """Take any other line."""
        return line

    def finish(self, exit_code: int, stderr_tail: str) -> Account:
        from wb.executors.report import find_report

        failure = self.failure
        if not failure and (exit_code or (self.expects_end and not self.ended)):
            failure = f"the executor {_ending(exit_code)}"
            if said := stderr_tail.strip()[-600:]:
                failure += f": {said}"
        if failure and self.session and re.search(_SESSION_LOST, failure):
            self.session, failure = None, f"its session is gone, so the next follow-up starts a new one: {failure}"
        return Account(find_report(self.answer), failure and one_line(failure), self.session, self.usage)

    def end(self) -> str:
        """The turn ended well, whatever went wrong on the way. Gives the line of activity."""
        self.ended, self.failure = True, None
        return "finished"

    def fail(self, cause: str, http_status: int = 0) -> str:
        """The turn failed. Gives the line of activity."""
        cause = one_line(cause) or "the executor reported an error"
        if http_status and str(http_status) not in cause:
            cause = f"HTTP {http_status}: {cause}"
        self.failure = one_line(cause)
        return f"error: {self.failure}"

    def note_session(self, session: str) -> None:
        """Keep a session id, unless it could be taken for a flag or a path when the next turn is started."""
        plain = session.replace("-", "").replace("_", "").replace(".", "").replace(":", "")
        if session.isascii() and plain.isalnum() and session[0].isalnum() and len(session) <= 200:
            self.session = session

    def add_usage(self, input_tokens: int, output_tokens: int, cost: float | None = None) -> None:
        """Count what one request used."""
        self.usage = _sum(self.usage, input_tokens, output_tokens, cost)

    def turn_usage(self, input_tokens: int, output_tokens: int, cost: float | None = None) -> None:
        """Take the CLI's total for this turn in place of the running count."""
        self.usage = _sum(self.before, input_tokens, output_tokens, cost)

    def session_usage(self, input_tokens: int, output_tokens: int, cost: float | None = None) -> None:
        """Take the CLI's total for the session, which holds the earlier turns already."""
        total = _sum(self._other_sessions, input_tokens, output_tokens, cost)
        self.usage = Usage(
            input_tokens=max(total["input_tokens"], self.usage["input_tokens"]),
            output_tokens=max(total["output_tokens"], self.usage["output_tokens"]),
            cost_usd=max(total["cost_usd"] or 0, self.usage["cost_usd"] or 0) or None,
        )


def _sum(usage: Usage, input_tokens: int, output_tokens: int, cost: float | None) -> Usage:
    return Usage(
        input_tokens=usage["input_tokens"] + input_tokens,
        output_tokens=usage["output_tokens"] + output_tokens,
        # A CLI that knows no price for its model says 0, which is not the same as free.
        cost_usd=round((usage["cost_usd"] or 0) + cost, 8) if cost else usage["cost_usd"],
    )


def _ending(exit_code: int) -> str:
    if exit_code < 0:
        return f"was killed by signal {-exit_code}"
    return f"exited with {exit_code}" if exit_code else "stopped before its final event"
