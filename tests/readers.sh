# shellcheck shell=bash
# Checks that the tests of the profilers' readers share. Source it after lib.sh.

# load ARGUMENT...: the table of those inputs, with names as the files spell them, in the file out.
load() { expect_status 0 table --format csv --exact-names "$@"; }

# expect_row NAME COLUMN=VALUE...: in out, the rows whose second column is NAME have these values, which are
# joined with '|' where there are several rows. Numbers are compared to nine digits.
expect_row() {
    local got
    got=$(python3 -c '
import csv, sys
def short(text):
    try:
        return "%.9g" % float(text)
    except ValueError:
        return text
rows = [row for row in csv.DictReader(open("out", newline="", encoding="utf-8")) if list(row.values())[1] == sys.argv[1]]
keys = [pair.split("=")[0] for pair in sys.argv[2:]]
print(*(key + "=" + "|".join(short(row[key]) for row in rows) for key in keys if rows))' "$@")
    expect_equal "$1: $got" "$1: ${*:2}"
}

# expect_cuts_refused FILE COPY INPUT [LAST]: with FILE cut at many places before byte LAST (default: all but
# its last two) and saved as COPY, INPUT is refused by name.
expect_cuts_refused() {
    local last=${4:-$(($(wc -c <"$1") - 2))} size
    for size in $(seq "$last" "-$((last / 23 + 1))" 1); do
        head -c "$size" "$1" >"$2"
        expect_refusal "$3" table "$3"
    done
}

# expect_same_table A B: both inputs give the same figures.
expect_same_table() {
    load "run=$1"
    mv out first
    load "run=$2"
    cmp first out || fail "$1 and $2 differ"
}

# expect_private INPUT: no host, login or argument of the input, which all hold "secret", is in its outputs.
expect_private() {
    expect_status 0 report "$1" --format html -o private
    expect_status 0 snapshot "$1" -o private.psheet
    expect_no_text private/report.html secret
    if command -v zstd >/dev/null; then
        zstd -qdf private.psheet -o private.txt
        expect_no_text private.txt secret
    fi
    expect_same_table "$1" private.psheet
}
