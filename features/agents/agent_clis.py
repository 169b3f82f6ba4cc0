"""Each real CLI: where it is installed, how to point it at the scripted model, and how that model calls its tools."""

from __future__ import annotations

import json
from pathlib import Path

from model_server import Reply, say, use

TOOLS = Path(__file__).resolve().parents[2] / ".tools" / "agents"
KEY = "dummy-key-for-the-scripted-model"


class Agent:
    program: str  # below TOOLS
    toolless = False

    def prepare(self, home: Path, url: str) -> dict[str, str]:
        """Write the CLI's settings into `home`, and give its environment. Its own retries are turned off."""
        raise NotImplementedError

    def shell(self, command: str) -> Reply:
        return use("Bash", command=command)

    def write(self, path: str, text: str) -> Reply:
        """Make a new file with the CLI's own file tool."""
        return use("Write", file_path=path, content=text)

    def report(self, report: dict[str, object]) -> Reply:
        return say(f"All done.\n\n```json\n{json.dumps(report, indent=2)}\n```")

    def script(self, replies: list[Reply]) -> list[Reply]:
        return replies


def _on(names: str) -> dict[str, str]:
    return dict.fromkeys(names.split(), "1")


def _put(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


class CodeBuddy(Agent):
    program = "node_modules/.bin/codebuddy"

    def prepare(self, home, url):
        quiet = "DISABLE_TELEMETRY DISABLE_AUTOUPDATER CODEBUDDY_SKIP_BUILTIN_MARKETPLACE CODEBUDDY_DISABLE_AUTO_MEMORY"
        return {"CODEBUDDY_BASE_URL": f"{url}/v1", "CODEBUDDY_API_KEY": KEY, "CODEBUDDY_MAX_RETRIES": "0", **_on(quiet)}


class Claude(Agent):
    program = "node_modules/.bin/claude"

    def prepare(self, home, url):
        quiet = "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC DISABLE_TELEMETRY DISABLE_AUTOUPDATER"
        return {"ANTHROPIC_BASE_URL": url, "ANTHROPIC_API_KEY": KEY, "CLAUDE_CODE_MAX_RETRIES": "0", **_on(quiet)}

    def report(self, report):
        return use("StructuredOutput", **report)


class Codex(Agent):
    program = "node_modules/.bin/codex"

    def prepare(self, home, url):
        settings = f"""
            model_provider = "scripted"
            check_for_update_on_startup = false
            analytics.enabled = false
            features.plugins = false
            [model_providers.scripted]
            name = "scripted"
            base_url = "{url}/v1"
            env_key = "SCRIPTED_KEY"
            wire_api = "responses"
            request_max_retries = 0
            stream_max_retries = 0
        """
        _put(home / ".codex/config.toml", settings)
        return {"SCRIPTED_KEY": KEY}

    def shell(self, command):
        return use("exec_command", cmd=command, yield_time_ms=30_000)

    def write(self, path, text):
        added = "".join(f"+{line}\n" for line in text.splitlines())
        return self.shell(f"apply_patch <<'END'\n*** Begin Patch\n*** Add File: {path}\n{added}*** End Patch\nEND")

    def report(self, report):
        return say(json.dumps({"blockers": None, "notes": None} | report))  # as a strict schema makes a model answer


class Aider(Agent):
    program = "aider/bin/aider"
    toolless = True

    def prepare(self, home, url):
        # Without this file it fetches a price list.
        prices = {"input_cost_per_token": 1e-6, "output_cost_per_token": 1e-6, "litellm_provider": "openai"}
        names = ("openai/gpt-4o", "openai/o3-mini", "gpt-4o-mini")
        models = {name: prices | {"max_input_tokens": 128_000} for name in names}
        _put(home / ".aider.model.metadata.json", json.dumps(models))
        # No setting turns off its minute of retries, so its pauses are cut short.
        _put(home / "hurry/sitecustomize.py", "import time\ntime.sleep = lambda s, nap=time.sleep: nap(min(s, 0.01))\n")
        return {
            "OPENAI_API_BASE": f"{url}/v1",
            "OPENAI_API_KEY": KEY,
            "AIDER_MODEL": "openai/gpt-4o",
            "LITELLM_LOCAL_MODEL_COST_MAP": "True",
            "PYTHONPATH": str(home / "hurry"),
        }

    def write(self, path, text):
        return say(f"{path}\n```\n<<<<<<< SEARCH\n=======\n{text}>>>>>>> REPLACE\n```")

    def script(self, replies):
        """Aider's model does everything in one reply."""
        if all(isinstance(reply, Reply) and reply.text for reply in replies):
            return [say("\n\n".join(reply.text for reply in replies))]
        return replies


class OpenCode(Agent):
    program = "node_modules/.bin/opencode"

    def prepare(self, home, url):
        options = {"baseURL": f"{url}/v1", "apiKey": KEY}
        models = {"usual": {}, "chosen": {"variants": {"low": {"reasoningEffort": "low"}}}}
        provider = {"npm": "@ai-sdk/openai-compatible", "options": options, "models": models}
        settings = {"model": "scripted/usual", "provider": {"scripted": provider}}
        quiet = "OPENCODE_DISABLE_AUTOUPDATE OPENCODE_DISABLE_MODELS_FETCH OPENCODE_DISABLE_LSP_DOWNLOAD"
        return {"OPENCODE_CONFIG_CONTENT": json.dumps(settings), **_on(quiet)}

    def shell(self, command):
        return use("bash", command=command, description="Run a command")

    def write(self, path, text):
        return use("write", filePath=path, content=text)


class Gemini(Agent):
    program = "node_modules/.bin/gemini"

    def prepare(self, home, url):
        settings = {
            "security": {"auth": {"selectedType": "gemini-api-key"}},
            "privacy": {"usageStatisticsEnabled": False},
            "general": {"enableAutoUpdate": False, "maxAttempts": 1},
            "model": {"name": "gemini-2.5-pro"},
        }
        _put(home / ".gemini/settings.json", json.dumps(settings))
        return {"GOOGLE_GEMINI_BASE_URL": url, "GEMINI_API_KEY": KEY}

    def shell(self, command):
        return use("run_shell_command", command=command)

    def write(self, path, text):
        return use("write_file", file_path=path, content=text)


class Dsh(Agent):
    program = "dsh/bin/dsh"

    def prepare(self, home, url):
        no_retries = [{"id": "llm-retry", "disabled": True}]
        _put(home / ".dsh/cordis.patch.yml", json.dumps(no_retries))
        return {"DEEPSEEK_BASE_URL": url, "DEEPSEEK_API_KEY": KEY, "DSH_TELEMETRY_DISABLED": "1"}

    def shell(self, command):
        return use("bash", command=command, description="Run a command")

    def write(self, path, text):
        return use("write", file_path=path, content=text)


AGENTS = {
    "workbuddy": CodeBuddy(),
    "codex": Codex(),
    "claude": Claude(),
    "aider": Aider(),
    "opencode": OpenCode(),
    "gemini": Gemini(),
    "dsh": Dsh(),
}
