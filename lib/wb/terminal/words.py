"""Values as people read them, and foreign text made harmless."""

from __future__ import annotations

import re
import unicodedata
from typing import Any

Record = dict[str, Any]

_NAMED = {"\n": r"\n", "\r": r"\r", "\t": r"\t"}
_COLOURS = re.compile(r"\x1b\[[0-9;]*[mK]")


def harmless(text: str) -> str:
    """One line in which whatever a terminal would act on, hide or reorder is spelled out as an escape."""
    return text if text.isprintable() else "".join(map(_visible, text))


def _visible(char: str) -> str:
    code = ord(char)
    if char.isprintable() or unicodedata.category(char) == "Zs":
        return char
    if code < 0x80 or 0xDC80 <= code <= 0xDCFF:  # the latter stand for bytes that are not UTF-8
        return _NAMED.get(char) or f"\\x{code & 0xFF:02x}"
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"


def output_lines(text: str) -> list[str]:
    """What a program printed, less its own colours."""
    return [line.rstrip().expandtabs() for line in _COLOURS.sub("", text).strip("\n").split("\n")]


def short(id: object) -> str:
    return str(id)[:8]


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def duration(seconds: float) -> str:
    minutes, whole = divmod(int(seconds), 60)
    if minutes >= 60:
        return f"{minutes // 60}h{minutes % 60:02}m"
    if minutes:
        return f"{minutes}m{whole:02}s"
    return f"{seconds:.1f}s" if seconds < 9.95 else f"{whole}s"


def amount(number: float) -> str:
    """950, 12.3k, 4.0M."""
    for size, suffix in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if number >= size * 0.9995:
            return f"{number / size:.1f}{suffix}"
    return str(int(number))


def tokens(usage: Record | None) -> str:
    total = usage["input_tokens"] + usage["output_tokens"] if usage else 0
    return amount(total) if total else ""


def joined(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)
