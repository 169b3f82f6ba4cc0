"""Any program of the user's, started from a template of arguments."""

from __future__ import annotations

import re

from wb.errors import WbError
from wb.executors.protocol import Call, Settings, Turn, fits_in_argument
from wb.executors.reader import Event, count_at, dig, number_at, text_at
from wb.executors.report import schema_path, schema_text
from wb.executors.stream_json import StreamJson

PROGRAMS = ()
INSTALL = "set WB_CLI to your program, or give the executor a `cli` in the config"

_PLACEHOLDER = r"\{(prompt|prompt_file|cwd|schema|schema_file|session|model|effort)\}"


def call(settings: Settings, turn: Turn) -> Call:
    used = {name for word in settings.template for name in re.findall(_PLACEHOLDER, word)}
    values = {
        "prompt": turn.prompt,
        "prompt_file": turn.prompt_file,
        "cwd": turn.cwd,
        "schema": schema_text() if "schema" in used else "",
        "schema_file": schema_path() if "schema_file" in used else "",
        "session": turn.session or "",
        "model": settings.model or "",
        "effort": settings.effort or "",
    }
    words = [re.sub(_PLACEHOLDER, lambda match: values[match[1]], word) for word in settings.template]
    if not all(map(fits_in_argument, words)):
        message = "the prompt is too long for {prompt}, as one argument holds under 128 KiB: use {prompt_file}"
        raise WbError("USAGE", message, "put {prompt_file} in place of {prompt}, or use neither and read stdin")
    return Call([*settings.cli, *words, *settings.args], used.isdisjoint({"prompt", "prompt_file"}), {})


class Events(StreamJson):
    expects_end = False

    def on_event(self, event: Event, line: str) -> str | None:
        if text_at(event, "type") in ("result", "system", "assistant", "user"):
            return super().on_event(event, line) or text_at(event, "message") or text_at(event, "text")
        return line

    def count_result(self, event: Event) -> None:
        if usage := dig(event, "usage"):
            cost = number_at(usage, "cost_usd") or number_at(event, "total_cost_usd")
            self.turn_usage(count_at(usage, "input_tokens"), count_at(usage, "output_tokens"), cost)
        else:
            self.add_usage(0, 0, number_at(event, "total_cost_usd"))
