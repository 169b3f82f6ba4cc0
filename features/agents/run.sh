#!/bin/sh
# Install the pinned agent CLIs and run their specs with no network. Arguments go to pytest: `run.sh -k codex`.
set -eu
cd "$(dirname "$0")/../.."
features/agents/install.sh
# The agents' sandboxes treat /tmp apart: Codex may write all of it, and DSH's commands see none of it.
TMPDIR=/var/tmp WB_SPEC_AGENTS=1 exec features/agents/offline.sh .venv/bin/pytest features/agents -n 2 "$@"
