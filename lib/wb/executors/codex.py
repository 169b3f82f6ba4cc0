"""OpenAI Codex."""

from __future__ import annotations

import json
from typing import Any

from wb.executors.protocol import Call, Settings, Turn, flag
from wb.executors.reader import Event, Reader, count_at, dig, list_at, text_at
from wb.executors.report import schema_text

PROGRAMS = ("codex",)
INSTALL = "npm install -g @openai/codex"


def call(settings: Settings, turn: Turn) -> Call:
    schema = turn.write("report.schema.json", json.dumps(_strict(json.loads(schema_text()))))
    argv = [
        *settings.cli,
        *("exec", "--json", "--skip-git-repo-check", "--output-schema", schema),
        *("--sandbox", "workspace-write", "-c", "approval_policy=never"),
        *("--cd", turn.cwd),  # a resumed session would otherwise go back to the folder where it began
        *flag("--add-dir", turn.wider_root),
        *flag("--model", settings.model),
        *flag("-c", settings.effort and f"model_reasoning_effort={json.dumps(settings.effort)}"),
        *settings.args,
        *flag("resume", turn.session),
        "-",
    ]
    return Call(argv, True, {})


def _strict(schema: dict[str, Any]) -> dict[str, Any]:
    """A schema as OpenAI's strict mode takes it: closed objects, with optional keys required but nullable."""
    if "items" in schema:
        return {**schema, "items": _strict(schema["items"])}
    if "properties" not in schema:
        return schema
    properties = {
        key: _strict(part) if key in schema["required"] else {"anyOf": [_strict(part), {"type": "null"}]}
        for key, part in schema["properties"].items()
    }
    return {**schema, "properties": properties, "required": list(properties), "additionalProperties": False}


class Events(Reader):
    def on_event(self, event: Event, line: str) -> str | None:
        kind, item = event.get("type"), event.get("item")
        if kind == "thread.started":
            self.note_session(text_at(event, "thread_id"))
        elif kind == "item.started" and (command := text_at(item, "command")):
            return f"run: {command}"
        elif kind == "item.completed":
            return self._on_item(item)
        elif kind == "turn.completed":
            self.session_usage(count_at(event, "usage", "input_tokens"), count_at(event, "usage", "output_tokens"))
            return self.end()
        elif kind == "turn.failed":
            return self.fail(text_at(event, "error", "message"))
        elif kind == "error":  # a notice of a retry; only turn.failed is fatal
            return text_at(event, "message")
        return None

    def _on_item(self, item: Any) -> str | None:
        kind = dig(item, "type")
        if kind == "agent_message":
            self.answer = text_at(item, "text")
            return text_at(item, "text")
        if kind == "file_change":
            return "edit: " + ", ".join(text_at(change, "path") for change in list_at(item, "changes"))
        return text_at(item, "message")
