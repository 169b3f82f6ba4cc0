"""Gemini CLI."""

from __future__ import annotations

from wb.executors.protocol import Call, Settings, Turn, flag
from wb.executors.reader import ANSWER_LIMIT, Event, Reader, count_at, text_at, tool_activity

PROGRAMS = ("gemini",)
INSTALL = "npm install -g @google/gemini-cli"


def call(settings: Settings, turn: Turn) -> Call:
    argv = [
        *settings.cli,
        *("--output-format", "stream-json", "--skip-trust"),
        *("--approval-mode", "yolo"),  # the only mode that offers a shell with nobody there to ask
        *flag("--include-directories", turn.wider_root),
        *flag("--model", settings.model),
        *flag("--resume", turn.session),
        *settings.args,
    ]
    return Call(argv, True, {})


class Events(Reader):
    _opened = ""  # a session can be resumed only once the model has replied in it
    _gave_up = ""  # when it breaks off a loop or runs out of turns, the CLI says so and then reports success

    def on_event(self, event: Event, line: str) -> str | None:
        kind = event.get("type")
        if kind == "init":
            self._opened = text_at(event, "session_id")
        elif kind == "message" and event.get("role") == "assistant":
            self.note_session(self._opened)
            piece = text_at(event, "content")
            self.answer = ((self.answer or "") + piece)[-ANSWER_LIMIT:]
            return piece
        elif kind == "tool_use":
            self.note_session(self._opened)
            self._gave_up = ""
            self.answer = None  # only what follows the last tool call is the answer
            return tool_activity(text_at(event, "tool_name"), event.get("parameters"))
        elif kind == "error":
            message = text_at(event, "message")
            if message.startswith(("Loop detected", "Maximum session turns")):
                self._gave_up = message
            return message
        elif kind == "result":
            self.turn_usage(count_at(event, "stats", "input_tokens"), count_at(event, "stats", "output_tokens"))
            if event.get("status") == "success" and not self._gave_up:
                return self.end()
            return self.fail(text_at(event, "error", "message") or self._gave_up)
        return None
