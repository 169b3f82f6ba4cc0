"""Steps for pull requests."""

from pytest_bdd import given, then

from harness.github import HOST, GitHub
from steps.output import check_fields


@given("a remote")
def _(world):
    """A bare repository at ../remote.git, called origin."""
    world.git("clone", "-q", "--bare", "--template=", ".", "../remote.git")
    world.git("remote", "add", "origin", str(world.root / "remote.git"))


@given("the remote is on GitHub", target_fixture="github")
def _(world, request):
    """Pushes still go to the bare repository."""
    world.git("config", "remote.origin.pushurl", str(world.root / "remote.git"))
    world.git("config", "remote.origin.url", f"http://{HOST}/acme/app.git")
    github = GitHub()
    request.addfinalizer(github.server_close)
    request.addfinalizer(github.shutdown)
    world.env.update(github.env)
    return github


@then("the pull requests have:")
def _(world, github, datatable):
    check_fields(world, github.pulls, datatable)
