"""The programs that a test can find on PATH: a list of ordinary ones, so never an agent or a version manager's shim."""

import os
import shlex
import shutil
import sys

PROGRAMS = """
    awk base64 basename bash bwrap cat chmod cksum cmp comm cp cut date dd df diff dirname du echo env expr false find
    git git-lfs git-receive-pack git-upload-pack grep gzip head iconv id jq kill ln ls make mkdir mkfifo mktemp mv nice
    nohup od paste perl printenv printf ps pwd readlink realpath rm rmdir sed seq sh sleep sort stat tail tar tee test
    touch tr true uname uniq wc xargs yes
"""

SCRIPTS = {
    # gate [NAME]: say that we are here, then block until the test opens the gate.
    "gate": """
        gate=$GATES/${1:-work}
        mkfifo "$gate" 2>/dev/null
        echo $$ >>"$gate.reached"
        read -r _ <"$gate"
    """,
    # report [JSON]: end a `custom` executor's turn with a valid report, or with this one.
    "report": """
        plain='{"summary":"done","changed_files":[],"tests":[]}'
        printf '{"type":"result","structured_output":%s}\\n' "${1:-$plain}"
    """,
    "python": f'exec {shlex.quote(sys.executable)} "$@"',
    "python3": f'exec {shlex.quote(sys.executable)} "$@"',
}


def find(program):
    """Where the developer's PATH has this program, or None."""
    folders = [folder for folder in os.get_exec_path() if os.path.basename(folder) != "shims"]
    return shutil.which(program, path=os.pathsep.join(folders))


def write_script(path, text):
    path.write_text(text if text.startswith("#!") else f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return path


def build(folder):
    for program in PROGRAMS.split():
        if found := find(program):
            (folder / program).symlink_to(found)
    for name, text in SCRIPTS.items():
        write_script(folder / name, text)
    return folder
