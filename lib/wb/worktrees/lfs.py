"""Git LFS content for an archive: `git lfs prune` does not look at wb's pins."""

from __future__ import annotations

import os
import re
from collections.abc import Collection

from wb import files
from wb.git.run import Git

_LONGEST_POINTER = 1024


def save(git: Git, oids: Collection[str], base: str, folder: str) -> None:
    """Link into `folder` the content of every pointer in these objects, back to and including the base commit."""
    store = os.path.join(git.common_dir, "lfs", "objects")
    if not os.path.isdir(store):
        return
    small = ("rev-list", "--objects", "--no-object-names", f"--filter=blob:limit={_LONGEST_POINTER}", "--stdin")
    since = git.run(*small, stdin="\n".join([*oids, f"^{base}"]).encode())
    contents = git.run("cat-file", "--batch", stdin=since + git.run(*small, stdin=f"{base}^{{tree}}".encode()))
    for oid in set(map(bytes.decode, re.findall(rb"\noid sha256:([0-9a-f]{64})\n", contents))):
        name = os.path.join(oid[:2], oid[2:4], oid)
        if os.path.exists(f"{store}/{name}"):
            files.link(f"{store}/{name}", f"{folder}/{name}")


def bring_back(git: Git, folder: str) -> None:
    for name in files.walk(folder, "") if os.path.isdir(folder) else ():
        if not os.path.exists(target := os.path.join(git.common_dir, "lfs", "objects", name)):
            files.link(f"{folder}/{name}", target)
