"""Aider. It has no events, no shell and no sessions, so its text is read and its history file stands for a session."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from itertools import islice

from wb.executors.protocol import Call, Settings, Turn, flag
from wb.executors.reader import ANSWER_LIMIT, Reader
from wb.names import CACHES, DEPENDENCIES, is_secret

PROGRAMS = ("aider",)
INSTALL = "pipx install aider-chat"

MOST_FILES = 100
MOST_BYTES = 400_000  # of files put before the model, which has no other way to see one

# With git, Aider stages empty files, writes a made-up identity into the repository's config, or runs `git init`.
_OFF = (
    "git auto-commits dirty-commits gitignore pretty stream fancy-input detect-urls auto-lint "
    "suggest-shell-commands show-model-warnings show-release-notes check-update analytics"
)
_ENV = {
    "COLUMNS": "1000000",  # it wraps what it prints, the report included
    "BROWSER": "true",  # --yes-always also accepts its offers to open a web page
    "PYTHONUNBUFFERED": "1",
    "PYTHONIOENCODING": "utf-8",
}
_NUMBER = r"(\d{1,12}(?:\.\d{1,12})?)"
_USAGE = re.compile(rf"Tokens: {_NUMBER}(k?) sent, .{{0,80}}?{_NUMBER}(k?) received\.")
_COST = re.compile(rf"Cost: \${_NUMBER} message")
_ERROR = re.compile(r"litellm\.\w+: |Only \d+ reflections allowed|Model \S+ has hit a token limit")


def call(settings: Settings, turn: Turn) -> Call:
    # Files named as arguments would move Aider's root to their common folder; added by command, they do not.
    additions = "".join(f'/add "{path}"\n' for path in _shown_files(turn.files))
    argv = [
        *settings.cli,
        # A message that starts with / or ! is a command to Aider.
        *("--message-file", turn.write("message.md", f"Task:\n\n{turn.prompt}")),
        *("--load", turn.write("files.txt", additions)),
        *("--yes-always", "--edit-format", "diff", "--map-tokens", "0"),
        *(f"--no-{feature}" for feature in _OFF.split()),
        *("--chat-history-file", os.path.join(turn.scratch, "chat.md")),
        *("--input-history-file", os.path.join(turn.scratch, "input.txt")),
        "--restore-chat-history" if turn.session else "--no-restore-chat-history",
        *flag("--model", settings.model),
        *flag("--reasoning-effort", settings.effort),
        *settings.args,
    ]
    return Call(argv, False, _ENV)


def _shown_files(paths: list[str]) -> list[str]:
    """As many of `paths` as fit. A folder is shown whole or not at all, since a part of it would be arbitrary."""
    shown: dict[str, int] = {}
    for path in paths:
        found = islice(_sources_below(path), MOST_FILES + 1) if os.path.isdir(path) else [path]
        wider = shown | {file: os.path.getsize(file) for file in found if _can_show(file)}
        if len(wider) <= MOST_FILES and sum(wider.values()) <= MOST_BYTES:
            shown = wider
    return list(shown)


def _sources_below(top: str) -> Iterator[str]:
    """Nobody named these files, so whatever is hidden, generated, binary or a link is passed over."""
    for folder, folders, files in os.walk(top):
        folders[:] = sorted(name for name in folders if name[0] != "." and name not in CACHES | DEPENDENCIES)
        for path in (os.path.join(folder, name) for name in sorted(files) if name[0] != "."):
            if not os.path.islink(path) and _can_show(path):
                with open(path, "rb") as file:
                    if b"\0" not in file.read(8000):
                        yield path


def _can_show(path: str) -> bool:
    quotable = path.isprintable() and '"' not in path
    return quotable and os.path.isfile(path) and os.access(path, os.R_OK) and not is_secret("/", path)


class Events(Reader):
    """Every reply is followed by a line of token counts. An error with no reply after it was the last word."""

    _reply = ""

    def on_text(self, line: str) -> str | None:
        if used := _USAGE.match(line):
            sent, received = (round(float(used[at]) * (1000 if used[at + 1] else 1)) for at in (1, 3))
            self.add_usage(sent, received)
            self.answer, self._reply, self.session = self._reply, "", "chat-history"
            self.end()
        elif _ERROR.match(line):
            self.fail(line)
        else:
            self._reply = f"{self._reply}{line.rstrip()}\n"[-ANSWER_LIMIT:]
        if line.startswith(("Tokens: ", "Cost: ")) and (cost := _COST.search(line)):
            self.add_usage(0, 0, float(cost[1]))
        return line
