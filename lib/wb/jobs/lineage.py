"""How a job of a batch builds on the jobs before it."""

from __future__ import annotations

import os
from collections.abc import Iterator

from wb.errors import WbError
from wb.git import trees
from wb.git.run import Git
from wb.git.trees import Change
from wb.jobs import prompt, record
from wb.jobs.record import Job

_SAMPLE = 50


def require_needs_met(job: Job) -> None:
    for needed in map(record.load, job.needs):
        if not ((ending := needed.ending()) and ending["ok"]):
            how = "is not ok" if ending else "is taking another turn"
            message = f"not run: it comes after {needed.task['name']} ({needed.id}), which {how}"
            raise WbError("DISPATCH_FAILED", message, f"wb-collect {needed.id}")


def require_inputs(job: Job, root: str) -> None:
    """Dispatch lets a task name inputs that the tasks before it are to write."""
    if job.needs and (missing := [path for path in prompt.input_files(job, root) if not os.path.exists(path)]):
        raise WbError("DISPATCH_FAILED", f"not run: no earlier task wrote its input {missing[0]}", "mend `inputs`")


def ancestors(job: Job) -> Iterator[Job]:
    """Nearest first."""
    seen, waiting = set(job.parents), list(job.parents)
    for id in waiting:
        if found := record.find(id):
            yield found
            waiting += [parent for parent in found.parents if parent not in seen]
            seen.update(found.parents)


def forerunners(git: Git, job: Job) -> dict[str, dict[str, Change]]:
    """The nearest jobs whose changes this one starts from, each with enough of its changes to recognise them."""
    found, waiting = {}, list(job.parents)
    for earlier in filter(None, map(record.find, waiting)):
        if changes := _gained(git, earlier):
            found[earlier.id] = dict(list(changes.items())[:_SAMPLE])
        else:
            waiting += [parent for parent in earlier.parents if parent not in waiting]
    return found


def _gained(git: Git, job: Job) -> dict[str, Change]:
    """What a job passes on: nothing, unless it ended ok."""
    return trees.diff(git, job.start_tree, job.outcome) if job.start_tree and job.outcome else {}


def combined(git: Git, job: Job, tree: str) -> str:
    """The batch's starting tree, with the changes of each ancestor that ended ok."""
    only = record.find(job.parents[0]) if len(job.parents) == 1 else None
    if only and only.outcome and only.mode == job.mode:
        return only.outcome
    with trees.Trees(git) as store:
        for earlier in sorted(ancestors(job), key=lambda found: found.position):
            changes = _gained(git, earlier)
            clashes = [path for path, change in changes.items() if store.find(tree, path) not in change]
            before, tree = tree, store.edit(tree, trees.news(changes))
            clashes += trees.diff(git, before, tree).keys() - changes.keys()  # a file and a folder with one name
            if clashes:
                message = f"not run: the results that it builds on disagree about {', '.join(clashes[:5])}"
                raise WbError("CONFLICT", message, "put those tasks in order with `after`")
    return tree
