"""The `stream-json` events that CodeBuddy and Claude Code share, and that a custom executor borrows from."""

from __future__ import annotations

from typing import Any

from wb.executors.protocol import Account
from wb.executors.reader import Event, Reader, count_at, dig, list_at, text_at, tool_activity


def input_tokens(usage: Any) -> int:
    """All that the model read. Anthropic's format counts cached tokens apart from the rest."""
    return sum(
        count_at(usage, key) for key in ("input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")
    )


class StreamJson(Reader):
    def __init__(self, earlier: Account | None) -> None:
        super().__init__(earlier)
        self._counted = ""  # one reply arrives as several events, each with the reply's whole usage

    def on_event(self, event: Event, line: str) -> str | None:
        self.note_session(text_at(event, "session_id"))
        kind = event.get("type")
        if kind == "assistant":
            return self._on_message(event.get("message"))
        if kind == "result":
            return self._on_result(event)
        if kind == "error":
            return self.fail(text_at(event, "error") or text_at(event, "error", "message") or line)
        if event.get("subtype") == "api_retry":
            return f"retrying after HTTP {count_at(event, 'error_status') or 'failure'}"
        return None

    def count_result(self, event: Event) -> None:
        """Take the usage from the final event. Which of its figures cover only this turn differs by CLI."""
        raise NotImplementedError

    def _on_message(self, message: Any) -> str:
        reply, usage = text_at(message, "id"), dig(message, "usage")
        if input_tokens(usage) and not (reply and reply == self._counted):
            self._counted = reply
            self.add_usage(input_tokens(usage), count_at(usage, "output_tokens"))
        shown = (
            text_at(block, "text") or tool_activity(text_at(block, "name"), dig(block, "input"))
            for block in list_at(message, "content")
        )
        return "; ".join(filter(None, shown))

    def _on_result(self, event: Event) -> str:
        self.count_result(event)
        self.answer = event.get("structured_output") or event.get("result")
        subtype = text_at(event, "subtype")
        if event.get("is_error") is True or subtype.startswith("error"):
            errors = "; ".join(error for error in list_at(event, "errors") if isinstance(error, str))
            return self.fail(errors or text_at(event, "result") or subtype, count_at(event, "api_error_status"))
        summary = text_at(self.answer, "summary")
        return self.end() + (f": {summary}" if summary else "")
