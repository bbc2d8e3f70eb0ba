#!/usr/bin/env bash
# Gradescope runs this once, when it builds the autograder's image.
set -euo pipefail
root="${AUTOGRADER:-/autograder}"

# Some zip programs drop the permission to execute.
chmod +x "$root/source/fogbound"
if [ "$("$root/source/fogbound" --version)" != "fogbound @VERSION@" ]; then
  echo "The file fogbound is not Fogbound @VERSION@, or it cannot run on this image." \
    "Choose Ubuntu 22.04 or newer, and write the folder again with that release's program for x86-64 Linux." >&2
  exit 1
fi

export DEBIAN_FRONTEND=noninteractive
apt-get update
apt-get install --yes --no-install-recommends @PACKAGES@
