#!/bin/sh
# Run the bundle's specs in real DSH hosts, with a scripted model and no network. Arguments go to pytest.
# Needs Node.js, bubblewrap and chromium; installs the rest into .tools/. DSH_VERSIONS=0.2.1rc2 runs one host.
set -eu
cd "$(dirname "$0")/../.."
pip=".venv/bin/python -m pip --quiet --disable-pip-version-check"

# once NAME PIN COMMAND...: fill .tools/NAME with COMMAND, unless that has already succeeded for this pin.
once() {
    folder=.tools/$1 pin=$2
    shift 2
    [ "$(cat "$folder.installed" 2>/dev/null)" != "$pin" ] || return 0
    rm -rf "$folder" "$folder.installed"
    "$@"
    echo "$pin" >"$folder.installed"
}

install_host() {
    .venv/bin/python -m venv --without-pip "$folder"
    $pip --python "$folder/bin/python" install "$pin"
}

sh features/dsh/npm_tools.sh dsh-web pnpm@12.31.0
# Playwright's Python binding, which drives the machine's own Chromium through playwright-core.
once playwright playwright==1.66.1 $pip install --target .tools/playwright playwright==1.66.1
# What first use installs, so that it can do so with no network.
once dsh-wheels "$(cksum <pyproject.toml)" $pip wheel --wheel-dir .tools/dsh-wheels . hatchling editables

# DSH's sandbox hides /tmp, so the scenarios live elsewhere. A failed run's files are kept.
scratch=$(mktemp -d /var/tmp/wb-dsh.XXXXXX)
for version in ${DSH_VERSIONS:-0.2.1rc2 0.1.5rc1}; do
    pin=deepseek-harness-runtime-bin==$version
    host=agents/dsh # the executor specs' copy, where that is this version
    [ "$(cat .tools/$host.installed 2>/dev/null)" = "$pin" ] || host=dsh-$version
    once "$host" "$pin" install_host
    # The 0.1.5 wheel cannot open a web session.
    case $version in 0.1.*) only="not web" ;; *) only= ;; esac
    echo "DSH $version"
    WB_SPEC_DSH=$PWD/.tools/$host/bin/dsh PYTHONPATH=$PWD/.tools/playwright features/agents/offline.sh \
        .venv/bin/pytest -q features/dsh --basetemp "$scratch/$version" -n "${WORKERS:-2}" -m "$only" "$@"
done
rm -rf "$scratch"
