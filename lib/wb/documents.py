"""Reading the JSON and YAML that people write, within limits."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Any

MAX_BYTES = 8 << 20
MAX_DEPTH = 32
MAX_ITEMS = 10_000

Place = tuple[str | int, ...]  # a document's number, then the keys and positions that lead to a value

_TOO_BIG = f"larger than the limit of {MAX_BYTES >> 20} MiB"
_TOO_DEEP = f"nested deeper than the limit of {MAX_DEPTH} levels"
_TOO_LONG = f"a list is longer than the limit of {MAX_ITEMS:,} entries"
_QUOTE = "put quotes around a value that starts with *, ! or &, or that holds ': '"


class Malformed(Exception):
    """The text cannot be used; the message says where and why."""


def read_text(stream: IO[bytes]) -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a byte order mark."""
    data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise Malformed(_TOO_BIG)
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Malformed(f"line {line}: the text is not valid {error.encoding}; save it as UTF-8") from error


def parse(text: str) -> list[Any]:
    """Every document in the text. YAML values are all text, so `1.10` and `no` stay as they were typed."""
    documents = list(_json_documents(text)) if re.match(r'[\s\[]*\{\s*["}]', text) else _Yaml(text).documents()
    for document in documents:
        _check(document, 1)
    return documents


def line_of(text: str, place: Place) -> int | None:
    """The line of the nearest key at or above a place."""
    reader = _Yaml(text)
    with suppress(Malformed):
        reader.documents()
    return next((reader.lines[place[:n]] for n in range(len(place), 0, -1) if place[:n] in reader.lines), None)


def _check(value: Any, depth: int, key: str = "text") -> None:
    if isinstance(value, str):
        if "\0" in value or (not value.isascii() and re.search("[\ud800-\udc7f\udd00-\udfff]", value)):
            raise Malformed(f"{key[:40]}: {value[:40]!a} holds a NUL or half of a surrogate pair")
    elif isinstance(value, (list, dict)):
        if depth > MAX_DEPTH:
            raise Malformed(_TOO_DEEP)
        if len(value) > MAX_ITEMS:
            raise Malformed(_TOO_LONG)
        for name, item in value.items() if isinstance(value, dict) else ((key, item) for item in value):
            _check(item, depth + 1, name)


def _json_documents(text: str) -> Iterator[Any]:
    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        mapping = dict(pairs)
        if len(mapping) < len(pairs):
            seen: set[str] = set()
            for key, _ in pairs:
                if key in seen:
                    second = list(re.finditer(re.escape(json.dumps(key)) + r"\s*:", text[position:]))[1:2]
                    line = text.count("\n", 0, position + (second[0].start() if second else 0)) + 1
                    raise Malformed(f"near line {line}: duplicate key {key!r}")
                seen.add(key)
        return mapping

    decoder = json.JSONDecoder(object_pairs_hook=unique, parse_constant=str)
    position, count, more = 0, 0, re.compile(r"\S")
    while found := more.search(text, position):
        position, count = found.start(), count + 1
        if count > MAX_ITEMS:
            raise Malformed(_TOO_LONG)
        try:
            document, position = decoder.raw_decode(text, position)
        except json.JSONDecodeError as error:
            raise Malformed(f"line {error.lineno}, column {error.colno}: not valid JSON: {error.msg}") from error
        except RecursionError as error:
            raise Malformed(_TOO_DEEP) from error
        except ValueError as error:
            raise Malformed("a number has too many digits") from error
        yield document


class _Yaml:
    """Builds values from parser events, so that a limit stops the reading at once and an alias costs its full size."""

    def __init__(self, text: str) -> None:
        import yaml

        self._yaml = yaml
        self._events: Iterator[Any] = yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        self._anchors: dict[str, tuple[Any, int]] = {}
        self._size = 0
        self.lines: dict[Place, int] = {}

    def documents(self) -> list[Any]:
        documents: list[Any] = []
        try:
            for event in self._events:
                if isinstance(event, self._yaml.DocumentStartEvent):
                    documents.append(self._value(next(self._events), (len(documents),)))
                    self._require(len(documents) <= MAX_ITEMS, event, _TOO_LONG)
        except self._yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            if "nesting depth" in str(error.problem):  # the scanner reads ahead, and can meet its own limit first
                raise Malformed(f"line {line}: {_TOO_DEEP}") from error
            raise Malformed(
                f"line {line}: not valid YAML: {error.problem}; indent with spaces, and {_QUOTE}"
            ) from error
        except self._yaml.YAMLError as error:
            raise Malformed(f"not valid YAML: {' '.join(str(error).split())}") from error
        return documents

    def _require(self, condition: bool, event: Any, problem: str) -> None:
        if not condition:
            raise Malformed(f"line {event.start_mark.line + 1}: {problem}")

    def _value(self, event: Any, place: Place) -> Any:
        if isinstance(event, self._yaml.AliasEvent):
            self._require(event.anchor in self._anchors, event, f"unknown alias *{event.anchor}; {_QUOTE}")
            value, size = self._anchors[str(event.anchor)]
            self._size += size
            self._require(self._size <= MAX_BYTES, event, f"with its aliases expanded the file is {_TOO_BIG}")
            return value
        if event.tag and event.tag != "tag:yaml.org,2002:str":
            self._require(False, event, f"{event.tag} reads as a YAML tag; {_QUOTE}")
        before = self._size
        self._size += 8
        if isinstance(event, self._yaml.ScalarEvent):
            self._size += len(event.value)
            value = None if event.implicit[0] and event.value in ("", "~", "null") else event.value
        else:
            self._require(len(place) <= MAX_DEPTH, event, _TOO_DEEP)
            value = self._list(place) if isinstance(event, self._yaml.SequenceStartEvent) else self._mapping(place)
        if event.anchor:
            self._anchors[event.anchor] = (value, self._size - before)
        return value

    def _list(self, place: Place) -> list[Any]:
        items: list[Any] = []
        while not isinstance(event := next(self._events), self._yaml.SequenceEndEvent):
            self._require(len(items) < MAX_ITEMS, event, _TOO_LONG)
            items.append(self._value(event, (*place, len(items))))
        return items

    def _mapping(self, place: Place) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        while not isinstance(event := next(self._events), self._yaml.MappingEndEvent):
            self._require(isinstance(event, self._yaml.ScalarEvent), event, f"a key must be text; {_QUOTE}")
            key = event.value
            self._require(key not in mapping, event, f"duplicate key {key!r}")
            self._require(len(mapping) < MAX_ITEMS, event, _TOO_LONG)
            self.lines.setdefault(place, event.start_mark.line + 1)
            self.lines[(*place, key)] = event.start_mark.line + 1
            value = self._value(next(self._events), (*place, key))
            if key != "<<":
                mapping[key] = value
                continue
            for base in value if isinstance(value, list) else [value]:
                self._require(isinstance(base, dict), event, "<< must name a mapping")
                merged = {**base, **merged}
        return {**merged, **mapping}
