"""The verbs of wb-worktree that act on a repository, or on all worktrees."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from wb import state
from wb.cli.command import Arguments, usage
from wb.cli.output import Output
from wb.config import Config
from wb.errors import WbError
from wb.git.run import discover, require
from wb.worktrees import record

Record = dict[str, Any]


def run(verb: str, arguments: Arguments, out: Output) -> None:
    for result in _VERBS[verb](arguments):
        out.record(result, int(verb in ("doctor", "recover") and not result["ok"]))


def _repository(arguments: Arguments) -> str | None:
    """None outside git, which stands for every repository."""
    git = discover(arguments.cwd)
    return git.common_dir if git else None


def _list(arguments: Arguments) -> Iterator[Record]:
    common_dir = None if arguments.all else _repository(arguments)
    found = []
    for id, worktree in record.every():
        if isinstance(worktree, WbError):
            unknown = dict.fromkeys(("from", "lifetime", "branch"))
            yield {
                "ok": True,
                "id": id,
                "path": state.path("checkouts", id),
                "state": "damaged",
                **unknown,
                "problem": worktree.message,
            }
        elif common_dir in (None, worktree.common_dir):
            found.append(worktree)
    yield from (worktree.public() for worktree in sorted(found, key=lambda worktree: worktree.created))


def _create(arguments: Arguments) -> Iterator[Record]:
    from wb.names import Rules
    from wb.worktrees import create, extras, setup, start

    modes = [word for word in arguments.words if word in start.MODES]
    lifetimes = [word for word in arguments.words if word in record.LIFETIMES]
    if len(modes[:1] + lifetimes[:1]) < len(arguments.words):
        raise usage(arguments.program, f"give one of {', '.join(start.MODES)} and one of {', '.join(record.LIFETIMES)}")
    source, id = require(arguments.cwd), state.new_id()
    config = Config(source.root)
    commands = config.commands("setup")
    extras.include_patterns(source)
    mode = modes[0] if modes else config["from"].replace("auto", "working-state")
    begin = start.capture(source, mode, Rules(config["ignore"], config["keep"]), None, id, None)
    worktree = create.plan(id, source, begin, lifetimes[0] if lifetimes else config["lifetime"], config)
    with create.creating(worktree):
        create.fill(worktree, begin, config, None)
        setup.run_alone(worktree, commands)
    yield worktree.public()


def _doctor(arguments: Arguments) -> Iterator[Record]:
    from wb.jobs import recovery as jobs
    from wb.worktrees import recovery, spares

    problems = [*recovery.problems(), *jobs.problems()]
    pool = spares.of_repository(None)
    sizes = {"count": len(pool), "bytes": spares.size_of(pool)}
    yield {"ok": not problems, "problems": problems, "worktrees": len(state.names("records")), "spares": sizes}


def _recover(arguments: Arguments) -> Iterator[Record]:
    from wb.jobs import recovery as jobs
    from wb.worktrees import recovery, removal

    removal.empty_trash()  # first, in case the disk is full
    here = discover(arguments.cwd)
    moved = recovery.follow_repository(here) if here else []
    jobs.follow_worktrees()
    ended = jobs.recover()
    mended, manual = recovery.recover(here)
    manual += jobs.problems()
    yield {"ok": not manual, "recovered": moved + ended + mended, "manual": manual}


def _gc(arguments: Arguments) -> Iterator[Record]:
    from wb.jobs import history
    from wb.worktrees import upkeep

    common_dir, dry_run = _repository(arguments), arguments.dry_run
    removed = upkeep.collect_garbage(common_dir, arguments.older_than, dry_run)
    if not dry_run:
        history.forget(common_dir, arguments.older_than)
    yield {"ok": True, "removed": removed, "spares": upkeep.free_spares(common_dir, dry_run), "dry_run": dry_run}


def _warm(arguments: Arguments) -> Iterator[Record]:
    from wb.worktrees import upkeep

    count = " ".join(arguments.words) or "1"
    if not (count.isascii() and count.isdigit() and len(count) < 5):
        raise usage(arguments.program, f"expected a number of spares, not {count!r}")
    yield {"ok": True, "spares": upkeep.warm(require(arguments.cwd), int(count))}


def _trust(arguments: Arguments) -> Iterator[Record]:
    git = discover(arguments.cwd)
    yield {"ok": True, "trusted": Config(git.root if git else arguments.cwd).trust()}


_VERBS = {
    "list": _list,
    "create": _create,
    "doctor": _doctor,
    "recover": _recover,
    "gc": _gc,
    "warm": _warm,
    "trust": _trust,
}
