"""Stand in for a DSH sub-agent as the `custom` executor of an ordinary job.

The sub-agent runs inside DSH. This process tells the plugin where to start it and what to ask, then prints the events
that come back. It lives as long as the connection, so the job's lease and claim end if DSH dies; the plugin closes the
connection only once the sub-agent has stopped.
"""

import contextlib
import json
import os
import signal
import socket
import sys


def relay(address: str) -> str | None:
    """Return what went wrong with the connection, if anything did."""
    request = {"cwd": os.getcwd(), "prompt": sys.stdin.buffer.read().decode(errors="replace")}
    event = {}
    with socket.socket(socket.AF_UNIX) as connection:

        def ask_to_stop(*_: object) -> None:
            with contextlib.suppress(OSError):
                connection.shutdown(socket.SHUT_WR)

        try:
            connection.connect(address)
        except OSError:
            return "the DSH session of this sub-agent is gone: call subagent_worktree again"
        signal.signal(signal.SIGTERM, ask_to_stop)
        with contextlib.suppress(OSError, ValueError):
            connection.sendall(json.dumps(request).encode() + b"\n")
            for line in connection.makefile("rb"):
                event = json.loads(line)
                print(json.dumps(event), flush=True)
    return None if event.get("type") == "result" else "DSH exited while the sub-agent was working"


if __name__ == "__main__":
    sys.exit(relay(sys.argv[1]))
