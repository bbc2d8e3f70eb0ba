# What .ci/run and .ci/sweeps share. A step is a function.
set -euo pipefail
cd "$(dirname "$0")/.."
target="$(mkdir -p "${CARGO_TARGET_DIR:-target}" && cd "${CARGO_TARGET_DIR:-target}" && pwd)"
export FOGBOUND="$target/debug/fogbound" FOGBOUND_SITE="$target/site"
# Each crate is compiled only once here, so these would be wasted work.
export CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false

step_times="$(mktemp)"
trap 'echo; cat "$step_times"; rm "$step_times"; echo "$SECONDS seconds in all"' EXIT

# Runs each step in turn, and prints its time.
steps() {
  local step
  for step in "$@"; do
    echo "== $step"
    TIMEFORMAT="$step: %0R s, with %0U s of user and %0S s of system time"
    { time "$step" 2>&3; } 3>&2 2>>"$step_times"
    grep "^$step:" "$step_times"
  done
}

# One list of steps often leaves a core idle, which the second list takes. Its output is shown when both have ended.
# They run as a pipeline, because jobs that are started with `&` ignore Ctrl-C.
# A Mac's bash has no $BASHPID.
together() {
  set +e
  (set -e; renice -n 10 "$(exec sh -c 'echo "$PPID"')" >/dev/null; steps $2) >"$target/steps.log" 2>&1 | (set -e; steps $1) </dev/null
  local statuses=("${PIPESTATUS[@]}")
  set -e
  cat "$target/steps.log"
  [ "${statuses[*]}" = "0 0" ] || { echo "Status ${statuses[1]} from \"$1\", and ${statuses[0]} from \"$2\"."; return 1; }
}
