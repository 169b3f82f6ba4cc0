#!/bin/sh
# Install the pinned agent CLIs into .tools/agents. What is already there at these versions is left alone.
set -eu
NPM_PINS="@tencent-ai/codebuddy-code@2.192.0 @openai/codex@0.177.4 @anthropic-ai/claude-code@2.1.358
    opencode-ai@1.19.5 @google/gemini-cli@0.72.0"
AIDER_PIN=aider-chat==0.86.2
DSH_PIN=deepseek-harness-runtime-bin==0.2.1rc2
UV_PIN=uv==0.14.0

tools=$(cd "$(dirname "$0")/../.." && pwd)/.tools/agents
mkdir -p "$tools"
cd "$tools"

# once NAME PINS INSTALLER: run `INSTALLER NAME PINS` unless it has already succeeded with these pins.
once() {
    [ "$(cat "$1.installed" 2>/dev/null)" != "$2" ] || return 0
    echo "installing $2" >&2
    rm -rf "$1" "$1.installed"
    "$3" "$1" "$2"
    echo "$2" >"$1.installed"
}

from_npm() {
    # These two put their native program in place with an install script.
    echo '{"private": true, "allowScripts": {"@anthropic-ai/claude-code": true, "opencode-ai": true}}' >package.json
    # shellcheck disable=SC2086
    npm install --no-audit --no-fund --no-package-lock --loglevel=error --save-exact $2
}

with_pip() {
    python3 -m venv "$1"
    "$1/bin/pip" install --quiet --disable-pip-version-check "$2"
}

# Aider has a hundred dependencies, which uv installs in seconds, and does not run on Python 3.13.
with_uv() {
    uv/bin/uv venv --quiet --no-project --python '>=3.10,<3.13' "$1"
    uv/bin/uv pip install --quiet --compile-bytecode --python "$1/bin/python" "$2"
}

once node_modules "$NPM_PINS" from_npm
once uv "$UV_PIN" with_pip
once aider "$AIDER_PIN" with_uv
once dsh "$DSH_PIN" with_uv
