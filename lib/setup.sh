#!/bin/sh
# Install wb's Python dependencies into .venv beside this copy of wb. `setup.sh dev` adds the test and lint tools.
set -eu
cd "$(dirname "$0")/.."
python=${PYTHON:-python3}
"$python" -c 'import sys; sys.exit(None if sys.version_info >= (3, 10) else "wb needs Python 3.10 or later: set PYTHON")'
.venv/bin/python -m pip --version >/dev/null 2>&1 || "$python" -m venv --clear .venv
.venv/bin/python -m pip install --quiet --disable-pip-version-check --editable ".${1:+[$1]}"
# The DSH bundle and the Makefile take this file to mean that the installation is complete.
touch .venv/.runtime
