"""OpenCode."""

from __future__ import annotations

import json
import os

from wb.executors.protocol import Call, Settings, Turn, flag
from wb.executors.reader import Event, Reader, count_at, dig, number_at, text_at, tool_activity

PROGRAMS = ("opencode",)
INSTALL = "npm install -g opencode-ai"

# Left alone, the CLI ends the whole run at the first tool call that it refuses, and keeps snapshots of its own.
_CONFIG = json.dumps({"experimental": {"continue_loop_on_deny": True}, "snapshot": False})


def call(settings: Settings, turn: Turn) -> Call:
    argv = [
        *settings.cli,
        *("run", "--format", "json", "--pure", "--dir", turn.cwd),
        *(flag("--session", turn.session) or ["--title", "wb"]),  # without a title it asks the model for one
        *flag("--model", settings.model),
        *flag("--variant", settings.effort),
        *settings.args,
    ]
    env = {} if os.environ.get("OPENCODE_CONFIG") else {"OPENCODE_CONFIG": turn.write("opencode.json", _CONFIG)}
    return Call(argv, True, env)


class Events(Reader):
    """There is no final event: a turn has ended when its last step stopped of its own accord."""

    def on_event(self, event: Event, line: str) -> str | None:
        self.note_session(text_at(event, "sessionID"))
        kind, part = event.get("type"), event.get("part")
        if kind == "text":
            self.answer = text_at(part, "text")
            return text_at(part, "text")
        if kind == "tool_use":
            return tool_activity(text_at(part, "tool"), dig(part, "state", "input"))
        if kind == "step_start":
            self.ended = False
        elif kind == "step_finish":
            tokens = dig(part, "tokens")
            read = count_at(tokens, "input") + count_at(tokens, "cache", "read") + count_at(tokens, "cache", "write")
            self.add_usage(read, count_at(tokens, "output") + count_at(tokens, "reasoning"), number_at(part, "cost"))
            if dig(part, "reason") == "stop":
                return self.end()
        elif kind == "error":
            data = dig(event, "error", "data")
            return self.fail(text_at(data, "message") or text_at(event, "error", "name"), count_at(data, "statusCode"))
        return None
