"""Random scopes over a small alphabet, checked against every short path and a plain regular expression."""

import itertools
import os
import random
import re

import pytest

from wb.scope import Scope, earlier_overlaps, normalise

SEED = int(os.environ.get("SPEC_SEED", 1))
NAMES = ["a", "b", "A", "ab", "ba", "é", "e\u0301", "[a]", "?"]
GLOBS = ["*", "**", "a*", "*a", "*b", "a*b", "*a*", "A*", "a**", "**b"]
PATHS = ["/".join(parts) for depth in (1, 2, 3) for parts in itertools.product(NAMES, repeat=depth)]


@pytest.fixture
def scopes():
    chance = random.Random(SEED)

    def pattern():
        return "/".join(chance.choice(chance.choice([NAMES, NAMES, GLOBS])) for _ in range(chance.randint(1, 3)))

    def entries():
        return [pattern() for _ in range(chance.randint(1, 2))] + [f"!{pattern()}" for _ in range(chance.randint(0, 1))]

    return [Scope(normalise(entry, "/repo", "") for entry in entries()) for _ in range(150)]


def meaning(pattern):
    """The contract's words as a regular expression."""
    wildcards = {"**/": "(.*/)?", "**": ".*", "*": "[^/]*"}
    tokens = re.findall(r"(?<![^/])\*\*/|\*\*|.", pattern)
    return "".join(wildcards.get(token) or re.escape(token) for token in tokens) + "(/.*)?"


def fold(text):
    return text.lower().replace("e\u0301", "é")


def covered(scope, spelling=str):
    patterns = list(map(spelling, scope.patterns))
    excluded = "|".join(meaning(pattern[1:]) for pattern in patterns if pattern.startswith("!"))
    included = "|".join(meaning(pattern) for pattern in patterns if not pattern.startswith("!"))
    return set(filter(re.compile(f"(?!({excluded})$)({included})").fullmatch, map(spelling, PATHS)))


def test_a_scope_covers_what_its_patterns_say(scopes):
    for scope in scopes:
        assert set(filter(scope.covers, PATHS)) == covered(scope), scope.patterns


@pytest.mark.parametrize("spelling", [str, fold], ids=["exact", "case and accents folded"])
def test_scopes_that_can_match_one_file_overlap(scopes, spelling):
    reach = [covered(scope, spelling) for scope in scopes]
    apart = 0
    for (one, ours), (other, theirs) in itertools.combinations(zip(scopes, reach, strict=True), 2):
        if not one.overlaps(other):
            apart += 1
            assert not ours & theirs and not other.overlaps(one), (one.patterns, other.patterns)
    assert apart, "calling everything an overlap would be safe, and useless"


def test_a_batch_finds_the_same_overlaps_as_comparing_every_pair(scopes):
    for position, found in enumerate(earlier_overlaps(scopes)):
        latest = {frozenset(scope.patterns): index for index, scope in enumerate(scopes[:position])}
        assert found == sorted(index for index in latest.values() if scopes[index].overlaps(scopes[position]))


def test_no_spelling_leaves_the_root():
    chance = random.Random(SEED)
    pieces = ["..", ".", "/", "\\", "!", "*", "a", "/repo", " ", "\n"]
    for _ in range(3000):
        entry = "".join(chance.choices(pieces, k=chance.randint(0, 7)))
        try:
            pattern = normalise(entry, "/repo", chance.choice(["", "a", "!a/b*"]))
        except ValueError:
            continue
        assert not {"", ".", ".."} & set(pattern.removeprefix("!").split("/")), entry
        assert pattern.startswith("!") == entry.startswith("!"), entry
