"""Configuration: the user's file, the repository's file, and trust in the repository's commands."""

from __future__ import annotations

import os
from typing import Any

from wb import documents, files, schema, state
from wb.errors import WbError

REPOSITORY_FILE = ".wb-exec.yaml"
_USER_ONLY = ("executors", "sandbox", "allow_sensitive")
_COMMANDS = ("setup", "validate")
_DEFAULTS: dict[str, Any] = {
    "executor": "workbuddy",
    "from": "auto",
    "lifetime": "managed",
    "timeout": 1800,
    "max_parallel": 8,
    "spares": 4,
    "sandbox": "auto",
    "executors": {},
    **{key: [] for key in ("setup", "validate", "keep", "ignore", "allow_sensitive")},
}


class Config:
    """The settings for one source checkout."""

    def __init__(self, root: str | None) -> None:
        self._file = os.path.join(root, REPOSITORY_FILE) if root else ""
        self._repository = _read(self._file) if root else {}
        for key in _USER_ONLY:
            if key in self._repository:
                message = f"{self._file}: {key!r} is allowed only in your own config"
                raise WbError("INVALID_CONFIG", message, f"move it to {state.path('config.yaml')}")
        self._values = {**_DEFAULTS, **_read(state.path("config.yaml")), **self._repository}
        if os.environ.get("WB_EXECUTOR"):
            self._values["executor"] = os.environ["WB_EXECUTOR"]

    def __getitem__(self, key: str) -> Any:
        return self._values[key]

    def commands(self, key: str) -> list[str]:
        """The `setup` or `validate` commands. Those from the repository's file must have been trusted."""
        if self._repository.get(key) and self._trusted() != self._repository_commands():
            message = f"{self._file} has {key} commands that you have not approved: {self._repository[key]}"
            raise WbError("UNTRUSTED", message, "read them, then run: wb-worktree trust")
        return list(self._values[key])

    def trust(self) -> list[str]:
        """Approve the present text of the repository's commands."""
        commands = self._repository_commands()
        self._trusted()  # refuses a record from a newer wb
        state.folder("trust")
        state.write(self._trust_file(), {"file": self._file, "commands": commands})
        return [command for key in _COMMANDS for command in commands[key]]

    def _repository_commands(self) -> dict[str, list[str]]:
        return {key: self._repository.get(key, []) for key in _COMMANDS}

    def _trust_file(self) -> str:
        return state.path("trust", files.digest(self._file) + ".json")

    def _trusted(self) -> object:
        return (state.read_if_whole(self._trust_file(), "commands") or {}).get("commands")


def _read(file: str) -> dict[str, Any]:
    def invalid(cause: str) -> WbError:
        return WbError("INVALID_CONFIG", f"{file}: {cause}", "mend the file; schemas/config.schema.json lists the keys")

    try:
        with open(file, "rb") as stream:
            text = documents.read_text(stream)
        found = [document for document in documents.parse(text) if document is not None]
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise invalid(str(error.strerror)) from error
    except documents.Malformed as error:
        raise invalid(str(error)) from error
    if len(found) > 1:
        raise invalid("it holds more than one document")
    values: dict[str, Any] = schema.tidy(found[0] if found else {}, schema.load("config"))
    if problem := schema.problem(values, "config"):
        raise invalid(f"line {documents.line_of(text, (0, *problem.place)) or 1}: {problem.text}")
    return values
