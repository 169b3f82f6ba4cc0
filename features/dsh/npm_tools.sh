#!/bin/sh
# npm_tools.sh NAME PACKAGE@VERSION...: install exactly these packages into .tools/NAME, unless they are there.
set -eu
folder=$(cd "$(dirname "$0")/../.." && pwd)/.tools/$1
shift
[ "$(cat "$folder/.installed" 2>/dev/null)" = "$*" ] && exit 0
rm -rf "$folder"
mkdir -p "$folder"
npm install --prefix "$folder" --silent --no-audit --no-fund --no-package-lock "$@"
echo "$*" >"$folder/.installed"
