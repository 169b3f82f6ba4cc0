"""The one place that starts git."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Iterable, Mapping
from typing import IO, NamedTuple

from wb.errors import WbError

# Variables that point git at another repository, or bend how it reads paths and prints diffs.
_LOCATING = frozenset(
    "GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE GIT_COMMON_DIR GIT_OBJECT_DIRECTORY GIT_ALTERNATE_OBJECT_DIRECTORIES "
    "GIT_NAMESPACE GIT_PREFIX GIT_GRAFT_FILE GIT_SHALLOW_FILE GIT_IMPLICIT_WORK_TREE GIT_QUARANTINE_PATH GIT_CONFIG "
    "GIT_ATTR_SOURCE GIT_DIFF_OPTS GIT_GLOB_PATHSPECS GIT_NOGLOB_PATHSPECS GIT_ICASE_PATHSPECS "
    "GIT_LITERAL_PATHSPECS".split()
)
# Bookkeeping runs no hooks, signs nothing, and trusts no cache that could hide a change.
_BOOKKEEPING = (
    "core.hooksPath=/dev/null core.fsmonitor=false core.untrackedCache=false core.ignoreStat=false "
    "core.trustctime=true core.checkStat=default core.safecrlf=false core.splitIndex=false core.quotePath=true "
    "commit.gpgSign=false submodule.recurse=false diff.suppressBlankEmpty=false gc.auto=0 maintenance.auto=false "
    "core.filesRefLockTimeout=10000 core.packedRefsTimeout=10000 reftable.lockTimeout=10000"
).split()
_BOOKKEEPING_ENV = {
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_LITERAL_PATHSPECS": "1",
    "GIT_NO_REPLACE_OBJECTS": "1",
    "LC_ALL": "C",
    **{f"GIT_{who}_NAME": "wb" for who in ("AUTHOR", "COMMITTER")},
    **{f"GIT_{who}_EMAIL": "wb@localhost" for who in ("AUTHOR", "COMMITTER")},
}
# `git gc` has removed an empty folder of objects just as one was to be written there. A second try makes it again.
MET_GC = b"unable to create temporary file: No such file or directory"


class GitError(WbError):
    def __init__(self, args: Iterable[str], stderr: bytes) -> None:
        self.stderr = stderr.decode(errors="replace").strip()
        message = f"git {next(iter(args))} failed: {self.stderr[-1000:]}"
        super().__init__("GIT_FAILED", message, "mend what git names, then try again; wb-worktree doctor may help")


def clean_environment() -> dict[str, str]:
    """Our environment, less what would send a child's git to another repository."""
    return {name: value for name, value in os.environ.items() if name not in _LOCATING}


def nul_joined(items: Iterable[str]) -> bytes:
    return os.fsencode("".join(f"{item}\0" for item in items))


class Git(NamedTuple):
    """A checkout and its repository."""

    root: str
    git_dir: str
    common_dir: str
    settings: tuple[str, ...] = ()
    index_file: str | None = None

    def configured(self, *settings: str) -> Git:
        return self._replace(settings=self.settings + settings)

    def with_index(self, file: str) -> Git:
        """The same checkout through an index of our own."""
        return self.configured("core.sparseCheckout=false", "index.sparse=false")._replace(index_file=file)

    def start(self, *args: str, stdout: IO[bytes] | int = subprocess.PIPE) -> subprocess.Popen[bytes]:
        env = {**clean_environment(), **_BOOKKEEPING_ENV}
        if self.git_dir:
            env.update(GIT_DIR=self.git_dir, GIT_WORK_TREE=self.root)
        if self.index_file:
            env["GIT_INDEX_FILE"] = self.index_file
        options = [part for setting in (*_BOOKKEEPING, *self.settings) for part in ("-c", setting)]
        return _start(["-C", self.root, *options, *args], env, stdout)

    def attempt(
        self, *args: str, stdin: bytes = b"", stdout: IO[bytes] | int = subprocess.PIPE
    ) -> subprocess.CompletedProcess[bytes]:
        done = _finish(self.start(*args, stdout=stdout), stdin)
        return _finish(self.start(*args, stdout=stdout), stdin) if MET_GC in done.stderr else done

    def run(self, *args: str, stdin: bytes = b"", stdout: IO[bytes] | int = subprocess.PIPE) -> bytes:
        done = self.attempt(*args, stdin=stdin, stdout=stdout)
        if done.returncode:
            raise GitError(args, done.stderr)
        return done.stdout

    def text(self, *args: str, stdin: bytes = b"") -> str:
        return os.fsdecode(self.run(*args, stdin=stdin)).removesuffix("\n")

    def fields(self, *args: str, stdin: bytes = b"") -> list[str]:
        """The output of a command that was given -z."""
        return os.fsdecode(self.run(*args, stdin=stdin)).split("\0")[:-1]

    def answer(self, *args: str) -> str | None:
        """The output of a question, or None where git's answer is no."""
        done = self.attempt(*args)
        return None if done.returncode else os.fsdecode(done.stdout).removesuffix("\n")

    def as_user(self, *args: str, stdin: bytes = b"") -> subprocess.CompletedProcess[bytes]:
        """Run a command that the user asked for: with their hooks, identity, signing and credentials."""
        env = clean_environment() | ({"GIT_INDEX_FILE": self.index_file} if self.index_file else {})
        return _finish(_start(["-C", self.root, *args], env, subprocess.PIPE), stdin)


def _start(args: list[str], env: Mapping[str, str], stdout: IO[bytes] | int) -> subprocess.Popen[bytes]:
    env = {**env, "GIT_TERMINAL_PROMPT": "0"}
    try:
        return subprocess.Popen(["git", *args], env=env, stdin=subprocess.PIPE, stdout=stdout, stderr=subprocess.PIPE)
    except FileNotFoundError as error:
        raise WbError("CLI_NOT_FOUND", "git is not on PATH", "install git 2.38 or later") from error


def _finish(child: subprocess.Popen[bytes], stdin: bytes) -> subprocess.CompletedProcess[bytes]:
    stdout, stderr = child.communicate(stdin)
    return subprocess.CompletedProcess(child.args, child.returncode, stdout, stderr)


def discover(folder: str) -> Git | None:
    """The checkout that holds a folder; None outside git. A repository that git refuses is an error."""
    if not os.path.isdir(folder):
        raise WbError("USAGE", f"{folder} is not a folder", "give --cwd an existing folder")
    asker = Git(folder, "", "")
    questions = ("--show-toplevel", "--git-dir", "--git-common-dir")
    try:
        answers = asker.text("rev-parse", "--path-format=absolute", *questions).split("\n")
    except GitError as error:
        if "not a git repository (or any" in error.stderr:
            return None
        if "must be run in a work tree" in error.stderr:
            raise WbError("USAGE", f"{folder} is a git folder, not a checkout", "give --cwd a checkout") from error
        raise
    if len(answers) != len(questions):  # a newline in a name
        answers = [asker.text("rev-parse", "--path-format=absolute", question) for question in questions]
    root, git_dir, common_dir = map(os.path.realpath, answers)
    return Git(root, git_dir, common_dir)


def require(folder: str) -> Git:
    if git := discover(folder):
        return git
    raise WbError("USAGE", f"{folder} is not in a git repository", "run this in a checkout, or name one with --cwd")


def private(folder: str, git_dir: str) -> Git:
    """A repository of our own for a folder outside git. It converts nothing and leaves the folder untouched."""
    if not os.path.isdir(git_dir):
        Git(folder, "", "").run("init", "--quiet", "--bare", "--template=", git_dir)
        os.makedirs(os.path.join(git_dir, "info"), exist_ok=True)
        with open(os.path.join(git_dir, "info", "attributes"), "w") as attributes:
            attributes.write("* -text -filter -ident -working-tree-encoding\n")
    return Git(folder, git_dir, git_dir, ("core.bare=false", "core.excludesFile=/dev/null"))
