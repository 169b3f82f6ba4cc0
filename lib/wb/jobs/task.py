"""Reading a task file: every task checked, and the batch put in the order in which it can run."""

from __future__ import annotations

import heapq
import os
import sys
from typing import Any, NamedTuple

from wb import documents, schema, scope
from wb.documents import Place
from wb.errors import WbError

Task = dict[str, Any]


class Workplace(NamedTuple):
    """Where tasks are given: a checkout or a plain folder, and the folder inside it that paths are relative to."""

    root: str
    subdir: str

    @property
    def cwd(self) -> str:
        return os.path.normpath(os.path.join(self.root, self.subdir))


class TaskFile:
    def __init__(self, file: str) -> None:
        self._name = "the task on stdin" if file == "-" else file
        try:
            if file == "-" and sys.stdin.isatty():
                raise WbError("USAGE", "--task - reads stdin, which is a terminal", "pipe a task in, or name a file")
            with open(sys.stdin.fileno() if file == "-" else file, "rb", closefd=file != "-") as stream:
                self._text = documents.read_text(stream)
            found = documents.parse(self._text)
        except OSError as error:
            raise WbError(
                "INVALID_TASK", f"cannot read {file}: {error.strerror}", "give --task a JSON or YAML file"
            ) from error
        except documents.Malformed as error:
            raise WbError("INVALID_TASK", f"{self._name}: {error}", "mend the file and dispatch again") from error
        self._places: list[Place] = []
        self.tasks: list[Task] = []
        for number, document in enumerate(found):
            listed = enumerate(document) if isinstance(document, list) else [(None, document)]
            for position, task in listed:
                if task is not None:
                    self._places.append((number,) if position is None else (number, position))
                    self.tasks.append(task)
        if not 0 < len(self.tasks) <= documents.MAX_ITEMS:
            cause = f"has more than the limit of {documents.MAX_ITEMS:,} tasks" if self.tasks else "is empty"
            raise WbError("INVALID_TASK", f"{self._name} {cause}", 'a task needs at least a goal: {"goal": "…"}')

    def invalid(self, number: int, place: Place, cause: str) -> WbError:
        task = self.tasks[number]
        name = task.get("name") if isinstance(task, dict) else None
        which = f"task {number + 1}{f' ({name})' if isinstance(name, str) else ''}: " * (len(self.tasks) > 1)
        line = documents.line_of(self._text, (*self._places[number], *place))
        message = f"{self._name}: {f'line {line}: ' * bool(line)}{which}{cause}"
        return WbError("INVALID_TASK", message, "mend the task; schemas/task.schema.json describes each key")

    def checked(self, where: Workplace) -> list[Task]:
        """The tasks with their paths normalised, each after those that it names and otherwise in file order."""
        for number, task in enumerate(self.tasks):
            self.tasks[number] = task = schema.tidy(task, schema.load("task"))
            if problem := schema.problem(task, "task"):
                raise self.invalid(number, *problem)
            if "command" in task and task.get("executor", "shell") != "shell":
                raise self.invalid(
                    number, ("command",), f"command: it needs the shell executor, not {task['executor']}"
                )
            task["owned_paths"] = self._owned(number, where)
            task["inputs"] = [
                os.path.normpath(os.path.join(where.cwd, p.replace("\\", "/"))) for p in task.get("inputs", [])
            ]
            task["acceptance"] = task.get("acceptance", [])
            missing = [path for path in task["inputs"] if not os.path.exists(path)]
            if missing and not task.get("after"):  # an earlier task may write it
                raise self.invalid(number, ("inputs",), f"inputs: {missing[0]} does not exist")
        return [self.tasks[number] for number in self._order()]

    def _owned(self, number: int, where: Workplace) -> list[str]:
        patterns: dict[str, None] = {}
        for entry in self.tasks[number].get("owned_paths", []):
            try:
                patterns[scope.normalise(entry, *where)] = None
            except ValueError as error:
                raise self.invalid(number, ("owned_paths",), f"owned_paths: {entry[:200]!r}: {error}") from error
        return list(patterns)

    def _order(self) -> list[int]:
        numbers: dict[str, int] = {}
        for number, task in enumerate(self.tasks):
            if "name" in task and numbers.setdefault(task["name"], number) != number:
                raise self.invalid(number, ("name",), f"name: another task is called {task['name']!r}")
        unmet = [len(set(task.get("after", ()))) for task in self.tasks]
        followers: list[list[int]] = [[] for _ in self.tasks]
        for number, task in enumerate(self.tasks):
            for name in set(task.get("after", ())):
                if name not in numbers:
                    raise self.invalid(number, ("after",), f"after: no task is called {name!r}")
                followers[numbers[name]].append(number)
        ready, order = [number for number, count in enumerate(unmet) if not count], []
        while ready:
            order.append(heapq.heappop(ready))
            for follower in followers[order[-1]]:
                unmet[follower] -= 1
                if not unmet[follower]:
                    heapq.heappush(ready, follower)
        if stuck := [number for number, count in enumerate(unmet) if count]:
            names = ", ".join(self.tasks[number].get("name", f"task {number + 1}") for number in stuck[:10])
            raise self.invalid(stuck[0], ("after",), f"after: a cycle holds up {names}")
        return order
