# shellcheck shell=bash
# profsheet record on one process, and on ranks as a launcher's variables give them.
# shellcheck source=tests/lib.sh
. "$SOURCE_ROOT/tests/lib.sh"

expect_refusal "must follow --" record -o runs ls -l
expect_refusal "needs a folder" record -- true
expect_refusal "--repeat takes" record -o runs --repeat 0 -- true
PATH=/nonexistent "$PROFSHEET" record -o runs -- true 2>err && fail "recorded without perf"
expect_text err "cannot run perf"

need perf cc
perf record -o probe.data -- true >/dev/null 2>&1 || skip "perf cannot record here"
cc -O1 -g -o spin "$SOURCE_ROOT/tests/data/record/spin.c"
mkdir scratch
export TMPDIR=$PWD/scratch

expect_status 0 record -o runs --repeat 2 -- ./spin private-argument
expect_equal "$(xargs <out)" "spun 0 spun 0"
expect_refusal "holds a recording already" record -o runs -- ./spin
expect_status 0 record -o runs --append --call-graph none -- ./spin
expect_equal "$(echo runs/*)" "runs/repeat-1.psheet runs/repeat-2.psheet runs/repeat-3.psheet"
profsheet table runs --by run --format csv -q >runs.csv
expect_equal "$(cell runs.csv run),$(cell runs.csv repeats)" runs,3
profsheet table runs --format csv -q >functions.csv
expect_near "$(cell functions.csv cost function=spin module=spin)" 0.1 0.05

# The wall clock counts time that has no samples, and the command has our standard input.
# shellcheck disable=SC2016
echo 0.5 | expect_status 0 record -o asleep -- sh -c 'read -r pause; sleep "$pause"; ./spin'
profsheet table asleep --by run --format csv -q >runs.csv
expect_equal "$(cell runs.csv elapsed | awk '{ print ($1 >= 0.6) }')" 1

expect_status 7 record -o failed --repeat 2 -- sh -c 'echo complaint >&2; exit 7'
expect_equal "$(grep -c complaint err)" 1
expect_status 143 record -o failed -- sh -c 'kill $$'
# shellcheck disable=SC2016
expect_status 143 record -o failed -- sh -c 'trap "exit 0" TERM; kill $PPID; while :; do sleep 0.1; done'
expect_refusal "./absent: cannot run" record -o failed -- ./absent
expect_refusal "perf cannot record" record -o failed --event no-such-event -- touch ran
expect_equal "$(find failed scratch -mindepth 1)$(find . -name ran)" ""

# A batch script has a task's number, but is no rank.
SLURM_PROCID=0 SLURM_NTASKS=3 expect_status 0 record -o batch -- ./spin
expect_equal "$(echo batch/*)" batch/repeat-1.psheet
for rank in 2 0; do
    SLURM_PROCID=$rank SLURM_STEP_NUM_TASKS=3 expect_status 0 record -o step --repeat 2 -- ./spin
done
expect_equal "$(echo step/*/*)" "$(echo step/repeat-{1,2}/rank-{0,2}.psheet)"
expect_status 0 table step
expect_text err "Only 2 of the 3 ranks"
