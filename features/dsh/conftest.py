"""Fixtures for the specs that run the bundle in a real DSH. run.sh installs what they need and sets their variables."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from agents.model_server import ModelServer
from dsh.host import Host
from harness.world import PROJECT

collect_ignore = [] if os.environ.get("WB_SPEC_DSH") else ["test_dsh.py"]

TOOLS = PROJECT / ".tools"
PIP_OFFLINE = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(TOOLS / "dsh-wheels")}


def pytest_configure(config):
    config.addinivalue_line("markers", "web: needs DSH's web profile")


@pytest.fixture(scope="session")
def tarball(tmp_path_factory):
    """What `npm pack` makes of the project. Every scenario runs these files, so none can be missing from it."""
    folder = tmp_path_factory.mktemp("pack")
    subprocess.run(["npm", "pack", "--silent", "--offline", "--pack-destination", folder], cwd=PROJECT, check=True)
    return next(folder.glob("*.tgz"))


@pytest.fixture(scope="session")
def bundle(tarball):
    """The tarball, unpacked and set up."""
    subprocess.run(["tar", "xf", tarball], cwd=tarball.parent, check=True)
    folder = tarball.parent / "package"
    subprocess.run(["sh", folder / "lib/setup.sh"], env=os.environ | PIP_OFFLINE, check=True)
    return folder


@pytest.fixture
def host(world, tarball, bundle):
    world.env.update(PIP_OFFLINE, TARBALL=str(tarball), BUNDLE=str(bundle))
    with ModelServer() as server:
        made = Host(world, server, Path(os.environ["WB_SPEC_DSH"]), TOOLS / "dsh-web/node_modules/.bin/pnpm")
        yield made
        made.stop()


@pytest.fixture(scope="session")
def chromium():
    from playwright.sync_api import sync_playwright

    program = os.environ.get("CHROMIUM") or shutil.which("chromium")
    assert program, "these specs need chromium on PATH, or its path in CHROMIUM"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, chromium_sandbox=os.geteuid() != 0)


@pytest.fixture
def page(chromium, world):
    """A browser tab. A script error or an alert fails the scenario."""
    tab = chromium.new_page(viewport={"width": 1280, "height": 800}, device_scale_factor=1.5, locale="en-US")
    # With only loopback the browser calls itself offline, and DSH would not connect.
    tab.add_init_script("Object.defineProperty(navigator, 'onLine', {get: () => true})")
    problems = []
    tab.on("pageerror", lambda error: problems.append(error))
    tab.on("dialog", lambda dialog: (problems.append(dialog.message), dialog.dismiss()))
    yield tab
    tab.screenshot(path=world.root / "last.png")
    tab.close()
    assert not problems
