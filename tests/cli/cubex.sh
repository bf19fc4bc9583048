# shellcheck source=tests/lib.sh
. "$SOURCE_ROOT/tests/lib.sh"
# shellcheck source=tests/readers.sh
. "$SOURCE_ROOT/tests/readers.sh"

data=$SOURCE_ROOT/tests/data/cubex

load "$data/small.cubex"
expect_row main cost=3 inclusive=27 max=2 threads=2 unit=s file=app.c line=10
expect_row "solve<2>" cost=2 inclusive=18
expect_row exchange cost=3.5 inclusive=6
expect_row "!\$omp for @app.c:55" cost=12 max=6 threads=3 gflops=4.5
expect_row MPI_Wait cost=2.5 file=
load "$data/small.cubex" --metric visits
expect_row MPI_Wait cost=16 unit=visits
expect_row main cost=2 inclusive=18
expect_refusal max_time table "$data/small.cubex" --metric max_time
load "$data/small.cubex" --by category
expect_row MPI cost=2.5
expect_row OpenMP cost=4
expect_row application cost=20.5
load "$data/small.cubex" --by region
expect_row app.c:55 cost=12
expect_private "$data/small.cubex"

expect_same_table "$data/small.cubex" "$data/packed.cubex"
for option in big-endian packed deep; do
    python3 "$data/make.py" $option >variant.cubex
    expect_same_table "$data/small.cubex" variant.cubex
done
mkdir scorep-run
gzip <"$data/small.cubex" >scorep-run/profile.cubex
expect_same_table "$data/small.cubex" scorep-run

# Each file is a whole execution.
mkdir repeats
cp "$data"/*.cubex repeats
load repeats
expect_row main cost='3|3'

expect_cuts_refused "$data/small.cubex" cut.cubex cut.cubex "$(($(wc -c <"$data/small.cubex") - 1024))"
for option in plain packed; do
    python3 "$data/make.py" short-data $option >damaged.cubex
    expect_refusal "damaged.cubex: offset 512: a metric's data is damaged" table damaged.cubex
done
sed 's/calleeId="5"/calleeId="9"/' "$data/small.cubex" >damaged.cubex
expect_refusal "region '9'" table damaged.cubex
