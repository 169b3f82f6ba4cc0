#!/bin/sh
# Install the pinned agent CLIs and run their specs with no network. Arguments go to pytest: `run.sh -k codex`.
set -eu
cd "$(dirname "$0")/../.."
features/agents/install.sh
WB_SPEC_AGENTS=1 exec features/agents/offline.sh .venv/bin/pytest features/agents -n 2 "$@"
