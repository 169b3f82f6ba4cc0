"""DeepSeek Harness 0.2, through its headless profile."""

from __future__ import annotations

import json
import os
from typing import Any

from wb.executors.protocol import Call, Settings, Turn, flag
from wb.executors.reader import Event, Reader, count_at, dig, text_at, tool_activity

PROGRAMS = ("dsh",)
INSTALL = "pipx install deepseek-harness-runtime-bin==0.2.1rc2"

_PROVIDER = "deepseek-official"


def call(settings: Settings, turn: Turn) -> Call:
    argv = [
        *settings.cli,
        *("--profile", "headless", "--patch", turn.write("dsh.patch.yml", json.dumps(_patch(settings)))),
        *settings.args,
        "--json",
        *flag("--session-id", turn.session),
        "-",
    ]
    # The build from PyPI has no default home.
    return Call(argv, True, {} if os.environ.get("DSH_HOME") else {"DSH_HOME": os.path.expanduser("~/.dsh")})


def _patch(settings: Settings) -> list[dict[str, Any]]:
    """There are no flags for these. A row's config is replaced whole, so an effort can be set only with a model."""
    rows: list[dict[str, Any]] = [{"id": "session-title-llm", "disabled": True}]
    if settings.model:
        provider, model = settings.model.split("/", 1) if "/" in settings.model else (_PROVIDER, settings.model)
        effort = {"reasoningEffort": settings.effort} if settings.effort else {}
        rows.append({"id": "agent-default-model", "config": {"provider": provider, "model": model, **effort}})
    return rows


class Events(Reader):
    def on_event(self, event: Event, line: str) -> str | None:
        kind, phase = event.get("type"), event.get("phase")
        if kind == "session":
            self.note_session(text_at(event, "sessionId"))
        elif kind == "tool_call":
            return tool_activity(text_at(event, "tool"), event.get("input"))
        elif kind == "text":
            return text_at(event, "text")
        elif kind == "final":
            self.answer = text_at(event, "text")
        elif kind == "error":
            return self.fail(text_at(event, "message"))
        elif phase == "step_end":
            read = sum(count_at(event, "usage", key) for key in ("inputTokens", "cacheReadTokens", "cacheWriteTokens"))
            self.add_usage(read, count_at(event, "usage", "outputTokens"))
        elif phase == "turn_end":
            outcome, error = text_at(event, "reason", "kind"), dig(event, "reason", "error")
            if outcome == "completed":
                return self.end()
            cause = f"{text_at(error, 'code')}: {text_at(error, 'message')}" if error else f"the turn ended: {outcome}"
            return self.fail(cause, count_at(error, "status"))
        return None
