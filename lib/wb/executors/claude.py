"""Claude Code."""

from __future__ import annotations

from wb.executors.protocol import Account, Call, Settings, Turn, flag
from wb.executors.reader import Event, count_at, dig, number_at
from wb.executors.report import schema_text
from wb.executors.stream_json import StreamJson, input_tokens

PROGRAMS = ("claude",)
INSTALL = "npm install -g @anthropic-ai/claude-code"


def call(settings: Settings, turn: Turn) -> Call:
    # The CLI's own sandbox is left to the user's settings. It plants a dozen empty files such as .bashrc in the
    # checkout while a command runs, and they stay, and enter the patch, when the job is stopped then.
    argv = [
        *settings.cli,
        *("-p", "--verbose", "--output-format", "stream-json", "--json-schema", schema_text()),
        *("--tools", "Read,Write,Edit,Glob,Grep,Bash", "--allowedTools", "Bash"),
        *flag("--add-dir", turn.wider_root),
        *("--permission-mode", "acceptEdits"),
        *flag("--model", settings.model),
        *flag("--effort", settings.effort),
        *flag("--resume", turn.session),
        *settings.args,
    ]
    return Call(argv, True, {})


class Events(StreamJson):
    _report_refused = False

    def count_result(self, event: Event) -> None:
        usage = dig(event, "usage")  # this turn, where the cost is the whole session's
        if event.get("is_error") is not True:  # after an error it can leave out replies that were counted on the way
            self.turn_usage(input_tokens(usage), count_at(usage, "output_tokens"))
        self.session_usage(0, 0, number_at(event, "total_cost_usd"))
        self._report_refused = event.get("subtype") == "error_max_structured_output_retries"

    def finish(self, exit_code: int, stderr_tail: str) -> Account:
        account = super().finish(exit_code, stderr_tail)
        # The CLI calls an invalid report an error. Here, as with every agent, it is finished work with no report.
        return account._replace(failure=None) if self._report_refused and exit_code == 1 else account
