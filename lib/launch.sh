# Sourced by the launchers in bin/, with $self naming the launcher. Starts wb on the checkout's own environment
# where lib/setup.sh has made one, and on the python3 of PATH otherwise.
root=${self%/*}/..
if [ -x "$root/.venv/bin/python" ]; then
    exec "$root/.venv/bin/python" -I "$root/lib/launch.py" "$@"
fi
exec python3 "$root/lib/launch.py" "$@"
