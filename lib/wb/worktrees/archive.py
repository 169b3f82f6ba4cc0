"""Archive, restore and release.

An archive is the baseline's commit, pinned, plus every file that is not as git wrote it, kept as a file. So it holds
what no tree can: permissions, ignored output, secrets, nested repositories and an unfinished merge.
"""

from __future__ import annotations

import os
import shutil
from contextlib import suppress

from wb import files, flock, names, state
from wb.errors import WbError
from wb.git import refs, snapshot, trees
from wb.git.snapshot import Snapshot
from wb.worktrees import checkout, create, lfs, removal, seal, unseen
from wb.worktrees.record import Worktree
from wb.worktrees.removal import Chores
from wb.worktrees.start import Start


def release(worktree: Worktree, now: Snapshot, chores: Chores) -> None:
    """Apply the lifetime: a worktree with nothing of its own gives up its checkout."""
    if worktree.state == "active" and worktree.lifetime != "permanent" and is_empty(worktree, now):
        worktree.last = now
        removal.give_up(worktree, "discarded" if worktree.lifetime == "ephemeral" else "released", chores)


def is_empty(worktree: Worktree, now: Snapshot) -> bool:
    baseline = worktree.baseline
    if (now["head"], now["work"], now["index"]) != (baseline["head"], baseline["work"], baseline["index"]):
        return False
    if any(snapshot.compare(worktree.repository, worktree.rules, baseline, now)):
        return False
    return not (unseen.mentioned(worktree) - {baseline["head"]} or unseen.holds_work(worktree, now["work"]))


def archive(worktree: Worktree, now: Snapshot, turn: flock.Lock, chores: Chores) -> None:
    """Put the worktree away. Its checkout is whole until the chores have saved what it alone holds."""
    if worktree.state != "active":
        return
    git = worktree.git
    wanted = {*refs.objects_of(worktree.baseline), *refs.objects_of(now)}
    if others := unseen.mentioned(worktree) - wanted:
        rows = git.text("cat-file", "--batch-check", stdin="\n".join(others).encode()).split("\n")
        wanted.update(row.split()[0] for row in rows if not row.endswith("missing"))
    refs.pin(git, worktree.id, wanted)
    folder = worktree.file("archive")
    files.remove(folder)
    left_out = ("gitdir", "commondir", "locked", "*.lock", *["index"] * now["plain_index"])
    shutil.copytree(git.git_dir, f"{folder}/git", symlinks=True, ignore=shutil.ignore_patterns(*left_out))
    lfs.save(git, wanted, str(worktree.baseline["head"]), f"{folder}/lfs")
    worktree.last = now
    removal.give_up(worktree, "archived", chores)

    def save_files() -> None:
        if not unseen.is_in_use(worktree):
            compact(worktree, chores)

    chores.add(save_files, turn.share())


def compact(worktree: Worktree, chores: Chores) -> None:
    """Link the files that git cannot write again into the archive, and let go of the rest; safe to repeat."""
    sealed, folder = worktree.file("seal"), worktree.file("archive")
    root, survey = seal.parked(sealed), None
    if os.path.isdir(root) and not state.read_if_whole(f"{folder}/files.json"):
        found = seal.read(sealed)
        with suppress(WbError):
            survey = seal.survey(sealed, worktree.common_dir, found["mark"]) if found else None
        listed = survey or seal.survey(sealed, worktree.common_dir, None)
        folders = dict(listed.folders)
        files.remove(f"{folder}/files")
        _save(worktree, [path for path in (*listed.touched, *listed.foreign) if path != ".git"], folders)
        base = found["tree"] if found and survey else None
        state.write(f"{folder}/files.json", {"base": base, "absent": listed.absent, "folders": folders})
    removal.recycle(worktree, chores, survey)


def relist(worktree: Worktree) -> bool:
    """Write an archive's list of files again if it is torn or lost. Its last snapshot tells what was deleted."""
    file, base = worktree.file("archive", "files.json"), worktree.baseline["tree"]
    if state.read_if_whole(file) or not (worktree.last and os.path.isdir(worktree.file("archive", "git"))):
        return False
    changes = trees.diff(worktree.repository, base, worktree.last["work"])
    state.write(file, {"base": base, "absent": [path for path in changes if not changes[path].new], "folders": {}})
    return True


def _save(worktree: Worktree, paths: list[str], folders: dict[str, int]) -> None:
    assert worktree.last
    root, rules = seal.parked(worktree.file("seal")), worktree.rules
    staged = trees.diff(worktree.repository, worktree.baseline["tree"], worktree.last["index"])
    tracked = {parent for path in staged for parent in files.parents(path)}
    while paths:
        path = paths.pop()
        if not files.is_folder(f"{root}/{path}"):
            save = files.copy if rules.is_kept(path) else files.link  # a spare's next user may write to a kept file
            save(f"{root}/{path}", worktree.file("archive", "files", path))
            continue
        dependency = rules.is_dependency(path) and f"{path}/" in worktree.last["ignored"]
        cache = os.path.basename(path) in names.CACHES and path not in tracked
        if not (dependency or cache):
            folders[path] = seal.open_up(f"{root}/{path}")
            paths += [f"{path}/{name}" for name in os.listdir(f"{root}/{path}")]


def restore(worktree: Worktree, chores: Chores) -> None:
    """Bring back the checkout. The archive is whole until the record says `active`."""
    if worktree.state == "active":
        return
    if os.path.lexists(worktree.path):
        raise WbError("TARGET_DIRTY", f"{worktree.path} is in the way", "move it aside", paths=[worktree.path])
    was, last = worktree.state, worktree.last or worktree.baseline
    if was == "archived":
        compact(worktree, chores)
    worktree.begin("restore")
    try:
        if was == "archived":
            _unpack(worktree, last)
        else:
            start = Start(worktree.mode, worktree.baseline, worktree.withheld, worktree.omitted)
            create.fill(worktree, start, worktree.config, None)
        _return_to_branch(worktree, last)
    except BaseException:
        abandon_restore(worktree, chores)
        raise
    worktree.state, worktree.needs_setup = "active", True
    worktree.end()
    removal.throw_away(worktree.file("archive"), chores)


def abandon_restore(worktree: Worktree, chores: Chores) -> None:
    removal.throw_away(worktree.path, chores)
    removal.throw_away(worktree.file("seal"), chores)
    checkout.unregister(worktree)
    worktree.end()


def _unpack(worktree: Worktree, last: Snapshot) -> None:
    git, folder = worktree.git, worktree.file("archive")
    listed = state.read(f"{folder}/files.json", "base", "absent", "folders")
    if listed is None:
        raise WbError("STATE_CORRUPT", f"{folder} has lost its list of files", "wb-worktree recover")
    lfs.bring_back(git, f"{folder}/lfs")
    if listed["base"]:
        checkout.make(worktree, listed["base"], None, whole=True)
    else:
        checkout.register(worktree)
    checkout.put(git, dict.fromkeys(listed["absent"]))
    for path in listed["folders"]:
        os.makedirs(f"{git.root}/{path}", exist_ok=True)
    for path in files.walk(f"{folder}/files", "") if os.path.isdir(f"{folder}/files") else ():
        files.remove(f"{git.root}/{path}")
        files.link(f"{folder}/files/{path}", f"{git.root}/{path}")
    for path in sorted(listed["folders"], reverse=True):
        os.chmod(f"{git.root}/{path}", listed["folders"][path])
    for inherited in ("config.worktree", "info/sparse-checkout"):  # from the source as it is now
        state.remove(f"{git.git_dir}/{inherited}")
    shutil.copytree(f"{folder}/git", git.git_dir, symlinks=True, dirs_exist_ok=True)
    if last["plain_index"]:
        git.run("read-tree", "--reset", "-i", last["index"])
    git.attempt("update-index", "-q", "--unmerged", "--refresh")


def _return_to_branch(worktree: Worktree, last: Snapshot) -> None:
    """A branch that has moved on, or that is checked out elsewhere by now, is left alone: HEAD is detached."""
    git, head, ref = worktree.git, last["head"], f"refs/heads/{last['branch']}"
    if not (last["branch"] and head):
        return
    with checkout.administration(worktree):
        places = git.fields("worktree", "list", "--porcelain", "-z")
    ours = git.answer("symbolic-ref", "--quiet", "HEAD") == ref
    tip = refs.tip(git, ref)
    if places.count(f"branch {ref}") > ours or tip not in (None, head):
        git.run("update-ref", "--no-deref", "HEAD", head)
        return
    if not tip:
        git.run("update-ref", ref, head, "")
    if not ours:
        git.run("symbolic-ref", "HEAD", ref)
