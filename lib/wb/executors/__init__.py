"""Executors: find one by name, start a turn of it, and read what it prints.

An adapter is a module named after its executor, imported only when used, with four members:

    PROGRAMS   the names to look for on PATH
    INSTALL    how to get the CLI
    call       (Settings, Turn) -> Call
    Events     a subclass of Reader
"""

from __future__ import annotations

import json
import os
import shutil
from importlib import import_module
from typing import Any, NamedTuple, Protocol, cast

from wb.errors import WbError
from wb.executors.protocol import Account, Call, Settings, Turn, Usage
from wb.executors.reader import Reader, one_line

__all__ = ["NAMES", "Account", "Call", "Executor", "Reader", "Turn", "Usage", "probe", "replay", "resolve"]

NAMES = ("workbuddy", "codex", "claude", "aider", "opencode", "gemini", "dsh", "shell", "custom")
PROBE_SECONDS = 30


class _Adapter(Protocol):
    PROGRAMS: tuple[str, ...]
    INSTALL: str
    Events: type[Reader]

    def call(self, settings: Settings, turn: Turn) -> Call: ...


class Executor(NamedTuple):
    """An adapter together with the CLI that was found for it and the user's settings."""

    name: str
    adapter: str  # one of NAMES
    settings: Settings

    @property
    def cli(self) -> list[str]:
        return self.settings.cli

    @property
    def needs_report(self) -> bool:
        return self.adapter != "shell"

    def call(self, turn: Turn) -> Call:
        """How to start `turn`. Helper files go into `turn.scratch`."""
        call = _load(self.adapter).call(self.settings, turn)
        return call._replace(env={"PWD": turn.cwd, **call.env})  # some CLIs believe PWD over the real folder

    def reader(self, earlier: Account | None = None) -> Reader:
        """A reader for one turn; `earlier` is the account of the turn before it."""
        return _load(self.adapter).Events(earlier)


def resolve(name: str, configured: dict[str, Any]) -> Executor:
    """The executor called `name`, given the `executors` of the user's config. Starts no process."""
    adapter = _adapter_name(name, configured)
    entry = configured.get(name) or {}
    template = _template(entry) if adapter == "custom" else []
    cli = ["/bin/sh"] if adapter == "shell" else _find_cli(name, _load(adapter), entry)
    settings = Settings(cli, entry.get("model"), entry.get("effort"), list(entry.get("args") or ()), template)
    return Executor(name, adapter, settings)


def replay(name: str, configured: dict[str, Any]) -> Reader:
    """A reader for a saved log. It needs no CLI, and outlives the executor's entry in the config."""
    known = name in NAMES or name in configured
    return _load(_adapter_name(name, configured) if known else "custom").Events(None)


def probe(executor: Executor) -> tuple[str | None, str | None]:
    """The CLI's version and why it is unusable, each or None. No model is called.

    A shell has no portable way to tell its version, and a custom program could take `--version` for work to do,
    so neither is started: finding them is the whole check.
    """
    if executor.adapter in ("shell", "custom"):
        return None, None
    from wb.executors.version import ask_version

    return ask_version(executor.cli, PROBE_SECONDS)


def _load(adapter: str) -> _Adapter:
    return cast(_Adapter, import_module(f"{__name__}.{adapter}"))


def _adapter_name(name: str, configured: dict[str, Any]) -> str:
    known = [*NAMES, *(own for own in configured if own not in NAMES)]
    if name not in known:
        raise WbError("USAGE", f"there is no executor called {name!r}", f"pass --executor one of: {', '.join(known)}")
    adapter = (configured.get(name) or {}).get("adapter") or (name if name in NAMES else "custom")
    if adapter not in NAMES:
        message = f"executor {name!r} has the unknown adapter {adapter!r}"
        raise WbError("USAGE", message, f"set executors.{name}.adapter to one of: {', '.join(NAMES)}")
    return str(adapter)


def _template(entry: dict[str, Any]) -> list[str]:
    text = os.environ.get("WB_CLI_ARGV")
    return _json_argv("WB_CLI_ARGV", text) if text else list(entry.get("argv") or ())


def _json_argv(variable: str, text: str) -> list[str]:
    try:
        argv = json.loads(text)
        if isinstance(argv, list) and all(isinstance(word, str) and b"\0" not in os.fsencode(word) for word in argv):
            return argv
    except (ValueError, RecursionError):
        pass
    message = f"{variable} is not a JSON array of strings: {one_line(text, 200)}"
    raise WbError("USAGE", message, f"""write it like this: {variable}='["first", "second"]'""")


def _find_cli(name: str, adapter: _Adapter, entry: dict[str, Any]) -> list[str]:
    """The CLI as an argv that starts with an absolute path. A CLI that the user named is the only one tried."""
    chosen: str | list[str] | None = os.environ.get("WB_CLI")
    origin = "WB_CLI"
    if not chosen:
        chosen, origin = entry.get("cli"), f"executors.{name}.cli in the config"
    elif isinstance(chosen, str) and chosen.lstrip().startswith("["):
        chosen = _json_argv(origin, chosen) or [""]
    if chosen:
        program, *words = [chosen] if isinstance(chosen, str) else chosen
        found = None if "\0" in program else shutil.which(os.path.expanduser(program))
        if not found:
            raise WbError("CLI_NOT_FOUND", f"{origin} names {program!r}, which is not executable", f"correct {origin}")
        return [os.path.abspath(found), *map(_anchored, words)]
    for program in adapter.PROGRAMS:
        if found := shutil.which(program):
            return [os.path.abspath(found)]
    cause = f"needs {adapter.PROGRAMS[0]}, which is not on PATH" if adapter.PROGRAMS else "has no program to run"
    raise WbError("CLI_NOT_FOUND", f"the {name} executor {cause}", adapter.INSTALL)


def _anchored(word: str) -> str:
    """The script in `["python3", "./agent.py"]` must still be found once the job runs in another folder."""
    looks_like_path = "/" in word or "." in word
    return os.path.abspath(word) if looks_like_path and os.path.isfile(word) else word
