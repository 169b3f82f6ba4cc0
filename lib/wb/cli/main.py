"""The one entry point: find the command, parse its arguments, run it, and exit."""

from __future__ import annotations

import os
import sys

import wb as package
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
}
_EXAMPLE = "wb dispatch --task t.json | wb collect --wait | wb worktree handoff"


def tool() -> None:
    """`wb-NAME ARGS` is `wb NAME ARGS`."""
    sys.argv.insert(1, os.path.basename(sys.argv[0]).removeprefix("wb-"))
    wb()


def wb() -> None:
    argv = sys.argv[1:]
    out = Output(argv)
    try:
        with out.reporting():
            _run(argv, out)
        out.close()
    except BrokenPipeError:
        out.exit_code = 141
    except KeyboardInterrupt:
        out.close()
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
    commands[verb].invoke(f"wb-{out.command}", rest, out)


def _take_verb(program: str, commands: dict[str, Command], words: list[str]) -> str | None:
    """Remove the verb from the arguments. With none it is `list`, or None for help."""
    for position, word in enumerate(words):
        if word in ("-h", "--help"):
            return None
        if not word.startswith("-") and (not position or words[position - 1] not in ("--cwd", "--job", "--token")):
            if word not in commands:
                raise usage(program, f"there is no verb called {word!r}")
            return words.pop(position)
    return "list"


def _overview(synopsis: str, summary: str, entries: dict[str, str], example: str) -> str:
    rows = "".join(f"  {name:10}{text}\n" for name, text in entries.items())
    return f"usage: {synopsis}\n\n{summary}\n\n{rows}\nEach takes --help.\n\nexample:\n  {example}\n"
