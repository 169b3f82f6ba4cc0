"""wb-doctor."""

from __future__ import annotations

import os
import platform
import re
from contextlib import suppress
from typing import Any

from wb import errors, executors, files, state
from wb.cli.command import Arguments, Command, Parser
from wb.cli.output import Output, require_dependencies
from wb.config import Config
from wb.errors import WbError
from wb.git.run import Git, discover
from wb.worktrees import confinement

_OLDEST_GIT = (2, 38)


def _available(configured: dict[str, Any]) -> list[str]:
    found = []
    for name in dict.fromkeys((*executors.NAMES, *configured)):
        with suppress(WbError):
            found.append(executors.resolve(name, configured).name)
    return found


def _is_writable(folder: str) -> bool:
    """Whether the folder can be written, or made. The doctor itself writes nothing."""
    nearest = next(path for path in (folder, *reversed(files.parents(folder)), "/") if os.path.exists(path))
    return os.path.isdir(nearest) and os.access(nearest, os.W_OK | os.X_OK)


def run(arguments: Arguments, out: Output) -> None:
    require_dependencies()
    source = discover(arguments.cwd)
    config = Config(source.root if source else arguments.cwd)
    version = Git("/", "", "").text("version").removeprefix("git version ")
    problems = [f"wb needs git 2.38 or later, not {version}"] * (
        tuple(map(int, re.findall(r"\d+", version))) < _OLDEST_GIT
    )
    problems += [f"the state folder {state.home()} is not writable"] * (not _is_writable(state.home()))
    name, cli, cli_version = arguments.executor or config["executor"], None, None
    try:
        executor = executors.resolve(name, config["executors"])
        cli, (cli_version, cli_error) = executor.cli[0], executors.probe(executor)
    except WbError as error:
        if error.code != "CLI_NOT_FOUND":
            raise
        cli_error = f"{error.message}; {error.hint}"
    record = {
        "ok": not (problems or cli_error),
        "python": platform.python_version(),
        "git": version,
        "state_root": state.home(),
        "is_git_repo": source is not None,
        "executor": name,
        "available_executors": _available(config["executors"]),
        "cli": cli,
        "cli_version": cli_version,
        "sandbox": confinement.wanted("auto"),
        "setup": config["setup"],
        "problems": problems,
    }
    out.record(record | ({"cli_error": cli_error} if cli_error else {}), 0 if record["ok"] else errors.FAILED)


def _flags(parser: Parser) -> None:
    parser.add_argument("--executor", metavar="E", help="the executor to check, in place of the default")


_SUMMARY = "check git, the state folder and an executor, without calling a model"
COMMANDS = {"": Command(_SUMMARY, "wb-doctor --executor codex", run, _flags)}
