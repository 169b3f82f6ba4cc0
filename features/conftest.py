"""The `world` fixture, for every kind of test. Steps are loaded by the module that binds the features."""

import pytest

pytest.register_assert_rewrite("harness", "steps")

from harness import toolbox  # noqa: E402
from harness.world import World  # noqa: E402


@pytest.fixture(scope="session")
def system_tools(tmp_path_factory):
    return toolbox.build(tmp_path_factory.mktemp("tools"))


@pytest.fixture
def world(tmp_path_factory, system_tools):
    with World(tmp_path_factory.mktemp("world"), system_tools) as made:
        yield made
