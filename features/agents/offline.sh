#!/bin/sh
# offline.sh CMD...: run a command in a network namespace that holds only loopback.
# Where no such namespace can be made, say so and run it as it is.
set -eu
[ $# -gt 0 ] || { echo "usage: offline.sh CMD..." >&2; exit 2; }

# SIOCSIFFLAGS with IFF_UP, because not every machine has `ip`.
loopback_up='import fcntl, socket, struct; fcntl.ioctl(socket.socket(), 0x8914, struct.pack("16sH22x", b"lo", 1))'

for flags in -n -rn; do
    if unshare $flags python3 -c "$loopback_up" 2>/dev/null; then
        exec unshare $flags sh -c 'python3 -c "$0" && exec "$@"' "$loopback_up" "$@"
    fi
done
echo "offline.sh: no network namespace can be made here, so the network stays reachable" >&2
exec "$@"
