"""wb completion. The scripts only ask wb what could come next, so they never fall behind its parsers."""

from __future__ import annotations

import argparse
import os
from contextlib import suppress

from wb import state
from wb.cli.command import Arguments, Command, usage, words
from wb.cli.main import TOOLS, commands_of, verb_position
from wb.cli.output import Output
from wb.errors import WbError
from wb.terminal import shells
from wb.terminal.words import harmless

Choices = dict[str, str]  # each word, with its description

_PATHS = {"FILE": shells.FILES, "PATH": shells.FILES, "DIR": shells.FOLDERS}
_MOST_IDS = 200


def run(arguments: Arguments, out: Output) -> None:
    if len(arguments.words) != 1 or arguments.words[0] not in shells.SCRIPTS:
        raise usage(arguments.program, f"name one of the shells {', '.join(shells.SCRIPTS)}")
    if arguments.rest:
        with suppress(WbError, OSError):  # half-way through a command line is no place for an error
            choices = _complete(arguments.rest)
            out.text("".join(f"{harmless(word)}\t{harmless(text)}\n" for word, text in choices.items()))
    else:
        programs = ["wb", *(f"wb-{name}" for name in TOOLS if name != "completion")]
        out.text(shells.SCRIPTS[arguments.words[0]].replace("PROGRAMS", " ".join(programs)))


def _complete(line: list[str]) -> Choices:
    """What the last word could become."""
    if len(line) < 2:
        return {}
    program, *before, word = line
    before = [*os.path.basename(program).split("-", 1)[1:], *before]
    flag, equals, _ = word.partition("=") if word.startswith("--") else ("", "", "")
    choices = _choices([*before, flag], "") if equals else _choices(before, word)
    if choices.keys() & _PATHS.values():
        return choices
    lead = word[: max(word.rfind(","), len(flag) if equals else -1) + 1]  # as in --executor=codex,cl
    return {lead + choice: text for choice, text in choices.items() if (lead + choice).startswith(word)}


def _choices(before: list[str], word: str) -> Choices:
    if not before:
        return {"--help": "list the tools", "--version": "print the version"} if word.startswith("-") else TOOLS
    tool, *given = before
    if tool not in TOOLS:
        return {}
    if "--" in given:
        return {shells.FILES: ""}
    commands, verb = commands_of(tool), ""
    position = None if "" in commands else verb_position(given)
    if position is not None:
        verb = given.pop(position)
    elif "" not in commands:
        if not word.startswith("-") and given[-1:] != ["--cwd"]:
            return {name: command.summary for name, command in commands.items()}
        verb = "list"
    if verb not in commands:
        return {}
    actions = commands[verb].parser(tool)._actions
    flags = {action.option_strings[-1]: action for action in actions if action.option_strings}
    valued = {flag for flag, action in flags.items() if action.nargs != 0}
    if given and given[-1] in valued:
        return _values(flags[given[-1]], tool)
    positional = next((action for action in actions if not action.option_strings), None)
    if word.startswith("-") or not positional:
        return {flag: action.help or "" for flag, action in flags.items()}
    plain = [w for w, last in zip(given, ["", *given], strict=False) if not w.startswith("-") and last not in valued]
    if str(positional.metavar).startswith("ID ") and (plain or "--job" in given):
        return {}  # a message, a name, a title, or the confirmation that has to be typed
    return {choice: text for choice, text in _values(positional, tool).items() if choice not in plain}


def _values(action: argparse.Action, tool: str) -> Choices:
    kind = str(action.metavar).split()[0]
    if kind == "ID":
        return {"worktree": _worktrees, "lock": _claims}.get(tool, _jobs)()
    names = action.choices or ()
    if kind in _PATHS:
        names = [_PATHS[kind]]
    elif kind == "SHELL":
        names = shells.SCRIPTS
    elif kind == "E":
        from wb import executors
        from wb.config import Config

        names = [*executors.NAMES, *Config(None)["executors"]]
    elif kind == "MODE":
        from wb.worktrees import record, start

        names = [*start.MODES, *record.LIFETIMES]
    elif kind.startswith("REASON"):
        from wb.worktrees import review

        names = review.REASONS
    return dict.fromkeys(names, "")


def _about(condition: str, text: str) -> str:
    return f"{condition}: {' '.join(text[:60].split())}" if text else condition


def _jobs() -> Choices:
    from wb.jobs import history

    rows = history.latest(_MOST_IDS)
    return {job["job_id"]: _about(job["status"], job.get("name") or job.get("goal", "")) for job in rows}


def _worktrees() -> Choices:
    from wb.worktrees import record

    found = dict.fromkeys(state.names("records"), "damaged")
    for id, worktree in record.every():
        if not isinstance(worktree, WbError):
            found[id] = _about(worktree.state, worktree.job["goal"] if worktree.job else "")
    return found


def _claims() -> Choices:
    from wb import locks

    held = locks.Queue().read().holders(None)
    return {c["job_id"]: _about(c["kind"], ", ".join(c["owned_paths"])) for c in held if c["kind"] != "job"}


_SUMMARY = "print the script that completes tools, verbs, flags, executors and ids"
_SHELL = words("SHELL", "bash, zsh or fish")
COMMANDS = {"": Command(_SUMMARY, 'eval "$(wb completion bash)"', run, _SHELL)}
