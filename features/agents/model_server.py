"""A model that says what a test tells it to, on loopback, in the four protocols that the agents speak.

    with ModelServer([use("Bash", command="make"), say("Done.")]) as model:
        run_agent(base_url=model.url)
        assert "make" in model.requests[-1].text

Each request takes the next step of the script, and the last step repeats. A step may also be a function from the
request to a step. Agents make side requests, such as for a session's title; these offer no tools, get a filler
reply and take no step. For an agent that never offers tools, pass `toolless=True`.
"""

from __future__ import annotations

import json
import sys
import threading
from collections.abc import Callable, Iterable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, NamedTuple

INPUT_TOKENS, OUTPUT_TOKENS = 100, 20  # what every reply claims to have used

Json = dict[str, Any]


class Reply(NamedTuple):
    text: str = ""
    tool: str | None = None
    arguments: Json | None = None
    status: int = 200


class Request(NamedTuple):
    path: str
    body: Json

    @property
    def text(self) -> str:
        """Every string in the request, unescaped: all that the model was told."""
        return "\n".join(_strings(self.body))


Step = Reply | Callable[[Request], Reply]


def say(text: str) -> Reply:
    return Reply(text)


def use(tool: str, /, **arguments: Any) -> Reply:
    return Reply(tool=tool, arguments=arguments)


def refuse(status: int) -> Reply:
    return Reply(status=status)


def _strings(value: Any) -> Iterable[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)


def _openai_chat(reply: Reply, serial: int, body: Json) -> Json | list[Any]:
    message: Json = {"role": "assistant", "content": reply.text or None}
    if reply.tool:
        function = {"name": reply.tool, "arguments": json.dumps(reply.arguments)}
        message["tool_calls"] = [{"index": 0, "id": f"call_{serial}", "type": "function", "function": function}]
    finish = "tool_calls" if reply.tool else "stop"
    used = {"prompt_tokens": INPUT_TOKENS, "completion_tokens": OUTPUT_TOKENS}
    used["total_tokens"] = sum(used.values())

    def envelope(kind: str, choice: Json, **rest: Any) -> Json:
        choices = [{"index": 0, **choice}]
        return dict(id=f"chat_{serial}", object=kind, created=1, model=body.get("model"), choices=choices, **rest)

    if not body.get("stream"):
        return envelope("chat.completion", {"message": message, "finish_reason": finish}, usage=used)
    return [
        envelope("chat.completion.chunk", {"delta": message, "finish_reason": None}),
        envelope("chat.completion.chunk", {"delta": {}, "finish_reason": finish}, usage=used),
        "[DONE]",
    ]


def _openai_responses(reply: Reply, serial: int, body: Json) -> list[Any]:
    item: Json
    if reply.tool:
        item = {"type": "function_call", "call_id": f"call_{serial}", "name": reply.tool}
        item["arguments"] = json.dumps(reply.arguments)
    else:
        item = {"type": "message", "id": f"msg_{serial}", "role": "assistant"}
        item["content"] = [{"type": "output_text", "text": reply.text}]
    used = {"input_tokens": INPUT_TOKENS, "output_tokens": OUTPUT_TOKENS, "total_tokens": INPUT_TOKENS + OUTPUT_TOKENS}
    response = {"id": f"resp_{serial}"}
    return [
        {"type": "response.created", "response": response},
        {"type": "response.output_item.done", "output_index": 0, "item": item},
        {"type": "response.completed", "response": response | {"usage": used}},
    ]


def _anthropic_messages(reply: Reply, serial: int, body: Json) -> Json | list[Any]:
    opening: Json
    if reply.tool:
        opening = {"type": "tool_use", "id": f"toolu_{serial}", "name": reply.tool, "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(reply.arguments)}
        block, stop = opening | {"input": reply.arguments}, "tool_use"
    else:
        opening, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": reply.text}
        block, stop = opening | {"text": reply.text}, "end_turn"
    message = {"type": "message", "id": f"msg_{serial}", "role": "assistant", "model": body.get("model")}
    message["usage"] = {"input_tokens": INPUT_TOKENS, "output_tokens": OUTPUT_TOKENS}
    if not body.get("stream"):
        return message | {"content": [block], "stop_reason": stop}
    return [
        {"type": "message_start", "message": message | {"content": [], "stop_reason": None}},
        {"type": "content_block_start", "index": 0, "content_block": opening},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": stop}, "usage": {"output_tokens": OUTPUT_TOKENS}},
        {"type": "message_stop"},
    ]


def _gemini(reply: Reply, serial: int, body: Json) -> Json:
    part = {"functionCall": {"name": reply.tool, "args": reply.arguments}} if reply.tool else {"text": reply.text}
    used = {"promptTokenCount": INPUT_TOKENS, "candidatesTokenCount": OUTPUT_TOKENS}
    used["totalTokenCount"] = sum(used.values())
    candidate = {"finishReason": "STOP", "content": {"role": "model", "parts": [part]}}
    return {"candidates": [candidate], "usageMetadata": used}


# By the end of the URL's path. Each gives one JSON body, or a list of server-sent events.
_PROTOCOLS: dict[str, Callable[[Reply, int, Json], Json | list[Any]]] = {
    "/chat/completions": _openai_chat,
    "/responses": _openai_responses,
    "/messages": _anthropic_messages,
    ":generateContent": _gemini,
    ":streamGenerateContent": lambda *asked: [_gemini(*asked)],
}
_ERROR_TYPES = {400: "invalid_request_error", 401: "authentication_error", 429: "rate_limit_error"}


def _event(event: Json | str) -> str:
    if isinstance(event, str):
        return f"data: {event}\n\n"
    name = f"event: {event['type']}\n" if "type" in event else ""
    return f"{name}data: {json.dumps(event)}\n\n"


class ModelServer(ThreadingHTTPServer):
    """Serves on a free port of 127.0.0.1 for the length of a `with` block."""

    def __init__(self, script: Iterable[Step] = (), *, toolless: bool = False) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests: list[Request] = []  # those that took a step
        self.side_requests: list[Request] = []
        self._toolless = toolless
        self._lock = threading.Lock()
        self.play(script)

    def __enter__(self) -> ModelServer:
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.shutdown()
        self.server_close()

    def play(self, script: Iterable[Step]) -> None:
        """Put `script` in place of what is left of the present one."""
        with self._lock:
            self._script = list(script) or [refuse(400)]

    def answer(self, request: Request) -> tuple[int, Json | list[Any]]:
        encode = next((encode for ending, encode in _PROTOCOLS.items() if request.path.endswith(ending)), None)
        if encode is None:
            return 404, {"error": {"message": "no such route"}}
        with self._lock:
            # Codex does not always list its tools at the top of a request.
            if self._toolless or request.body.get("tools") or encode is _openai_responses:
                self.requests.append(request)
                step = self._script.pop(0) if len(self._script) > 1 else self._script[0]
            else:
                self.side_requests.append(request)
                step = say("ok")
            serial = len(self.requests) + len(self.side_requests)
        reply = step if isinstance(step, Reply) else step(request)
        if reply.status == 200:
            return 200, encode(reply, serial, request.body)
        error = {"type": _ERROR_TYPES.get(reply.status, "api_error"), "message": f"scripted {reply.status}"}
        return reply.status, {"type": "error", "error": error}

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exc_info()[1], ConnectionError):  # a cancelled agent hangs up
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: ModelServer

    def do_POST(self) -> None:
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status, answer = self.server.answer(Request(self.path.partition("?")[0], json.loads(sent or "{}")))
        streamed = isinstance(answer, list)
        data = ("".join(map(_event, answer)) if streamed else json.dumps(answer)).encode()
        self.send_response(status)
        self.send_header("Content-Type", "text/event-stream" if streamed else "application/json")
        self.send_header("Content-Length", str(len(data)))
        if status != 200:
            self.send_header("Retry-After-Ms", "1")  # for the agents whose retries cannot be turned off
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, format: str, *args: Any) -> None:
        """Keep requests out of the test's output."""
