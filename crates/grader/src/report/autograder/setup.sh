#!/usr/bin/env bash
# Gradescope runs this once, when it builds the autograder's image.
set -euo pipefail
root="${AUTOGRADER:-/autograder}"

# Some zip programs drop the permission to execute.
chmod +x "$root/source/fogbound"
if ! "$root/source/fogbound" --version; then
  echo "fogbound cannot run on this image ($(uname -m), $(getconf GNU_LIBC_VERSION || true))." \
    "Choose a newer base image, or build fogbound on x86-64 Linux no newer than this image" \
    "and write the folder again with --autograder." >&2
  exit 1
fi

export DEBIAN_FRONTEND=noninteractive
apt-get update
apt-get install --yes --no-install-recommends @PACKAGES@
