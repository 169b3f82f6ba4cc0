#!/bin/sh
# Install wb in each supported way, as a user who is not root, and run a job. Arguments go to pytest. Needs npm.
# All downloads happen here, into a kit that any user can read, so that the scenarios need no network.
set -eu
cd "$(dirname "$0")/../.."
kit=$(mktemp -d /var/tmp/wb-install.XXXXXX)
trap 'rm -rf "$kit"' EXIT
chmod 755 "$kit"
umask 022

# Root's own Python may lie where nobody else can read it.
if [ "$(id -u)" = 0 ]; then python=/usr/bin/python3; else python=.venv/bin/python; fi
"$python" -m venv "$kit/installers"
pip="$kit/installers/bin/pip --quiet --disable-pip-version-check"

mkdir "$kit/source"
git ls-files -z --cached --others --exclude-standard | tar -c --null --ignore-failed-read -T - | tar -x -C "$kit/source"
$pip install pipx uv
$pip wheel --wheel-dir "$kit/wheels" "$kit/source" hatchling editables pip
mv "$kit"/wheels/wb-*.whl "$kit"
(cd "$kit/source" && npm pack --silent --offline --pack-destination "$kit" >/dev/null)

WB_SPEC_KIT=$kit features/agents/offline.sh .venv/bin/pytest -q features/install -n 2 "$@"
