# shellcheck source=tests/lib.sh
. "$SOURCE_ROOT/tests/lib.sh"
# shellcheck source=tests/readers.sh
. "$SOURCE_ROOT/tests/readers.sh"

data=$SOURCE_ROOT/tests/data

expect_status 0 report -o mixed "callgrind=$data/callgrind/recursion.out" "gprof=$data/gprof/gnu.txt" \
    "pprof=$data/pprof/small.pb" "scorep=$data/cubex/small.cubex" "hpctoolkit=$data/hpctoolkit/small" \
    "tau=$data/tau/paths" "caliper=$data/caliper/reduced.cali" "vtune=$data/vtune/top-down.csv"
expect_text mixed/report.html "different tools"
expect_text mixed/report.html "compared by coverage alone"

# One function has one row, whether or not the profiler knows its module.
expect_status 0 table --format csv "scorep=$data/cubex/small.cubex" "hpctoolkit=$data/hpctoolkit/small"
expect_near "$(cell out delta run=hpctoolkit function=main)" -0.6458 0.001

if [ -d "$CASES" ]; then
    expect_status 0 report -o lulesh --scaling weak "$CASES"/cubex/lulesh-weak-scaling/p{27,64,125,216,343}
    sed 's/<[^>]*>//g' lulesh/report.html >lulesh.txt
    expect_text lulesh.txt "weak-scaling efficiency of 38"
fi
