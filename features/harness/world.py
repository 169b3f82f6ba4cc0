"""One test's private machine: a home, a state folder, a repository, a PATH and the processes started in them.

Commands see these variables:

    REPO        the source checkout, where commands start      PROJECT     this project's checkout
    SCRATCH     a writable folder outside it                   TASK        the task file written last
    JOB         the job or worktree id printed last            WORKTREE    the checkout printed last
    JOB_DIR     the job folder printed last                    PATCH       its change.patch
"""

import json
import os
import shlex
import stat
import string
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from harness import processes, toolbox

PROJECT = Path(__file__).resolve().parents[2]

FILES = {
    ".gitignore": "build/\n*.log\n",
    "README.md": "readme\n",
    "docs/guide.txt": "guide\n",
    "src/app.txt": "app\n",
    "src/auth/login.txt": "login\n",
}
GITCONFIG = """\
[user]
name = Spec
email = spec@example.invalid
[init]
defaultBranch = main
[maintenance]
auto = false
"""


class World:
    def __init__(self, root, system_tools):
        self.root = Path(root).resolve()
        self.repo, self.home, self.scratch, self.bin = (self.root / name for name in ("repo", "home", "scratch", "bin"))
        self.state = self.root / "state"
        self.gates = processes.Gates(self.root / "gates")
        for folder in (self.repo, self.home, self.scratch, self.bin, self.gates.folder, self.root / "tmp"):
            folder.mkdir(parents=True)
        (self.home / ".gitconfig").write_text(GITCONFIG)
        self._system_tools = system_tools
        self.env = {
            "PATH": f"{self.bin}:{PROJECT / 'bin'}:{system_tools}",
            "HOME": str(self.home),
            "TMPDIR": str(self.root / "tmp"),
            "LANG": "C.UTF-8",
            "GIT_CONFIG_NOSYSTEM": "1",
            "GIT_CEILING_DIRECTORIES": str(self.root),
            "WB_EXEC_HOME": str(self.state),
            "PROJECT": str(PROJECT),
            "REPO": str(self.repo),
            "SCRATCH": str(self.scratch),
            "GATES": str(self.gates.folder),
            processes.MARK: str(self.root),
        }
        self.last = None  # the Run that `Then` steps look at
        self.background = None  # the Run that the user started and has not waited for
        self.before = None  # the checkout's fingerprint ahead of the last command
        self.noted = None  # its fingerprint when a step asked for one
        if os.environ.get("SPEC_PORTABLE"):
            self.leave_linux()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        processes.eventually(lambda: processes.end_all(self.root), "the test's processes to die")
        self.gates.close()

    # Files and programs

    def expand(self, text):
        return string.Template(text).safe_substitute(self.env)

    def path(self, name):
        return self.repo / self.expand(str(name))

    def write(self, name, content):
        path = self.path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def script(self, name, text):
        """Put a shell script on PATH."""
        return toolbox.write_script(self.bin / name, text)

    def need(self, program):
        """Put one more of the machine's programs on PATH, or skip the test."""
        found = toolbox.find(program) or pytest.skip(f"{program} is not installed")
        (self.bin / program).symlink_to(found)

    def hide(self, program):
        """Take one of the usual programs off PATH."""
        rest = Path(tempfile.mkdtemp(prefix=f"without-{program}-", dir=self.root))
        for tool in self._system_tools.iterdir():
            if tool.name != program:
                (rest / tool.name).symlink_to(tool)
        self.env["PATH"] = self.env["PATH"].replace(str(self._system_tools), str(rest))
        self._system_tools = rest

    def leave_linux(self):
        """Have every tool take the paths that it takes on other systems."""
        self.hide("bwrap")
        launcher = shlex.join([sys.executable, "-I", str(PROJECT / "features/harness/portable.py")])
        for tool in (PROJECT / "bin").iterdir():
            self.script(tool.name, f'exec {launcher} {tool.name[3:]} "$@"')

    # Repositories

    def git(self, *args, cwd=None):
        done = subprocess.run(["git", *args], cwd=cwd or self.repo, env=self.env, capture_output=True)
        assert done.returncode == 0, done.stderr
        return os.fsdecode(done.stdout).removesuffix("\n")

    def folder(self, files=FILES):
        for name, content in files.items():
            self.write(name, content)

    def repository(self, files=FILES):
        self.folder(files)
        self.git("init", "-q", "--template=")
        for name in ("hooks", "info"):
            (self.repo / ".git" / name).mkdir()
        self.git("add", "-Af")
        self.git("commit", "-qm", "Start", "--allow-empty")

    def files(self, top=None):
        """Every file and link below a folder, git's own aside: its mode, and its bytes or its target."""
        top, found = top or self.repo, {}
        for folder, folders, names in os.walk(top):
            folders[:] = [name for name in folders if name != ".git"]
            for path in (Path(folder, name) for name in folders + names if name != ".git"):
                mode = path.lstat().st_mode
                if stat.S_ISLNK(mode):
                    found[str(path.relative_to(top))] = ("link", os.readlink(path))
                elif stat.S_ISREG(mode):
                    found[str(path.relative_to(top))] = (oct(stat.S_IMODE(mode)), path.read_bytes())
        return found

    def fingerprint(self, top=None):
        """All that a user would miss in a checkout: files, staging, HEAD and the refs that are theirs."""
        top = top or self.repo
        line = "git ls-files -sv; git symbolic-ref HEAD; git show-ref --head"
        state = subprocess.run(["sh", "-c", line], cwd=self.root / top, env=self.env, capture_output=True).stdout
        theirs = [row for row in state.splitlines() if b" refs/wb/" not in row and b" refs/heads/wb-exec/" not in row]
        return self.files(top), theirs

    # Commands

    def start(self, line, cwd=None, **env):
        return processes.Run(line, str(cwd or (self.repo if self.repo.is_dir() else self.root)), self.env | env)

    def finish(self, run):
        """Wait for a command, make it the last one, and set the variables from what it printed."""
        self.last = run.wait()
        for record in run.records:
            if "error" not in record:
                self._remember(record)
        return run

    def run(self, line, cwd=None, **env):
        return self.finish(self.start(line, cwd, **env))

    def must(self, line, cwd=None, **env):
        """Run a script that has to succeed at every line."""
        run = self.run(f"set -e\n{line}", cwd, **env)
        assert run.code == 0, run
        return run

    def probe(self, line, cwd=None, **env):
        """Run a command to look at something, leaving `last` and the variables as they are."""
        return self.start(line, cwd, **env).wait()

    def _remember(self, record):
        for variable, keys in (("JOB", "job_id id"), ("WORKTREE", "worktree path"), ("JOB_DIR", "job_dir")):
            for key in keys.split():
                if isinstance(record.get(key), str):
                    self.env[variable] = record[key]
        if "JOB_DIR" in self.env:
            self.env["PATCH"] = f"{self.env['JOB_DIR']}/change.patch"

    def processes(self):
        return processes.started_in(self.root)

    # Jobs

    def task(self, content, variable="TASK"):
        """Write a task, given as text or as data, outside the checkout."""
        text = content if isinstance(content, str) else json.dumps(content)
        path = self.write(self.root / "tasks" / variable.lower(), text)
        self.env[variable] = str(path)
        return path

    def job(self, command, owned=("**",), tool="wb-run", flags="", **keys):
        """Give a shell command to `wb-run`, or to another tool."""
        path = self.task({"goal": "The work is done", "command": command, "owned_paths": list(owned), **keys})
        return self.run(f"{tool} --task {shlex.quote(str(path))} {flags}")
