"""Which files are tool caches, dependency folders and secrets."""

from __future__ import annotations

import fnmatch
import os
import re
from collections.abc import Iterable
from contextlib import suppress

from wb.scope import Scope

CACHES = frozenset(
    "__pycache__ .pytest_cache .mypy_cache .ruff_cache .hypothesis .eslintcache .coverage .nyc_output "
    ".ipynb_checkpoints .DS_Store Thumbs.db".split()
)
DEPENDENCIES = frozenset("node_modules bower_components .venv venv .tox .nox .gradle".split())

_SECRET = (
    r"\.env(\..*|rc)?|.*\.(env|pem|key|p8|p12|pfx|ppk|jks|keystore|crt|cer|kdbx|tfstate(\.backup)?)|id_(rsa|dsa|ecdsa|ed25519)[\w-]*"
    r"|[._]netrc|\.(npmrc|pypirc|pgpass|htpasswd|git-credentials)|\.?credentials(\.(json|ya?ml|toml|ini|csv))?"
    r"|\.?secrets\.(json|ya?ml|toml)|(service[-_]?account|client_secret).*\.json|\.dockercfg|(.*\.)?kubeconfig"
    r"|.*[-_.]credentials\.json"
)
_SECRET_PLACES = ("/.kube/config", "/.docker/config.json", "/.config/gh/hosts.yml")  # too plain a name to tell alone
# A PEM file, as OpenSSL exports it too, or a cloud's JSON key. Source code that quotes a key starts otherwise.
_KEY_FILE = rb'\s*(?=-----BEGIN|Bag Attributes|\{\s*"type").*?-----BEGIN [A-Z ]*PRIVATE KEY'
_EXAMPLES = (".example", ".sample", ".template", ".dist")


def has_secret_name(path: str) -> bool:
    name = path.rpartition("/")[2].lower()
    if f"/{path}".endswith(_SECRET_PLACES):
        return True
    return not name.endswith(_EXAMPLES) and re.fullmatch(_SECRET, name, re.DOTALL) is not None


def is_secret(root: str, path: str) -> bool:
    """Whether a file is named like a secret, or is a private key."""
    if has_secret_name(path):
        return True
    file = os.path.join(root, path)
    if os.path.isfile(file):
        with suppress(OSError), open(file, "rb") as stream:
            return re.match(_KEY_FILE, stream.read(1 << 14), re.DOTALL) is not None
    return False


class Patterns:
    """Patterns from the config. One without a slash matches a file or folder of that name at any depth."""

    def __init__(self, patterns: Iterable[str], names: frozenset[str] = frozenset()) -> None:
        trimmed = [pattern.replace("\\", "/").rstrip("/") for pattern in patterns]
        self._names = names
        self._globs = [pattern for pattern in trimmed if "/" not in pattern]
        self._paths = Scope([os.path.normpath(pattern).lstrip("/") for pattern in trimmed if "/" in pattern])

    def match(self, path: str) -> bool:
        parts = path.rstrip("/").split("/")
        return (
            not self._names.isdisjoint(parts)
            or any(fnmatch.fnmatchcase(part, glob) for glob in self._globs for part in parts)
            or self._paths.covers(path)
        )


class Rules:
    """What is not work in one repository, from the config keys `ignore` and `keep`."""

    def __init__(self, ignore: Iterable[str] = (), keep: Iterable[str] = ()) -> None:
        self.is_cache = Patterns(ignore, CACHES).match
        self.is_declared_cache = Patterns(ignore).match
        self.is_kept = Patterns(keep).match
        self.is_dependency = Patterns(keep, DEPENDENCIES).match
