"""Handing a worktree's own changes to a checkout, and taking them back."""

from __future__ import annotations

from collections.abc import Collection
from functools import partial
from typing import Any, NamedTuple

from wb import files, flock, scope, state
from wb.errors import WbError
from wb.git import refs, snapshot, trees
from wb.git.run import Git
from wb.git.trees import Change, Entry
from wb.worktrees import archive, checkout, checks, create, deliveries, forerunners, journal, lfs, review, setup, unseen
from wb.worktrees.journal import Journal
from wb.worktrees.landing import Landing, refusal
from wb.worktrees.record import Delivered, Worktree
from wb.worktrees.removal import Chores
from wb.worktrees.review import Review
from wb.worktrees.start import Start


class Options(NamedTuple):
    accept: Collection[str]
    three_way: bool
    verify: bool
    owned_only: bool
    with_inherited: bool
    keep: bool
    dry_run: bool


def require_same_repository(worktree: Worktree, target: Git) -> None:
    hint = f"run this in {worktree.source}, or name it with --cwd"
    if target.common_dir != worktree.common_dir:
        raise WbError("WRONG_REPOSITORY", f"{target.root} is not of the repository that {worktree.id} came from", hint)
    if target.root == worktree.path:
        raise WbError("WRONG_REPOSITORY", "the target is the worktree itself", hint)


def handoff(looked: Review, target: Git, options: Options, turn: flock.Lock, chores: Chores) -> dict[str, Any]:
    worktree, now = looked.worktree, looked.now
    require_same_repository(worktree, target)
    looked.require_resolved()
    earlier = deliveries.so_far(worktree, target)
    so_far = earlier or Delivered(work={}, index={}, merged=None, branch=None, files={})
    base = deliveries.baseline(worktree, so_far)
    new = snapshot.compare(target, worktree.rules, base, now) if earlier else looked.changes
    out_of_scope = {*looked.violations} & {*new.files, *new.staged, *new.sensitive, *new.unrecorded}
    looked.require_deliverable(() if options.owned_only else out_of_scope, options.accept)
    held_back = out_of_scope if options.owned_only else set()
    work, staged = ({p: c for p, c in part.items() if p not in held_back} for part in (new.files, new.staged))
    kept = sorted({*held_back, *new.sensitive, *new.unrecorded})
    lfs.bring_back(target, worktree.file("archive", "lfs"))
    delivered: list[str] = []
    verified = None
    if work or staged:
        with journal.turn(target):
            if not (earlier or options.verify):
                forerunners.require_in_checkout(worktree, target)
            is_ours = partial(_is_ours, worktree, target, so_far)
            landing = Landing(target, base, is_ours, work, staged, options.three_way, whole=options.verify)
            if not options.with_inherited:
                _require_inherited_kept(looked, landing)
            if landing.index:
                journal.require_index_free(target)
            if options.verify:
                verified = _verify(worktree, target, landing, chores)
            delivered = sorted({*landing.files, *landing.index})
            if not options.dry_run:
                _land(looked, target, landing, _advanced(so_far, landing, work, staged))
    if not options.dry_run and not kept:
        worktree.delivered = looked.token
        if worktree.state == "active" and worktree.lifetime != "permanent" and not options.keep:
            archive.archive(worktree, now, turn, chores)
        else:
            worktree.save()
    report = {"ok": True, "id": worktree.id, "target": target.root, "delivered": delivered, "kept": kept}
    warnings = _warnings(looked, work, staged, again=bool(earlier))
    return report | {"state": worktree.state, "verified": verified, "dry_run": options.dry_run, "warnings": warnings}


def _is_ours(worktree: Worktree, target: Git, so_far: Delivered, path: str, entry: Entry) -> bool:
    return entry in so_far["files"].get(path, ()) or forerunners.explain(worktree, target, path, entry)


def _warnings(looked: Review, work: dict[str, Change], staged: dict[str, Change], again: bool) -> list[str]:
    if again and not (work or staged):
        return [f"it was delivered before; to deliver it again, first run wb-worktree undo {looked.worktree.id}"]
    behind = [path for path, change in staged.items() if change.new != (work[path].new if path in work else change.old)]
    stale = f"what arrives staged is an earlier version, so git add before you commit: {', '.join(behind[:5])}"
    return looked.warnings() + [stale] * bool(behind and looked.worktree.job)


def _require_inherited_kept(looked: Review, landing: Landing) -> None:
    """An agent that stashes, resets or cleans its worktree has not been asked to do so to the user's checkout."""
    worktree, git = looked.worktree, looked.worktree.repository
    if not (worktree.job and worktree.users_work):
        return
    undone = {*review.taken_back(git, worktree.baseline, looked.now)} & {*worktree.users_work} & {*landing.files}
    moved, lost = {change.new for change in landing.files.values()}, []
    for path, committed in trees.find(git, landing.target["tree"], undone).items():
        old, new = landing.files[path]
        asked_for = not new and scope.literal(path) in worktree.job["owned"]
        if old not in (None, committed, *moved) and not asked_for:
            lost.append(path)
    if lost:
        hint = "have the job put it back with --resume; if that was meant, add --with-inherited"
        raise refusal("TARGET_DIRTY", lost, "the job threw away your uncommitted work in", hint)


def _advanced(so_far: Delivered, landing: Landing, work: dict[str, Change], staged: dict[str, Change]) -> Delivered:
    written = {
        p: [part[p].new for part in (landing.files, landing.index) if p in part] for p in landing.files | landing.index
    }
    in_files, in_index = so_far["work"] | trees.news(work), so_far["index"] | trees.news(staged)
    return Delivered(
        work=in_files, index=in_index, merged=None, branch=landing.scan.branch, files=so_far["files"] | written
    )


def _land(looked: Review, target: Git, landing: Landing, advanced: Delivered) -> None:
    worktree, name = looked.worktree, f"handoff-{state.new_id()}"
    original = partial(unseen.copy_original, worktree, looked.began)
    try:
        entries = Journal.write(worktree.file(name), target, landing, original, worktree.deliveries.get(target.root))
        reached = deliveries.baseline(worktree, advanced)
        needed = {reached["work"], reached["index"], landing.target["index"]}
        refs.pin(target, worktree.id, needed - {worktree.baseline["tree"]})
        worktree.begin("handoff", journal=name)
    except BaseException:
        files.remove(worktree.file(name))
        raise
    before = dict(worktree.deliveries), list(worktree.handoffs)
    try:
        entries.apply()
        worktree.deliveries[target.root] = advanced
        worktree.handoffs.append(name)
        worktree.end()
    except BaseException:
        worktree.deliveries, worktree.handoffs = before
        take_back(worktree, name)
        raise


def take_back(worktree: Worktree, name: str) -> list[str]:
    """Revert a journal, whether its handoff had ended or not. Lists the files that were edited since, and left."""
    entries = Journal(worktree.file(name))
    edited = entries.revert()
    if name in worktree.handoffs:
        worktree.handoffs.remove(name)
        worktree.delivered = None
        del worktree.deliveries[entries.target.root]
        worktree.deliveries.update({entries.target.root: entries.earlier} if entries.earlier else {})
    worktree.end()
    if not edited:
        files.remove(entries.folder)
    return edited


def undo(worktree: Worktree) -> dict[str, Any]:
    if not worktree.handoffs:
        raise WbError("NOT_FOUND", f"{worktree.id} has no handoff to take back", "wb-worktree list")
    name = worktree.handoffs[-1]
    entries = Journal(worktree.file(name))
    with journal.turn(entries.target):
        journal.require_index_free(entries.target)
        if not entries.is_reverted() and (edited := entries.edited()):
            cause = "delivered files have been edited, staged or committed since"
            raise refusal("TARGET_DIRTY", edited, cause, "undo those edits first, or take the change back with git")
        worktree.begin("undo", journal=name)
        take_back(worktree, name)
    return {"ok": True, "id": worktree.id, "target": entries.target.root, "undone": sorted(entries.index)}


def _verify(worktree: Worktree, target: Git, landing: Landing, chores: Chores) -> bool:
    """Run the checks on the combined result, in a worktree made for the purpose."""
    config, combined = worktree.config, landing.target.copy()
    if not review.commands_for(worktree, "", ""):
        return False
    preparation = config.commands("setup")
    combined["head"] = combined["head"] or worktree.baseline["head"]
    combined["work"], combined["nested"], combined["withheld"] = landing.merged, {}, {}
    start = Start("working-state", combined, sorted(landing.target["withheld"]), [])
    trial = create.plan(state.new_id(), target, start, "ephemeral", config)
    trial.subdir, trial.job = worktree.subdir, worktree.job
    with create.creating(trial, throwaway=chores):
        create.fill(trial, start, config, None)
        with checks.runner_for(trial) as runner:
            setup.run(trial, runner, preparation, trial.file("setup.log"))
            rewritten = trees.diff(target, trial.baseline["work"], landing.merged)  # its new files may stay
            checkout.put(trial.git, {path: change.new for path, change in rewritten.items() if change.new})
            commands = review.commands_for(worktree, trial.path, runner.cwd)
            checked = checks.Checked(*runner.checks(commands, trial.file("verify.log")))
    if not checked.verified:
        cause = checked.doubt or f"{checked.failed[0]['cmd']!r} fails"
        hint = f"nothing was delivered; wb-dispatch --resume {worktree.id} --message TEXT can mend it"
        raise WbError(
            "VALIDATION_FAILED", f"on the combined result, {cause}", hint, id=worktree.id, checks=checked.checks
        )
    return True
