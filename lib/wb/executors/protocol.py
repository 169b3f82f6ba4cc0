"""What the supervisor asks of an executor, and what it learns from one."""

from __future__ import annotations

import os
from typing import Any, NamedTuple, TypedDict


class Usage(TypedDict):
    input_tokens: int
    output_tokens: int
    cost_usd: float | None


class Turn(NamedTuple):
    """One run of an executor."""

    prompt: str
    prompt_file: str  # holds the prompt
    root: str  # the top of the checkout
    cwd: str  # the folder to work in, at or below root
    scratch: str  # a writable folder outside the checkout that lasts from turn to turn
    session: str | None  # the session to continue, as an earlier turn reported it
    files: list[str]  # the task's inputs and the owned files and folders that exist, as absolute paths
    command: str | None  # the task's `command`

    @property
    def wider_root(self) -> str | None:
        """`root`, where the turn starts below it: a CLI that keeps to its folder must be let into the rest."""
        return None if self.root == self.cwd else self.root

    def write(self, name: str, text: str) -> str:
        """Put a helper file into `scratch`, and give its path. A link left there under that name is not followed."""
        path = os.path.join(self.scratch, name)
        if os.path.lexists(path):
            os.unlink(path)
        with open(path, "x", encoding="utf-8", errors="surrogateescape", newline="") as file:
            file.write(text)
        return path


class Call(NamedTuple):
    """How to start a turn. With `stdin`, the prompt is fed there; otherwise stdin is empty."""

    argv: list[str]
    stdin: bool
    env: dict[str, str]


class Account(NamedTuple):
    """What an executor said of one turn. None of it is evidence."""

    report: Any  # the final answer as parsed JSON, not yet checked against its schema, or None
    failure: str | None  # why the turn failed, whatever the exit code
    session: str | None
    usage: Usage  # of the whole job so far, with no turn counted twice


class Settings(NamedTuple):
    """What the user chose for an executor. Each adapter turns these into its CLI's own flags."""

    cli: list[str]
    model: str | None
    effort: str | None
    args: list[str]  # added to the adapter's arguments
    template: list[str]  # the arguments of a custom executor


def fits_in_argument(text: str) -> bool:
    """Linux refuses to start a program with a single argument of 128 KiB."""
    return len(text.encode(errors="replace")) < 128 * 1024


def flag(name: str, value: str | None) -> list[str]:
    """The arguments `name value`, or none where there is no value."""
    return [name, value] if value else []
