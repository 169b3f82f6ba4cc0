"""CodeBuddy, the default executor."""

from __future__ import annotations

import re

from wb.executors.protocol import Call, Settings, Turn, flag
from wb.executors.reader import Event, count_at, dig
from wb.executors.stream_json import StreamJson

PROGRAMS = ("codebuddy", "cbc")
INSTALL = "npm install -g @tencent-ai/codebuddy-code, or choose another with --executor"

MODEL = "deepseek-v4.1-flash"
EFFORT = "max"
_READ = ("inputTokens", "cacheReadInputTokens", "cacheCreationInputTokens")


def call(settings: Settings, turn: Turn) -> Call:
    # No --json-schema: together with stream-json it makes the CLI hang on any API error.
    # No --permission-mode acceptEdits: it allows writes anywhere, where these rules allow only the checkout.
    inside = re.sub(r"[][(){}*!\\]", "?", turn.root) + "/**"  # a rule is a glob that has no escapes
    argv = [
        *settings.cli,
        *("-p", "--output-format", "stream-json"),
        *("--tools", "Read,Write,Edit,Glob,Grep,Bash"),
        *("--allowedTools", f"Edit({inside})", f"Write({inside})", "Bash"),
        *("--model", settings.model or MODEL, "--effort", settings.effort or EFFORT),
        *flag("--resume", turn.session),
        *settings.args,
    ]
    return Call(argv, True, {})


class Events(StreamJson):
    def count_result(self, event: Event) -> None:
        models = dig(event, "modelUsage")  # this turn, where `usage` is the whole session
        if isinstance(models, dict) and models:
            self.turn_usage(
                sum(count_at(model, key) for model in models.values() for key in _READ),
                sum(count_at(model, "outputTokens") for model in models.values()),
            )
