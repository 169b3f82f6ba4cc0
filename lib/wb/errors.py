"""Expected failures, and the exit code of each."""

from __future__ import annotations

FAILED, BAD_INPUT, RECURSION, LOCKED, NEEDS_PERSON, REFUSED, RUNNING = range(1, 8)

_EXIT_CODES = {
    BAD_INPUT: "USAGE INVALID_TASK INVALID_CONFIG NOT_FOUND",
    RECURSION: "RECURSION_BLOCKED",
    LOCKED: "PATHS_LOCKED",
    NEEDS_PERSON: "VALIDATION_FAILED NO_WINNER",
    REFUSED: "NEEDS_HUMAN TARGET_DIRTY CONFLICT WRONG_REPOSITORY STALE BUSY CONFIRM_REQUIRED UNTRUSTED "
    "UNCOMMITTED NO_BRANCH OUTSIDE_CONE OUT_OF_ORDER REJECTED",
}


def exit_code(code: str) -> int:
    """The exit code that goes with an error code; the environment's failures are all 1."""
    return next((status for status, codes in _EXIT_CODES.items() if code in codes.split()), FAILED)


class WbError(Exception):
    """A failure with a cause to name and a next step to offer."""

    def __init__(self, code: str, message: str, hint: str, **details: object) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.hint = hint
        self.details = details

    def record(self) -> dict[str, object]:
        return {"ok": False, "error": self.code, "message": self.message, "hint": self.hint, **self.details}
