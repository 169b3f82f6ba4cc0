"""What a command is, and the arguments that several share."""

from __future__ import annotations

import argparse
import os

from wb.cli import inherited
from wb.errors import WbError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import NoReturn

    from wb.cli.output import Output

Arguments = argparse.Namespace


def usage(program: str, message: str) -> WbError:
    return WbError("USAGE", message, f"{program} --help")


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise usage(self.prog, message)


def _formatter(prog: str) -> argparse.HelpFormatter:
    """A fixed width, because asking the terminal costs an import of shutil on every run."""
    return argparse.RawDescriptionHelpFormatter(prog, width=100, max_help_position=32)


class Command:
    def __init__(
        self,
        summary: str,
        example: str,
        run: Callable[[Arguments, Output], None],
        *arguments: Callable[[Parser], object],
        guarded: bool = False,
    ) -> None:
        """A `guarded` command is refused inside an executor."""
        self.summary, self.example, self.run, self.arguments, self.guarded = summary, example, run, arguments, guarded

    def parser(self, program: str) -> Parser:
        description, epilog = f"{self.summary[0].upper()}{self.summary[1:]}.", f"example:\n  {self.example}"
        parser = Parser(program, description=description, epilog=epilog, formatter_class=_formatter, allow_abbrev=False)
        for add in self.arguments:
            add(parser)
        parser.add_argument("--cwd", default=".", metavar="DIR", help="the checkout, or a folder inside it")
        parser.add_argument("--json", action="store_true", help="print JSON on a terminal too")
        return parser

    def invoke(self, program: str, words: list[str], out: Output) -> None:
        split = words.index("--") if "--" in words else len(words)
        parser = self.parser(program)
        if {"-h", "--help"} & {*words[:split]}:
            out.text(parser.format_help())
            return
        if self.guarded and os.environ.get("WB_SUBAGENT"):
            message = f"{program} is refused inside an executor (WB_SUBAGENT is set)"
            raise WbError("RECURSION_BLOCKED", message, "do the task yourself, and report what you could not do")
        arguments, strays = parser.parse_known_args(words[:split])
        if strays and (any(word.startswith("-") for word in strays) or "words" not in arguments):
            raise usage(program, f"unrecognized arguments: {' '.join(strays)}")
        arguments.words = [*getattr(arguments, "words", ()), *strays]
        arguments.program, arguments.rest = program, words[split + 1 :]
        arguments.cwd = inherited.absolute(arguments.cwd)
        self.run(arguments, out)


def switch(name: str, help: str) -> Callable[[Parser], object]:
    return lambda parser: parser.add_argument(name, action="store_true", help=help)


def words(metavar: str, help: str) -> Callable[[Parser], object]:
    return lambda parser: parser.add_argument("words", nargs="*", metavar=metavar, help=help)


def job_flag(parser: Parser) -> None:
    parser.add_argument("--job", action="append", default=[], metavar="ID", help="the same as an ID argument")


def job_ids(parser: Parser) -> None:
    words("ID", "an id or a unique prefix; with none, records are read from stdin")(parser)
    job_flag(parser)


def seconds(text: str) -> float:
    if not 0 < _number(text) < 1e9:
        raise argparse.ArgumentTypeError(f"expected a number of seconds above 0, not {text!r}")
    return float(text)


def seconds_or_zero(text: str) -> float:
    return 0.0 if _number(text) == 0 else seconds(text)


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return -1


def count(least: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isascii() and text.isdigit() and len(text) < 10 and int(text) >= least):
            raise argparse.ArgumentTypeError(f"expected a whole number from {least} up, not {text!r}")
        return int(text)

    return parse
