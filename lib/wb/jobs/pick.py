"""Choosing among rival attempts."""

from __future__ import annotations

from typing import Any

from wb.errors import WbError

Result = dict[str, Any]


def _rank(result: Result) -> tuple[bool, int]:
    return not result["result"]["verified"], result["result"]["artifacts"]["patch_bytes"]


def best(results: list[Result], first: bool = False) -> Result:
    """The best result that is ok, with `picked` saying why. Among equals the earliest wins."""
    sound = [result for result in results if result["ok"]]
    if not sound:
        reasons = {
            r["job_id"]: r["result"]["needs_human"]["reasons"] if "result" in r else [r["status"]] for r in results
        }
        message = "no attempt is ok: " + "; ".join(f"{id} ({', '.join(why)})" for id, why in reasons.items())
        raise WbError("NO_WINNER", message, f"wb-worktree review {results[0]['job_id']}", attempts=reasons)
    winner = min(sound, key=_rank)
    unverified, size = _rank(winner)
    peers = [result for result in sound if _rank(result)[0] == unverified]
    kind = "ok" if unverified else "verified"
    if first:
        why = "the first verified attempt"
    elif len(peers) == 1:
        why = f"the only {kind} attempt of {len(results)}"
    else:
        why = f"the smallest patch ({size} bytes) of the {len(peers)} {kind} attempts"
    return {**winner, "picked": {"why": why, "losers": [id for id in winner["rivals"] if id != winner["job_id"]]}}
