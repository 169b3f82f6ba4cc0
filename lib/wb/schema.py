"""Checking values against schemas/.

fastjsonschema accepts a valid value in a fraction of the time that jsonschema takes to import. jsonschema is loaded
only to explain a refusal.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from wb import state
from wb.documents import Place

_KINDS = {"string": "text", "array": "a list", "object": "keys and values", "integer": "a whole number"}


class Problem(NamedTuple):
    place: Place
    text: str


@cache
def load(name: str) -> dict[str, Any]:
    schema: dict[str, Any] = json.loads(state.read_text(state.resource("schemas", f"{name}.schema.json")))
    return schema


@cache
def _accepts(name: str) -> Callable[[Any], bool]:
    import fastjsonschema

    validate = fastjsonschema.compile(load(name), use_default=False, detailed_exceptions=False)

    def accepts(value: Any) -> bool:
        try:
            validate(value)
        except fastjsonschema.JsonSchemaException:
            return False
        return True

    return accepts


def tidy(value: Any, schema: dict[str, Any]) -> Any:
    """Read a value as its writer meant it: an empty key is absent, one string is a list, digits are a number."""
    kind = schema.get("type")
    if kind == "object" and isinstance(value, dict):
        known, other = schema.get("properties", {}), schema.get("additionalProperties") or {}
        return {k: tidy(v, known.get(k, other)) for k, v in value.items() if v is not None or not (k in known or other)}
    if kind == "array" and isinstance(value, (str, list)):
        return [item for item in ([value] if isinstance(value, str) else value) if item is not None]
    if kind in ("integer", "number") and isinstance(value, str) and re.fullmatch(r"-?\d{1,15}(\.\d+)?", value):
        return float(value) if "." in value else int(value)
    return value


def problem(value: Any, name: str) -> Problem | None:
    """What is wrong with the value, if anything."""
    if _accepts(name)(value):
        return None
    import jsonschema

    errors = jsonschema.Draft202012Validator(load(name)).iter_errors(value)
    error: Any = min(errors, key=lambda found: found.validator != "additionalProperties", default=None)
    if error is None:
        return None
    place = tuple(error.absolute_path)
    if error.validator == "additionalProperties":
        return _unknown_key(place, error.instance, error.schema)
    key = ".".join(map(str, place))
    if error.validator == "type":
        text = f"expected {_KINDS.get(str(error.validator_value), error.validator_value)}, not {error.instance!r:.80}"
        text += "; put quotes around text that holds ': '" if isinstance(error.instance, dict) and place else ""
    else:
        text = "must not be blank" if error.validator == "pattern" else error.message[-300:]
    return Problem(place, f"{key}: {text}" if key else text)


def _unknown_key(place: Place, mapping: dict[str, Any], schema: dict[str, Any]) -> Problem:
    import difflib

    known = list(schema["properties"])
    free = schema.get("patternProperties", ())
    key = next(key for key in mapping if key not in known and not any(re.search(rule, key) for rule in free))
    nearest = difflib.get_close_matches(key[:80].lower(), known, n=1, cutoff=0)[0]
    return Problem((*place, key), f"unknown key {key[:80]!r}; the nearest known key is {nearest!r}")
