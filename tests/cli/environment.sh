# shellcheck shell=bash
# What surrounds the program: full disks, closed pipes, memory limits, locales and time zones.
# shellcheck source=tests/lib.sh
. "$SOURCE_ROOT/tests/lib.sh"

awk 'BEGIN {
    print "run,function,thread,time"
    for (row = 0; row < 6000; row++)
        printf "run%d,step_%d,%d,%.3f\n", row % 3, row / 6, row % 2, 1000 / (row + 7)
}' >runs.csv

status_of() { "$@" 2>err && echo 0 || echo $?; }
into_full_disk() { profsheet "$@" >/dev/full; }
into_closed_pipe() { profsheet "$@" | true; }

expect_equal "$(status_of into_full_disk table runs.csv)" 2
expect_text err "standard output: cannot write"
expect_equal "$(status_of into_closed_pipe table runs.csv --format csv)" 2
expect_text err "standard output: cannot write"

# A write that fails half way leaves the old report whole, and nothing else.
expect_status 0 report runs.csv -o report
cp -r report before
with_small_files() { (ulimit -f 20 && profsheet "$@" >out); }
expect_equal "$(status_of with_small_files report runs.csv --title Changed -o report)" 2
expect_text err "cannot write"
diff -r before report

expect_refusal "runs.csv/report" report runs.csv -o runs.csv/report
if [ "$(id -u)" != 0 ]; then
    mkdir -m 555 locked
    expect_refusal "cannot write" report runs.csv -o locked
fi

cp runs.csv copy.csv
ln -s runs.csv link.psheet
expect_refusal "is an input" snapshot runs.csv -o link.psheet
cmp runs.csv copy.csv

env LC_ALL=de_DE.UTF-8 LANGUAGE=ja TZ=Asia/Tokyo "$PROFSHEET" report runs.csv --jobs 1 -o elsewhere >out 2>err
LC_ALL=C TZ=UTC profsheet report runs.csv --jobs 7 -o here >out 2>err
diff -r here elsewhere

# AddressSanitizer reserves terabytes, and cannot start under any such limit.
with_little_memory() { (ulimit -v 200000 && profsheet "$@" >out); }
if [ "$(status_of with_little_memory --version)" = 0 ]; then
    many_functions() { echo function,time && seq -f 'function_with_a_long_name_%.0f,1' 20000000; }
    expect_equal "$(status_of with_little_memory table <(many_functions))" 2
    expect_text err "not enough memory"
fi

expect_refusal "did you mean 'report'" reprot runs.csv
expect_refusal "did you mean 'run1'" table runs.csv --baseline Run1
expect_refusal "did you mean 'coverage'" table runs.csv --metric covrage
expect_refusal "whole number" table runs.csv --top -1
expect_refusal "no input" table
