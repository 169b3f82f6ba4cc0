"""Steps that run commands on a terminal, and look at it."""

import re as regex

from pytest_bdd import step, then, when
from pytest_bdd.parsers import re
from rich.cells import cell_len

from harness.terminal import Terminal

ON = r"at a terminal(?: (?P<columns>\d+) wide)? the user "
SHELLS = {
    "bash": ("bash --norc -i", 'eval "$(wb completion bash)"'),
    "zsh": ("zsh -f -i", 'bindkey -e; autoload compinit; compinit -u -D; eval "$(wb completion zsh)"'),
    "fish": ("TERM=dumb fish --no-config -i", "wb completion fish | source"),
}


def pattern(world, text):
    """`…` stands for any text, a space for any number of them, and $ID for the short id of the last job."""
    text = world.expand(text.replace("$ID", world.env.get("JOB", "")[:8]))
    return r"\s*" + ".*".join(r"\s+".join(map(regex.escape, part.split(" "))) for part in text.split("…"))


def has_line(world, text):
    return any(regex.fullmatch(pattern(world, text), line) for line in world.terminal.lines)


def rows(docstring):
    return [" ".join(line.split()) for line in docstring.splitlines() if line.strip()]


@when(re(ON + r"runs(?: `(?P<line>.+)`|:)"))
def _(world, columns, line, docstring=None):
    world.last = world.terminal = Terminal(world, line or docstring, int(columns or 80)).wait()


@step(re(ON + r"starts `(?P<line>.+)`"))
def _(world, columns, line):
    world.terminal = Terminal(world, line, int(columns or 80))


@when("the user presses Ctrl-C")
def _(world):
    world.terminal.type("\x03")
    world.last = world.terminal.wait()


@step("the prompt comes back")
def _(world):
    world.last = world.terminal.wait()


@step(re(r'the terminal shows "(?P<text>.+)"'))
def _(world, text):
    """A whole line, now or before the command ends."""
    world.terminal.wait_for(lambda: has_line(world, text), text)


@then(re(r'the terminal does not show "(?P<text>.+)"'))
def _(world, text):
    assert not has_line(world, text), world.terminal


@then("the terminal shows only:")
def _(world, docstring):
    shown, wanted = world.terminal.lines, rows(docstring)
    assert len(shown) == len(wanted), world.terminal
    for line, text in zip(shown, wanted, strict=True):
        assert regex.fullmatch(pattern(world, text), line), f"{line!r} is not {text!r}\n{world.terminal}"


@then("every line fits the terminal")
def _(world):
    assert max(map(cell_len, world.terminal.lines)) <= world.terminal.columns, world.terminal


@then(re(r'"(?P<text>.+)" is (?P<colour>red|green)'))
def _(world, text, colour):
    assert f"\x1b[{31 if colour == 'red' else 32}m{text}\x1b[0m" in world.terminal.sent, repr(world.terminal.sent)


@then(re(r"the terminal was sent only text(?P<more>| and colours|, colours and redrawing)"))
def _(world, more):
    """Redrawing erases, goes to a corner, and turns folding off only to turn it on again. It hides no cursor."""
    sent = world.terminal.sent.replace("\r\n", "")
    if more:
        sent = regex.sub(r"\x1b\[(?:0|1|2|(?:1;)?3[1-6])m", "", sent)
    if "redrawing" in more:
        sent = regex.sub(r"\x1b\[\?7l(.*?)\x1b\[\?7h", r"\1", regex.sub(r"\r?\x1b\[[KJH]", "", sent))
    assert sent.isprintable(), repr(sent)


@then(re(r"in (?P<shell>bash|zsh|fish), Tab completes:"))
def _(world, shell, datatable):
    """Rows of what is typed and what it becomes. `$START` is the start of the last job's id."""
    start, setup = SHELLS[shell]
    terminal = Terminal(world, start, 200)
    answers = world.write("$SCRATCH/completed", "")
    terminal.type(f"{setup}; echo ready >>$SCRATCH/completed\n")
    for number, (typed, _) in enumerate([*datatable, ("", "")], 1):
        terminal.wait_for(lambda count=number: answers.read_text().count("\n") == count, f"answer {number}")
        typed = typed.replace("$START", world.env["JOB"][:3])
        terminal.type(f"{typed}\t\x01echo >>$SCRATCH/completed \n" if typed else "exit\n")  # \x01: to the line's start
    terminal.wait()
    completed = [line.rstrip("/") for line in answers.read_text().splitlines()[1:]]
    assert completed == [world.expand(line) for _, line in datatable]
