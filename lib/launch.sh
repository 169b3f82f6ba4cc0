# Sourced by the launchers in bin/, with $self naming the launcher. Starts wb on the checkout's own environment
# where lib/setup.sh has made one, and on the python3 of PATH otherwise.
# The physical path, because Python drops `..` by text and would miss its environment behind a linked folder.
root=$(CDPATH='' cd -P -- "${self%/*}/.." && pwd)
# DSH lets a plugin give a sub-agent's shell only variables that start with DSH_.
if [ -n "${DSH_WB_SUBAGENT:-}" ]; then export WB_SUBAGENT=1; fi
if [ -x "$root/.venv/bin/python" ]; then
    exec "$root/.venv/bin/python" -I "$root/lib/launch.py" "$@"
fi
exec python3 "$root/lib/launch.py" "$@"
