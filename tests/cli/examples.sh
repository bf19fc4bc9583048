# shellcheck shell=bash
# The examples load, and Kripke has its published figures.
# shellcheck source=tests/lib.sh
. "$SOURCE_ROOT/tests/lib.sh"
examples=$SOURCE_ROOT/examples

for example in ipic3d=11 kripke=4 lattice=4 haccmk=3 cloverleaf=2; do
    profsheet table "$examples/${example%=*}/report.xml" --by run --format csv >runs.csv
    expect_equal "$(cell runs.csv run | wc -l)" "${example#*=}"
done

kripke=$examples/kripke/report.xml
profsheet table "$kripke" --by region --format csv >regions.csv
expect_near "$(cell regions.csv coverage region=Collapse.hpp:129 | awk '{ sum += $1 } END { print sum }')" 390.6 0.05
profsheet table "$kripke" --format csv >functions.csv
for run in orig_default gcc_default armclang_5 gcc_9; do
    expect_equal "$(cell functions.csv id run=$run file=Collapse.hpp line=129 | sort -u | wc -l)" 5
done

# ONE View's own module table loses the cells that follow an absent one.
profsheet table "$kripke" --by module --exact-names --format csv >modules.csv
shares() { cell modules.csv coverage module="$1" | awk '{ printf "%.2f ", $1 }'; }
expect_equal "$(cell modules.csv run module=libomp.so | xargs)" "orig_default armclang_5"
expect_equal "$(shares libomp.so)" "4.30 4.35 "
expect_equal "$(shares libc.so.6)" "0.18 0.02 0.13 "
expect_equal "$(cell modules.csv run module=libgomp.so.1.0.0 | xargs)" "gcc_default gcc_9"
expect_equal "$(shares libgomp.so.1.0.0)" "0.07 0.14 "
expect_equal "$(shares libastring.so)" "0.05 0.04 "
expect_equal "$(shares '[vdso]')" "0.03 0.03 "
expect_equal "$(shares ld-linux-aarch64.so.1)" "0.00 0.00 "

profsheet table "$examples/openmp/report.xml" --by run --format csv -q >runs.csv
expect_equal "$(cell runs.csv run | xargs) $(cell runs.csv repeats | xargs)" "gcc clang gcc-fast 5 5 5"
