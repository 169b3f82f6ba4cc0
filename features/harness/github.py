"""A stand-in for GitHub's API on loopback, which answers what `gh pr list` and `gh pr create` ask."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

HOST = "github.localhost"  # the one host that gh speaks plain HTTP to
REPOSITORY = {
    "id": "R1",
    "name": "app",
    "owner": {"login": "acme"},
    "viewerPermission": "WRITE",
    "defaultBranchRef": {"name": "main"},
}


class GitHub(HTTPServer):
    """It is gh's proxy for every host, so no request leaves the machine."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.pulls = []
        proxy = f"http://127.0.0.1:{self.server_port}"
        self.env = {"GH_HOST": HOST, "GH_TOKEN": "dummy", "HTTP_PROXY": proxy, "HTTPS_PROXY": proxy}
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def answer(self, query, variables):
        if "createPullRequest" in query:
            url = f"http://{HOST}/acme/app/pull/{len(self.pulls) + 1}"
            self.pulls.append(variables["input"] | {"url": url})
            return {"createPullRequest": {"pullRequest": {"id": "P", "url": url}}}
        if "pullRequests(" in query:
            head = variables.get("headBranch") or variables.get("headRefName")
            nodes = [{"url": pull["url"], "state": "OPEN"} for pull in self.pulls if pull["headRefName"] == head]
            return {"repository": {"pullRequests": {"totalCount": len(nodes), "nodes": nodes}}}
        return {"repo_000": REPOSITORY} if "repo_000" in query else {"repository": REPOSITORY}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.headers["Authorization"] == "token dummy":
            status, reply = 200, {"data": self.server.answer(request["query"], request.get("variables") or {})}
        else:
            status, reply = 401, {"message": "This endpoint requires you to be authenticated."}
        body = json.dumps(reply).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
