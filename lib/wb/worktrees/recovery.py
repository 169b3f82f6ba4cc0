"""Comparing the records with git and the disk, and mending what a crash left."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import Any

from wb import files, flock, state
from wb.errors import WbError
from wb.git import refs, trees
from wb.git.run import Git
from wb.worktrees import archive, aside, checkout, commits, handoff, journal, record, removal, seal, start, unseen
from wb.worktrees.record import Worktree
from wb.worktrees.removal import Chores

Note = dict[str, Any]


def problems() -> Iterator[Note]:
    """What is wrong, without touching anything."""
    for id, worktree in record.every():
        problem = worktree.message if isinstance(worktree, WbError) else worktree.damage()
        if isinstance(worktree, WbError) and worktree.code == "STATE_TOO_NEW":
            yield {"id": id, "problem": problem, "hint": worktree.hint}
        elif problem:
            yield {"id": id, "problem": problem}
    for id in state.names("checkouts"):
        if not os.path.exists(state.path("records", id, "worktree.json")):
            yield {"id": id, "problem": f"{state.path('checkouts', id)} has no record"}


def recover(here: Git | None) -> tuple[list[Note], list[Note]]:
    """What was mended, and what needs a person."""
    if here:
        start.drop_fetched(here)
    recovered: list[Note] = []
    manual: list[Note] = []
    for id in state.names("records"):
        try:
            with record.turn(id, wait=False), Chores() as chores:
                worktree = record.find(id)
                if worktree is None and not set(state.names("records", id)) - {"mutex"}:
                    files.remove(state.path("records", id))
                elif worktree and not (worktree.busy and worktree.state != "creating"):
                    recovered += [{"id": id, "action": done} for done in mend(worktree, chores, manual)]
                chores.run()
        except BlockingIOError:
            continue
        except (WbError, OSError) as error:
            hint = {"hint": error.hint} if isinstance(error, WbError) and "recover" not in error.hint else {}
            manual.append({"id": id, "problem": str(error), **hint})
    named = {note["id"] for note in manual}
    for note in manual + [note for note in problems() if note["id"] not in named]:
        note.setdefault("hint", f"copy out what you need, then: wb-worktree discard {note['id']} confirm")
        manual += [note] * (note["id"] not in named)
    return recovered, manual


def mend(worktree: Worktree, chores: Chores, manual: list[Note]) -> Iterator[str]:
    """Roll an interrupted step back, or finish its bookkeeping. The caller holds the worktree's turn."""
    if worktree.pending:
        yield _settle(worktree, chores, manual)
    if worktree.state == "creating":
        removal.give_up(worktree, "discarded", chores)
        yield "removed a checkout that was never handed out"
    elif worktree.state == "active" and not os.path.lexists(worktree.path) and os.path.isdir(worktree.git.git_dir):
        _rebuild(worktree)
        yield "wrote its deleted folder again from its commits, its index and its last snapshot"
    elif worktree.state == "archived" and os.path.isdir(seal.parked(worktree.file("seal"))):
        if not unseen.is_in_use(worktree):
            archive.compact(worktree, chores)
            yield "finished its archive"
    elif worktree.state == "released":
        removal.recycle(worktree, chores)
    elif worktree.state == "archived" and archive.relist(worktree):
        yield "listed the files of its archive again; empty folders and the modes of folders are lost"
    elif worktree.state == "active" and not worktree.damage():
        removal.throw_away(worktree.file("archive"), chores)  # of an archive or a restore that was cut short


def _settle(worktree: Worktree, chores: Chores, manual: list[Note]) -> str:
    assert worktree.pending
    step, left = worktree.pending["step"], []
    if step in ("handoff", "undo"):
        folder = worktree.file(worktree.pending["journal"])
        if not state.read_if_whole(f"{folder}/journal.json"):
            problem = f"its {step} was interrupted and the journal is damaged, so the target may hold part of it"
            manual.append({"id": worktree.id, "problem": problem, "hint": f"compare with {folder}/before and after"})
            worktree.end()
            return f"gave up on its {step}"
        with journal.turn(journal.Journal(folder).target):
            left = handoff.take_back(worktree, os.path.basename(folder))
        if left:
            problem = f"these files were edited after an interrupted {step}, and were left as they are"
            manual.append(
                {"id": worktree.id, "problem": problem, "paths": left, "hint": f"compare with {folder}/before"}
            )
        return "finished an undo" if step == "undo" else "rolled a handoff back"
    if step == "check":
        if left := aside.put_back(worktree):
            problem = "files that were set aside have newer ones in their place"
            manual.append({"id": worktree.id, "problem": problem, "paths": left, "hint": "move back what you need"})
        return "put back the files that were set aside while commands ran"
    if step == "commit":
        commits.finish_commit(worktree)
        return "brought the index level with HEAD"
    if step == "merge":
        merged, left = commits.finish_merge(worktree)
        if left:
            problem = "these files were edited after an interrupted merge, and were left as they are"
            manual.append({"id": worktree.id, "problem": problem, "paths": left, "hint": "git diff shows them"})
        return "recorded a merge" if merged else "rolled a merge back"
    if step == "branch":
        return "put it on its new branch" if commits.finish_branch(worktree) else "rolled a new branch back"
    if step == "restore":
        archive.abandon_restore(worktree, chores)
        return "rolled a restore back"
    if os.path.lexists(worktree.path):
        worktree.end()
        return "rolled a removal back"
    removal.finish(worktree, worktree.pending["becomes"], chores)
    return "finished a removal"


def follow_repository(here: Git) -> list[Note]:
    """Point the worktrees of a repository that has moved here to its new place."""
    moved = []
    for id, found in record.every():
        if isinstance(found, Worktree) and not os.path.isdir(found.common_dir) and _is_home(found, here):
            with record.turn(id):
                _relocate(record.load(id), here)
            moved.append({"id": id, "action": f"followed its repository to {here.root}"})
    return moved


def _is_home(worktree: Worktree, here: Git) -> bool:
    registered = os.path.isdir(os.path.join(here.common_dir, "worktrees", worktree.id))
    return registered or bool(here.text("for-each-ref", f"refs/wb/{worktree.id}/"))


def _relocate(worktree: Worktree, here: Git) -> None:
    if worktree.source in worktree.deliveries:
        worktree.deliveries[here.root] = worktree.deliveries.pop(worktree.source)
    for name in (*worktree.handoffs, *filter(None, [(worktree.pending or {}).get("journal")])):
        stored = state.read_if_whole(worktree.file(name, "journal.json"), "target")
        if stored and stored["target"][0] == worktree.source:
            state.write(worktree.file(name, "journal.json"), {**stored, "target": here[:3]})
    if worktree.pending and worktree.pending.get("target", [None])[0] == worktree.source:
        worktree.pending["target"] = here[:3]
    worktree.source, worktree.source_git_dir, worktree.common_dir = here.root, here.git_dir, here.common_dir
    if files.is_folder(worktree.path):
        checkout.link(worktree)
    worktree.save()


def _rebuild(worktree: Worktree) -> None:
    git, last = worktree.git, worktree.last or worktree.baseline
    files.remove(worktree.file("seal"))
    draft = git._replace(root=worktree.file("rebuilt"))
    files.remove(draft.root)
    os.makedirs(draft.root)
    draft.run("checkout-index", "--all", "--force")
    if draft.text("write-tree") == last["index"]:
        checkout.put(draft, trees.news(trees.diff(draft, last["index"], last["work"])))
    checkout.link(worktree, draft.root)
    os.rename(draft.root, git.root)


def discard_unreadable(id: str, here: Git | None, chores: Chores) -> None:
    """Remove a worktree whose record is torn or missing."""
    link = state.read_text(state.path("checkouts", id, ".git")).removeprefix("gitdir: ").strip()
    if link.endswith(f"/worktrees/{id}"):
        with flock.mutex("admin-" + files.digest(link.removesuffix(f"/worktrees/{id}"))):
            files.remove(link)
    if here:
        refs.unpin(here, id)
    for folder in ("checkouts", "records"):
        removal.throw_away(state.path(folder, id), chores)
