"""A real DSH in a test's world, and a model that waits for the scenario to say what it does next."""

import http.cookiejar
import json
import queue
import re
import shlex
import subprocess
import urllib.error
import urllib.request
from pathlib import Path

from harness import records
from harness.processes import PATIENCE, eventually

HERE = Path(__file__).parent
SUB_AGENT_MARK = "delegated subagent"  # in the system prompt that DSH gives every sub-agent


class Answer:
    """What a tool or a slash command gave back, in the shape that the shared `Then` steps read."""

    stderr = ""

    def __init__(self, text, code=0):
        self.stdout = text
        self.records = records.parse(text.removeprefix("Error: "))
        stated = re.search(r"\[exit code: (\d+)\]", text)
        self.code = int(stated[1]) if stated else code or int(text.startswith("Error: "))

    def wait(self):
        return self

    @property
    def record(self):
        (only,) = self.records or [None]
        assert only, self
        return only

    def __repr__(self):
        return self.stdout[-6000:]


class Speaker:
    """One conversation. Each request waits here until the scenario answers it."""

    def __init__(self):
        self._requests, self._pending = queue.Queue(), None

    def __call__(self, request):
        replies = queue.Queue()
        self._requests.put((request, replies))
        return replies.get()

    def request(self):
        self._pending = self._pending or self._requests.get(timeout=PATIENCE)
        return self._pending[0]

    def reply(self, reply):
        self.request()
        self._pending[1].put(reply)
        self._pending = None

    def result(self):
        """The result of the last tool call, in either of the protocols that DSH speaks."""
        found = None
        for message in self.request().body["messages"]:
            blocks = message["content"] if isinstance(message.get("content"), list) else []
            for block in [message, *blocks]:
                if block.get("role") == "tool" or block.get("type") == "tool_result":
                    found = block["content"]
        return Answer(found if isinstance(found, str) else "".join(part["text"] for part in found))

    def tools(self):
        return [tool.get("function", tool)["name"] for tool in self.request().body["tools"]]


class Host:
    def __init__(self, world, server, program, pnpm):
        self.world, self.model, self.sub_agent = world, Speaker(), Speaker()
        self.process = self.url = self.session = None
        self.log, self.questions = world.root / "dsh.log", world.root / "questions"
        self._browser = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor(http.cookiejar.CookieJar())
        )
        server.play([lambda request: (self.sub_agent if SUB_AGENT_MARK in request.text else self.model)(request)])
        world.script("dsh", f'exec {shlex.quote(str(program))} "$@"')
        world.script("pnpm", f'exec {shlex.quote(str(pnpm))} "$@"')
        world.need("node")
        world.env.update(
            DSH_HOME=str(world.home / ".dsh"),
            DSH_TELEMETRY_DISABLED="1",
            DEEPSEEK_API_KEY="dummy",
            DEEPSEEK_BASE_URL=server.url,
            SPEC_QUESTIONS=str(self.questions),
        )
        rows = [{"id": "session-title-llm", "disabled": True}]
        rows.append({"insert": [{"id": "spec-user", "name": str(HERE / "user.js")}]})
        world.write("$DSH_HOME/cordis.patch.yml", json.dumps(rows))

    def start(self, *argv, **env):
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                ["dsh", *argv],
                cwd=self.world.repo,
                env=self.world.env | env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    def start_headless(self):
        self.start("--profile", "headless", "--", "Do as the scenario says.")
        self.model.request()

    def start_web(self):
        shim = f"--require {json.dumps(str(HERE / 'wheel_shim.cjs'))}"
        self.start("--profile", "web", "--no-open", "--port", "0", NODE_OPTIONS=shim)

        def address():
            assert self.process.poll() is None, self.log.read_text()
            return re.search(r"(http://127\.0\.0\.1:\d+)/\?token=\S+(?=\s)", self.log.read_text())

        self.login_url, self.url = eventually(address, "DSH's address").group(0, 1)
        self._browser.open(self.login_url).close()

    def send(self, path, body=None, *, cookie=True, **headers):
        """The status and text of a request to the web host."""
        opener = self._browser if cookie else urllib.request.build_opener(urllib.request.ProxyHandler({}))
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self.url + path, data, {"Content-Type": "application/json", **headers})
        try:
            with opener.open(request, timeout=PATIENCE) as response:
                return response.status, response.read().decode()
        except urllib.error.HTTPError as refusal:
            return refusal.code, refusal.read().decode()

    def call(self, method, **args):
        body = {"type": "client-request", "rpcId": "1", "method": method, "payload": {"args": args}}
        _, text = self.send(f"/api/{method}", body)
        assert '"value"' in text, text
        return json.loads(text)["result"]["value"]

    def slash(self, line):
        self.session = self.session or self.call("session/create", request={"cwd": str(self.world.repo)})["sessionId"]
        result = self.call("commands/execute", agentId=self.session, line=line, submittedAttachments=[])["result"]
        return Answer(result["text"], int(result["kind"] == "error"))

    def stop(self):
        if self.process:
            self.process.kill()
            self.process.wait()
            print(self.log.read_text())
