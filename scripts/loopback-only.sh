#!/bin/sh
# Runs a command in a network namespace that has only loopback, where the system allows one.
for flags in "--net" "--net --user --map-root-user"; do
  if unshare $flags ip link set lo up 2>/dev/null; then
    exec unshare $flags sh -c 'ip link set lo up && exec "$@"' sh "$@"
  fi
done
echo "No network namespace is available here, so this runs without one." >&2
exec "$@"
