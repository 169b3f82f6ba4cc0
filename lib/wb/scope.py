"""Owned paths: what a scope covers, and whether two scopes overlap.

A normalised pattern is relative to the repository root. Users' backslashes become slashes, which frees the
backslash to escape a `*` or `!` in the name of the folder that the patterns were given in.
"""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

EVERYTHING = "**"
_LONGEST = 4096


def normalise(entry: str, root: str, subdir: str) -> str:
    """An owned path as typed in `root/subdir`, as a pattern. Raises ValueError with the cause."""
    negation = "!" if entry.startswith("!") else ""
    text = entry.removeprefix("!").replace("\\", "/")
    if not text.strip():
        raise ValueError("it is empty")
    if len(text) > _LONGEST:
        raise ValueError(f"it is longer than the limit of {_LONGEST} characters")
    if text.startswith("/"):
        text = _relative(os.path.normpath(text), root)
    else:
        text = os.path.normpath(os.path.join(escape(subdir), text))
    if text == ".." or text.startswith("../"):
        raise ValueError(f"it leaves {root}")
    return negation + (EVERYTHING if text == "." else "\\" + text if text.startswith("!") else text)


def escape(folder: str) -> str:
    return re.sub(r"([*\\])", r"\\\1", folder)


def literal(path: str) -> str:
    """The pattern for exactly this path and all below it."""
    return "\\" * path.startswith("!") + escape(path)


def _relative(absolute: str, root: str) -> str:
    """Links are followed only as far as the root, since git does not follow those inside it."""
    parts = absolute.split("/")
    for depth in range(1, len(parts) + 1):
        if os.path.realpath("/".join(parts[:depth]) or "/") == root:
            return "/".join(parts[depth:]) or "."
    return ".."


class _Glob:
    """A pattern as an automaton with a bit for each position, so that matching takes linear time."""

    def __init__(self, pattern: str) -> None:
        self._letters: dict[str, int] = {}
        self._stars = self._globstars = self._optional = 0
        bit = 1
        for token in re.findall(r"\\.|(?<![^/])\*{2,}/|\*+|.", pattern, re.DOTALL):
            if token.startswith("*") and token.endswith("/"):  # no folders, or anything that ends in a slash
                self._optional |= bit
                bit <<= 1
            if token.startswith("*"):
                self._stars |= bit
                self._globstars |= bit if token.startswith("**") else 0
                bit <<= 1
            if token.strip("*"):
                self._letters[token[-1]] = self._letters.get(token[-1], 0) | bit
                bit <<= 1
        self._end = bit

    def _spread(self, states: int) -> int:
        while True:
            optional = states & self._optional
            wider = states | (states & self._stars) << 1 | optional << 1 | optional << 3
            if wider == states:
                return states
            states = wider

    def covers(self, path: str) -> bool:
        states = self._spread(1)
        for char in path:
            if char == "/" and states & self._end:
                return True
            staying = self._globstars if char == "/" else self._stars
            states = self._spread((states & self._letters.get(char, 0)) << 1 | states & staying)
            if not states:
                return False
        return bool(states & self._end)


_glob = lru_cache(maxsize=20_000)(_Glob)


def _fold(pattern: str) -> str:
    """One spelling for names that a file system may treat as the same."""
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", pattern).casefold())


def _stem(pattern: str) -> str:
    """The leading folders that hold no wildcard."""
    special = re.search(r"[*\\]", pattern)
    return pattern[: special.start()].rpartition("/")[0] if special else pattern


def _stems_above(path: str) -> Iterator[str]:
    yield path
    while path:
        path = path.rpartition("/")[0]
        yield path


def _by_stem(patterns: Iterable[str], fold: bool = False) -> dict[str, list[str]]:
    index: dict[str, list[str]] = {}
    for pattern in patterns:
        index.setdefault(_stem(_fold(pattern) if fold else pattern), []).append(pattern)
    return index


def _covered(index: dict[str, list[str]], path: str) -> bool:
    candidates = ((stem, pattern) for stem in _stems_above(path) for pattern in index.get(stem, ()))
    return any(pattern == stem or _glob(pattern).covers(path) for stem, pattern in candidates)


def _can_meet(one: str, other: str) -> bool:
    """Whether some path is covered by both patterns. An escaped star counts as a wildcard, which errs safely."""
    for a, b in zip(one.replace("\\", "").split("/"), other.replace("\\", "").split("/"), strict=False):
        if "*" not in a:
            a, b = b, a
        head_a, head_b = a.partition("*")[0], b.partition("*")[0]
        if "**" in a or "**" in b:
            return head_b.startswith(head_a) or ("*" in b and head_a.startswith(head_b))
        if "*" in b:
            tail_a, tail_b = a.rpartition("*")[2], b.rpartition("*")[2]
            heads_agree = head_a.startswith(head_b) or head_b.startswith(head_a)
            if not (heads_agree and (tail_a.endswith(tail_b) or tail_b.endswith(tail_a))):
                return False
        elif not (_glob(a).covers(b) if "*" in a else a == b):
            return False
    return True


class Scope:
    """Normalised patterns. An exclusion wins wherever it stands in the list."""

    def __init__(self, patterns: Iterable[str]) -> None:
        self.patterns = list(patterns)
        self.includes = [pattern for pattern in self.patterns if not pattern.startswith("!")]
        self._included = _by_stem(self.includes)
        self._excluded = _by_stem(pattern[1:] for pattern in self.patterns if pattern.startswith("!"))

    @cached_property
    def folded(self) -> dict[str, list[str]]:
        """The includes, by their case-folded stems."""
        return _by_stem(self.includes, fold=True)

    def covers(self, path: str) -> bool:
        path = path.rstrip("/")
        return _covered(self._included, path) and not _covered(self._excluded, path)

    def permits(self, path: str, is_new: bool) -> bool:
        """Whether a job with this scope may change the path. With no includes it may only add files."""
        return self.covers(path) if self.includes else is_new and not _covered(self._excluded, path.rstrip("/"))

    def overlaps(self, other: Scope) -> bool:
        return self._reaches(other) or other._reaches(self)

    def _reaches(self, other: Scope) -> bool:
        return any(
            _can_meet(_fold(ours), _fold(theirs)) and not self._rules_out(theirs) and not other._rules_out(ours)
            for stem, patterns in self.folded.items()
            for above in _stems_above(stem)
            for theirs in other.folded.get(above, ())
            for ours in patterns
        )

    def _rules_out(self, pattern: str) -> bool:
        stem = _stem(pattern)
        return pattern in self._excluded.get(stem, ()) or (bool(stem) and _covered(self._excluded, stem))


def earlier_overlaps(scopes: list[Scope]) -> list[list[int]]:
    """For each scope, the earlier ones that overlap it. Of equal scopes only the latest is listed."""
    at: dict[str, set[int]] = {}
    below: dict[str, set[int]] = {}
    latest: dict[int, int] = {}
    kinds: dict[frozenset[str], int] = {}
    result = []
    for position, scope in enumerate(scopes):
        near: set[int] = set()
        for stem in scope.folded:
            near.update(below.get(stem, ()), *(at.get(above, ()) for above in _stems_above(stem)))
        result.append(sorted(latest[kind] for kind in near if scope.overlaps(scopes[kind])))
        kind = kinds.setdefault(frozenset(scope.patterns), position)
        latest[kind] = position
        for stem in scope.folded:
            at.setdefault(stem, set()).add(kind)
            for above in _stems_above(stem):
                below.setdefault(above, set()).add(kind)
    return result
