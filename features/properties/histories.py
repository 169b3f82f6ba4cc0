"""Random histories of a checkout, as shell scripts, so that a failing example can be pasted into a terminal.

A command that does not apply, such as renaming what is not there, fails and the script goes on.
"""

import os
import random

from hypothesis import HealthCheck, Phase, note, seed, settings
from hypothesis import strategies as st

EXAMPLES = int(os.environ.get("SPEC_EXAMPLES", 8))
SEED = int(os.environ.get("SPEC_SEED", 1))

TEXT = "".join(f"{number}\n" for number in range(1, 10))
FILES = {".gitignore": "*.log\n", **{name: f"{name}\n{TEXT}" for name in ("a", "b", "d/a", "d/b", "e/a", "e/f/a")}}
PATHS = ["a", "b", "d/a", "e/f/a", "d", "e/f", "new", "a/new", "n/e/w", "'é *'", r"$'-\n\xff'"]

# `place` makes room for a file at a path; `plain` says that a path is a file and lies behind no link.
PRELUDE = r"""
exec 2>/dev/null
place() { local up=$1; while up=$(dirname "$up"); [ "$up" != . ]; do [ -d "$up" -a ! -L "$up" ] || rm -f "$up"; done
          rm -rf "$1"; mkdir -p "$(dirname "$1")"; }
plain() { [ -f "$1" -a ! -L "$1" ]; }
"""
EDITS = [
    "place {p}; echo {n} > {p}",
    "plain {p} && echo {n} >> {p}",
    "plain {p} && perl -pi -e 's/^/{n}/ if $. == 1' {p}",
    r"place {p}; printf '\0{n}\r\n\377' > {p}",
    "place {p}; ln -s nowhere{n} {p}",
    "plain {p} && chmod +x {p}",
    "rm -rf {p}",
    "[ -e {p} ] && mv {p} moving && place {q} && mv moving {q}",
    "plain {p} && echo {n} >> {p}; git add {p}",
    "place {p}; echo {n} > {p}; git add {p}",
    "git rm -qr --cached {p}",
    "git add -N {p}",
    "git add -A",
]
COMMITS = ["git commit -qm {n}", "git add -A; git commit -qm {n}"]
BEYOND_GIT = [
    "chmod 700 {p}",
    "plain {p} && chmod 444 {p}",
    "place {p}; mkdir {p}",
    "place {p}.log; echo {n} > {p}.log",
    "git update-index --assume-unchanged {p}; plain {p} && echo {n} >> {p}",
    "git update-index --skip-worktree {p}; plain {p} && echo {n} >> {p}",
    "plain {p} && cp -p {p} was && perl -pi -e tr/1/2/ {p} && touch -r was {p}; rm -f was",
    "touch -h -t 200001010000 {p}",
    "plain {p} && ln -f {p} $SCRATCH/link{n}",
    "mv d swap; mv e d; mv swap e",
    "mv d/a swap; mv e/a d/a; mv swap e/a",
    "git init -q --template= {p}",
    "git switch -qc topic{n}",
]
TAMPERING = [
    "chmod 500 {p}",
    "chmod 700 .",
    "echo '* text eol=crlf' > .gitattributes; rm -f {p}; git checkout -q .",
    "git config extensions.worktreeConfig true; git config --worktree core.autocrlf true; rm -f a; git checkout -q a",
    "git sparse-checkout set d",
    "git update-ref refs/worktree/left HEAD; git bisect start",
    "rm -rf d; ln -s $SCRATCH d",
    "place {p}; mkfifo {p}",
]


def history(*commands, least, most):
    """Scripts drawn evenly from a seed: with so few examples, Hypothesis's leaning to plain ones would waste them."""
    templates = [command for group in commands for command in group]

    def script(number):
        chance = random.Random(f"{SEED} {number} {least} {most}")
        drawn = (chance.choice(templates) for _ in range(chance.randint(least, most)))
        places = [f"./{path}" for path in chance.sample(PATHS, 7)]
        return "\n".join(t.format(p=chance.choice(places), q=chance.choice(places), n=n) for n, t in enumerate(drawn))

    return st.integers().map(script)


def play(world, script, folder):
    note(f"In {folder}:\n{script}\n")
    world.probe(PRELUDE + script, folder)


def seeded(test):
    quiet = {"database": None, "deadline": None, "suppress_health_check": [*HealthCheck], "report_multiple_bugs": False}
    return seed(SEED)(settings(max_examples=EXAMPLES, phases=[Phase.generate], **quiet)(test))
