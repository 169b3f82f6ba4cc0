"""The `world` fixture, for every kind of test. Steps are loaded by the module that binds the features."""

import os
from pathlib import Path

import pytest
from pytest_bdd.scenario import scenario_wrapper_template_registry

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


def pytest_xdist_auto_num_workers():
    """Specs spend a third of their time waiting for a process to start or end."""
    return min(2 * os.cpu_count(), 16)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """Mark each scenario with its folder and file, for `-m locks` or `-m "locks and race"`."""
    for item in items:
        if scenario := scenario_wrapper_template_registry.get(item.obj):
            for name in Path(scenario.feature.filename).with_suffix("").parts[-2:]:
                config.addinivalue_line("markers", name)
                item.add_marker(name)
