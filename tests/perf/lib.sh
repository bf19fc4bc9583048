# shellcheck shell=bash
# Sourced by the tests of perf's formats, in place of tests/lib.sh.
# shellcheck source=tests/lib.sh
. "$SOURCE_ROOT/tests/lib.sh"

PROGRAMS=$SOURCE_ROOT/tests/perf
# perf's cache of binaries, which is otherwise the user's own.
export HOME=$scratch
unset PERF_BUILDID_DIR

# table ARGUMENT...: leaves CSV in the file out, with names as they were read, and notices in err.
table() { expect_status 0 table --format csv --exact-names "$@"; }

# expect_cell COLUMN KEY=VALUE WANTED: of the last table.
expect_cell() { expect_near "$(cell out "$1" "$2")" "$3" 1e-9; }

# expect_cost NAME...: each of these functions has a cost in the last table.
expect_cost() {
    local name
    for name; do
        cell out cost "function=$name" | grep -q '[1-9]' || fail "no cost for '$name': $(cell out function | head -20)"
    done
}

# write_recordings: runs the Python on standard input, with recording.py at hand.
write_recordings() { PYTHONPATH=$PROGRAMS python3 -B -c "from recording import *
$(cat)"; }

need_recording() {
    need perf
    perf record -q -e cpu-clock -o probe.data -- true 2>/dev/null || skip "perf cannot record here"
}

# record FILE ARGUMENT...
record() {
    local file=$1
    shift
    perf record -q --no-bpf-event -e cpu-clock -o "$file" "$@" >/dev/null
}
