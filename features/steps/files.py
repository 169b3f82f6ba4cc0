"""Steps that check files and refs."""

import os

from pytest_bdd import step, then
from pytest_bdd.parsers import re

from harness.records import matches


@then(re(r'"(?P<name>[^"]+)" reads(?: "(?P<text>.*)"|:)'))
def _(world, name, text, docstring=None):
    assert world.path(name).read_text().removesuffix("\n") == world.expand(text if docstring is None else docstring)


@then(re(r'"(?P<name>[^"]+)" (?P<expected>contains|lacks) "(?P<text>.+)"'))
def _(world, name, expected, text):
    content = world.path(name).read_text(errors="replace")
    assert matches(content, f"{expected} {world.expand(text)}"), content


@then(re(r'"(?P<name>[^"]+)" (?P<state>exists|does not exist)'))
def _(world, name, state):
    assert os.path.lexists(world.path(name)) == (state == "exists")


@then(re(r'there is (?P<article>a|no) ref "(?P<pattern>[^"]+)"'))
def _(world, article, pattern):
    refs = world.git("for-each-ref", world.expand(pattern))
    assert bool(refs) == (article == "a"), refs


@step("the checkout is noted")
def _(world):
    world.noted = world.fingerprint()


@then("the checkout is as noted")
def _(world):
    assert world.fingerprint() == world.noted


@then("the checkout is unchanged")
def _(world):
    """By the last command that the user ran."""
    assert world.fingerprint() == world.before
