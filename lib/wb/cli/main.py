"""The one entry point: find the command, parse its arguments, run it, and exit."""

from __future__ import annotations

import os
import sys

import wb as package
from wb.cli import inherited
from wb.cli.command import Command, usage
from wb.cli.output import Output

TOOLS = {
    "dispatch": "start jobs in the background",
    "run": "dispatch, wait and collect",
    "status": "how a job stands",
    "collect": "print results",
    "cancel": "stop jobs",
    "jobs": "list claims and recent jobs",
    "logs": "show what an executor printed",
    "pick": "choose the best of rival attempts",
    "doctor": "check git, the state folder and an executor",
    "lock": "claim paths by hand",
    "worktree": "review, deliver, archive and remove worktrees",
    "completion": "print the completion script for bash, zsh or fish",
}
_EXAMPLE = "wb dispatch --task t.json | wb collect --wait | wb worktree handoff"


def tool() -> None:
    """`wb-NAME ARGS` is `wb NAME ARGS`."""
    sys.argv.insert(1, os.path.basename(sys.argv[0]).removeprefix("wb-"))
    wb()


def wb() -> None:
    inherited.settle()
    argv = sys.argv[1:]
    out = Output(argv)
    try:
        try:
            with out.reporting():
                _run(argv, out)
        except KeyboardInterrupt:
            out.exit_code = 130
        out.close()
    except BrokenPipeError:
        out.exit_code = 141
    except OSError as error:  # not even the error record could be printed
        os.write(2, f"wb: cannot write to stdout: {error.strerror}\n".encode())
        out.exit_code = 1
    except KeyboardInterrupt:
        out.exit_code = 130
    os._exit(out.exit_code)  # all is written, and tearing down the interpreter would only take time


def commands_of(name: str) -> dict[str, Command]:
    """A tool's commands by verb. One with no verbs has a single command, under the empty name."""
    __import__(f"wb.cli.{name}")
    commands: dict[str, Command] = sys.modules[f"wb.cli.{name}"].COMMANDS
    return commands


def _run(argv: list[str], out: Output) -> None:
    name, *rest = argv or ["--help"]
    if name in ("-h", "--help", "help"):
        out.text(_overview("wb TOOL [ARGS]", str(package.__doc__), TOOLS, _EXAMPLE))
        return
    if name == "--version":
        out.text(f"wb {package.__version__}\n")
        return
    if name not in TOOLS:
        raise usage("wb", f"there is no tool called {name!r}")
    commands = commands_of(name)
    verb = "" if "" in commands else _take_verb(f"wb-{name}", commands, rest)
    if verb is None:
        summaries = {key: command.summary for key, command in commands.items()}
        out.text(_overview(f"wb-{name} VERB [ARGS]", TOOLS[name].capitalize() + ".", summaries, f"wb-{name} list"))
        return
    out.command = f"{name} {verb}".strip()
    commands[verb].invoke("wb completion" if name == "completion" else f"wb-{out.command}", rest, out)


def _take_verb(program: str, commands: dict[str, Command], words: list[str]) -> str | None:
    """Remove the verb from the arguments. With none it is `list`, or None for help."""
    position = verb_position(words)
    if {"-h", "--help"} & {*words[:position]}:
        return None
    if position is None:
        return "list"
    if words[position] not in commands:
        raise usage(program, f"there is no verb called {words[position]!r}")
    return words.pop(position)


def verb_position(words: list[str]) -> int | None:
    for position, word in enumerate(words):
        if not word.startswith("-") and (not position or words[position - 1] not in ("--cwd", "--job", "--token")):
            return position
    return None


def _overview(synopsis: str, summary: str, entries: dict[str, str], example: str) -> str:
    rows = "".join(f"  {name:12}{text}\n" for name, text in entries.items())
    return f"usage: {synopsis}\n\n{summary}\n\n{rows}\nEach takes --help.\n\nexample:\n  {example}\n"
