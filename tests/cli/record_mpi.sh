# shellcheck shell=bash
# profsheet record under Open MPI.
# shellcheck source=tests/lib.sh
. "$SOURCE_ROOT/tests/lib.sh"
need perf mpicc mpirun
mpirun --version 2>&1 | grep -q 'Open MPI' || skip "mpirun is not Open MPI's"
mpicc -E -include mpi.h -x c /dev/null >/dev/null 2>&1 || skip "mpi.h is not installed"
perf record -o probe.data -- true >/dev/null 2>&1 || skip "perf cannot record here"
mpicc -O1 -g -DWITH_MPI -o spin "$SOURCE_ROOT/tests/data/record/spin.c"

launch() {
    timeout 120 mpirun --allow-run-as-root --oversubscribe --mca btl self,vader -n 3 "$PROFSHEET" record -o runs "$@"
}

launch -- ./spin >out
expect_equal "$(sort out | xargs)" "spun 0 spun 1 spun 2"
launch -- ./spin 2>err && fail "a second launch wrote into the same folder"
expect_text err "holds a recording already"
launch --append -- ./spin >out
expect_equal "$(echo runs/*/*)" "$(echo runs/repeat-{1,2}/rank-{0,1,2}.psheet)"

profsheet table runs --by run --format csv -q >runs.csv
expect_equal "$(cell runs.csv repeats),$(cell runs.csv ranks)" 2,3
profsheet table runs --format csv -q >functions.csv
expect_equal "$(cell functions.csv threads function=spin)" 3
expect_near "$(cell functions.csv cost function=spin)" 0.6 0.2
expect_near "$(cell functions.csv max function=spin)" 0.3 0.1

# The snapshots show which execution they belong to, also in one folder.
mkdir flat
for part in runs/*/*; do cp "$part" "flat/${part//\//-}"; done
profsheet table all=flat --by run --format csv -q >runs.csv
expect_equal "$(cell runs.csv repeats),$(cell runs.csv ranks)" 2,3
