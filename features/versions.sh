#!/bin/sh
# Run the specs on the oldest and the newest Python, with the newest git, and on the code paths for other systems.
# Arguments go to pytest. Needs micromamba, which installs them from conda-forge into .tools/versions.
set -eu
cd "$(dirname "$0")/.."
command -v micromamba >/dev/null || { echo "make check-versions needs micromamba on PATH" >&2; exit 2; }

# specs NAME PACKAGES: run them in a copy of this checkout, since the launchers use the .venv beside them.
specs() (
    folder=$PWD/.tools/versions/$1 packages=$2
    shift 2
    # shellcheck disable=SC2086
    [ -d "$folder/env" ] || micromamba create --quiet --yes --prefix "$folder/env" --channel conda-forge $packages
    mkdir -p "$folder/wb"
    find "$folder/wb" -mindepth 1 -maxdepth 1 ! -name .venv -exec rm -rf {} +
    git ls-files -z --cached --others --exclude-standard | tar -c --null --ignore-failed-read -T - | tar -x -C "$folder/wb"
    cd "$folder/wb"
    PATH=$folder/env/bin:$PATH
    echo "$(python3 --version), $(git --version)${SPEC_PORTABLE:+, as on a system that is not Linux}"
    make --silent .venv/.dev
    .venv/bin/pytest -q -n auto "$@"
)

specs oldest "python=3.10" "$@"
specs newest "python=3.13 git" "$@"
SPEC_PORTABLE=1 specs newest "python=3.13 git" -k "not on_linux" \
    -m "supervision or locks or spares or archive or environment" "$@"
