# shellcheck shell=bash
# Sourced by every benchmark. It moves to BENCH_DATA, which keeps the inputs between runs.
set -euo pipefail

: "${PROFSHEET:?run the benchmarks with make bench}" "${SOURCE_ROOT:?}"
mkdir -p "${BENCH_DATA:=$PWD/bench-data}"
cd "$BENCH_DATA"

# have PROGRAM...: says what is missing, so that a benchmark can leave out a peer.
have() {
    local program
    for program; do
        command -v "$program" >/dev/null || { echo "  ($program is not installed)" && return 1; }
    done
}

# measure LABEL COMMAND...: prints the fastest of BENCH_RUNS runs (default 5; one if it takes over 5 s), each
# stopped after BENCH_TIMEOUT seconds (default 120). Leaves the figures in $seconds and $megabytes.
measure() {
    local label=$1 figures cpu
    shift
    figures=$(python3 "$SOURCE_ROOT/tests/bench/measure.py" "${BENCH_RUNS:-5}" "${BENCH_TIMEOUT:-120}" "$@")
    read -r seconds cpu megabytes note <<<"$figures"
    printf '  %-58s %8.3f s %8.3f s CPU %6.0f MB %s\n' "$label" "$seconds" "$cpu" "$megabytes" "$note"
}

# against PEER_SECONDS PEER_MEGABYTES: how the last measurement compares with a peer's.
against() {
    awk -v s="$seconds" -v m="$megabytes" -v ps="$1" -v pm="$2" \
        'BEGIN { printf "  => %.1f times as fast, in %.0f %% of the memory\n", ps / s, 100 * m / pm }'
}
