#!/bin/sh
# Lint and type-check the JavaScript in lib/dsh. `lint.sh --write` also fixes what can be fixed.
set -eu
cd "$(dirname "$0")/../.."
command -v npm >/dev/null || { echo "npm is not installed, so the JavaScript was not checked" >&2; exit 0; }
sh features/dsh/npm_tools.sh js-lint \
    @biomejs/biome@2.6.12 typescript@7.1.2 @types/node@22.20.8 @types/react@18.3.33
tools=.tools/js-lint/node_modules/.bin
$tools/biome check --error-on-warnings "$@" lib/dsh features/dsh
$tools/tsc --project lib/dsh
