"""Whatever an executor prints, its reader gives text that is safe to show and an account that can be saved."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from wb import executors

seeded = settings(max_examples=60, derandomize=True, database=None, deadline=None, suppress_health_check=[*HealthCheck])

REPORT = {"summary": "Done {really}", "changed_files": ["a"], "tests": [{"cmd": "make", "status": "pass"}]}
ANSWER = f"I changed {{a}}:\n```json\n{json.dumps(REPORT | {'notes': None}, indent=2)}\n```\nThat is all."
TOKENS = {"input_tokens": 100, "output_tokens": 20}
CAMEL = {"inputTokens": 100, "outputTokens": 20}
TOOL = {"command": "make"}
STREAM_JSON = [
    {"type": "system", "subtype": "api_retry", "error_status": 429, "session_id": "s1"},
    {"type": "assistant", "message": {"id": "m", "content": [{"name": "Bash", "input": TOOL}], "usage": TOKENS}},
    {"type": "result", "subtype": "success", "result": ANSWER, "usage": TOKENS, "modelUsage": {"m": CAMEL}},
]
# One good turn of each CLI, cut down to the fields that matter. The fuzzing starts from these.
TURNS = {
    "workbuddy": STREAM_JSON,
    "claude": STREAM_JSON,
    "custom": STREAM_JSON,
    "codex": [
        {"type": "thread.started", "thread_id": "s1"},
        {"type": "item.started", "item": {"type": "command_execution", **TOOL}},
        {"type": "item.completed", "item": {"type": "file_change", "changes": [{"path": "a"}]}},
        {"type": "item.completed", "item": {"type": "agent_message", "text": ANSWER}},
        {"type": "turn.completed", "usage": TOKENS},
    ],
    "opencode": [
        {"type": "tool_use", "sessionID": "s1", "part": {"tool": "bash", "state": {"input": TOOL}}},
        {"type": "text", "part": {"text": ANSWER}},
        {"type": "step_finish", "part": {"reason": "stop", "tokens": {"input": 100, "output": 20}, "cost": 0.5}},
    ],
    "gemini": [
        {"type": "init", "session_id": "s1"},
        {"type": "tool_use", "tool_name": "run_shell_command", "parameters": TOOL},
        {"type": "message", "role": "assistant", "content": ANSWER[:40]},
        {"type": "message", "role": "assistant", "content": ANSWER[40:]},
        {"type": "result", "status": "success", "stats": TOKENS},
    ],
    "dsh": [
        {"type": "session", "sessionId": "s1"},
        {"type": "tool_call", "tool": "bash", "input": TOOL},
        {"type": "status", "phase": "step_end", "usage": CAMEL},
        {"type": "final", "text": ANSWER},
        {"type": "status", "phase": "turn_end", "reason": {"kind": "completed"}},
    ],
    "aider": [*ANSWER.split("\n"), "Tokens: 100 sent, 20 received. Cost: $0.50 message, $0.50 session."],
}
AGENTS = sorted(TURNS.keys() - {"custom"})
MORE_EVENTS = [
    {"type": "result", "is_error": True, "errors": ["401"], "api_error_status": 401, "error": {"message": "no"}},
    {"type": "result", "structured_output": REPORT, "usage": {"cost_usd": 1}, "total_cost_usd": 1},
    {"type": "error", "message": "Loop detected", "error": {"name": "E", "data": {"message": "no", "statusCode": 1}}},
    {"type": "turn.failed", "error": {"message": "no"}},
    {"type": "status", "phase": "turn_end", "reason": {"kind": "error", "error": {"code": "AUTH", "status": 401}}},
]
ODD_VALUES = [None, True, -1, 10**400, float("nan"), float("inf"), "", "-x", "\x1b]0;x\a\ud800\0", [], [[]], [1], {}]
ODD_LINES = [
    '{"a":' * 100_000,
    '{"type":"result","usage":{"input_tokens":' + "9" * 5000 + "}}",
    json.dumps({"type": "result", "result": '{"summary":' + "[" * 100_000}),
    "Tokens: " + "9" * 5000 + " sent, 1 received.",
    "litellm.Error: \x1b[2J",
    "[1]",
    "{",
]


def as_line(event):
    return event if isinstance(event, str) else json.dumps(event)


def damaged(value):
    """Every copy of `value` that has one part swapped for something odd."""
    yield from ODD_VALUES
    if isinstance(value, dict):
        yield from (value | {key: part} for key in value for part in damaged(value[key]))
    elif isinstance(value, list):
        yield from ([*value[:at], part, *value[at + 1 :]] for at in range(len(value)) for part in damaged(value[at]))


def read(name, lines, exit_code=0, stderr=""):
    reader = executors.replay(name, {})
    for line in lines:
        activity = reader.feed(as_line(line) + "\n")
        assert activity is None or (activity.isprintable() and 0 < len(activity) <= 2000)
    account = reader.finish(exit_code, stderr)
    json.dumps(account, ensure_ascii=False, allow_nan=False).encode()
    assert account.failure is None or (account.failure and account.failure.isprintable())
    assert account.session is None or account.session[0].isalnum()
    assert all(type(account.usage[key]) is int and account.usage[key] >= 0 for key in TOKENS)
    return account


@pytest.mark.parametrize("name", executors.NAMES)
def test_no_damaged_event_breaks_a_reader(name):
    events = [event for event in (*TURNS.get(name, ()), *MORE_EVENTS) if isinstance(event, dict)]
    for line in (*ODD_LINES, *(json.dumps(copy) for event in events for copy in damaged(event))):
        read(name, [line])


@pytest.mark.parametrize("name", executors.NAMES)
@seeded
@given(data=st.data(), exit_code=st.integers(-15, 255), stderr=st.text())
def test_no_mix_of_lines_breaks_a_reader_or_hides_an_exit_code(name, data, exit_code, stderr):
    known = st.sampled_from([as_line(event) for event in (*TURNS.get(name, ()), *MORE_EVENTS)])
    cut = st.builds(lambda line, at, noise: line[:at] + noise, known, st.integers(0, 200), st.text())
    account = read(name, data.draw(st.lists(known | cut | st.text(), max_size=12)), exit_code, stderr)
    assert account.failure or not exit_code


@pytest.mark.parametrize("name", TURNS)
@seeded
@given(before=st.lists(st.text()), after=st.lists(st.text()))
def test_noise_around_a_turn_does_not_change_its_account(name, before, after):
    account = read(name, [*before, *TURNS[name], *after])
    assert (account.report, account.failure) == (REPORT, None)
    assert TOKENS.items() <= account.usage.items()


@pytest.mark.parametrize("name", AGENTS)
def test_an_agent_that_exits_0_before_its_final_event_has_failed(name):
    for length in range(len(TURNS[name])):
        assert "before its final event" in read(name, TURNS[name][:length]).failure
