# shellcheck shell=bash
# Sourced by every command test. It moves to a scratch folder, and gives the checks below.
# PROFSHEET is the binary under test and SOURCE_ROOT the checkout.
set -euo pipefail

: "${PROFSHEET:?run the tests with make check}" "${SOURCE_ROOT:?}"
# Real profiles that belong to others. Tests that use them call need_cases first.
CASES=${PROFSHEET_CASES:-$SOURCE_ROOT/../shared/cases}

scratch=$(mktemp -d)
trap 'chmod -R u+w "$scratch"; rm -rf "$scratch"' EXIT
cd "$scratch"

profsheet() { "$PROFSHEET" "$@"; }

fail() {
    echo "FAIL at line ${BASH_LINENO[-2]}: $*" >&2
    exit 1
}

skip() {
    echo "SKIP: $*" >&2
    exit 77
}

# need PROGRAM...
need() {
    local program
    for program; do
        command -v "$program" >/dev/null || skip "$program is not installed"
    done
}

need_cases() { [ -d "$CASES" ] || skip "no real profiles in $CASES"; }

# expect_equal GOT WANTED
expect_equal() { [ "$1" = "$2" ] || fail "got '$1', wanted '$2'"; }

# expect_near GOT WANTED TOLERANCE
expect_near() {
    awk -v got="$1" -v wanted="$2" -v slack="$3" \
        'BEGIN { exit !(got != "" && got - wanted <= slack && wanted - got <= slack) }' ||
        fail "got '$1', wanted $2 within $3"
}

# expect_text FILE TEXT
expect_text() { grep -qF -- "$2" "$1" || fail "no '$2' in $1: $(head -c 600 "$1")"; }

# expect_no_text FILE TEXT
expect_no_text() {
    [ -f "$1" ] || fail "no file $1"
    if grep -qF -- "$2" "$1"; then fail "'$2' is in $1"; fi
}

# expect_status STATUS ARGUMENT...: runs profsheet, and leaves what it printed in the files out and err.
expect_status() {
    local wanted=$1 status=0
    shift
    "$PROFSHEET" "$@" >out 2>err || status=$?
    [ "$status" = "$wanted" ] || fail "profsheet $*: status $status, wanted $wanted: $(head -c 600 err)"
}

# expect_refusal TEXT ARGUMENT...: status 2, with TEXT in the message.
expect_refusal() {
    local text=$1
    shift
    expect_status 2 "$@"
    expect_text err "$text"
}

# cell FILE COLUMN [KEY=VALUE]...: prints COLUMN of each row of a CSV file that has those values.
cell() {
    python3 -c '
import csv, sys
keys = [pair.split("=", 1) for pair in sys.argv[3:]]
for row in csv.DictReader(open(sys.argv[1], newline="", encoding="utf-8")):
    if all(row[key] == value for key, value in keys):
        print(row[sys.argv[2]])' "$@"
}
