#!/bin/bash
# Matching and regions on published profiles.
# shellcheck source=tests/lib.sh
. "$SOURCE_ROOT/tests/lib.sh"

table() { profsheet table --quiet --format csv "$@" >t.csv; }
words() { cell t.csv "$@" | paste -sd' '; }
sum() { cell t.csv "$@" | awk '{ total += $1 } END { print total }'; }

# gcc's body is named after its parent. Nothing ties clang's to it, so that stays apart.
table "$SOURCE_ROOT/examples/haccmk/report.xml"
expect_equal "$(words coverage 'function=main [parallel]')" 0.04
expect_equal "$(words coverage function=main)" '0.01 0.03 0.04'
expect_equal "$(cell t.csv run function=.omp_outlined..6 | wc -l)" 2

table --by region "$SOURCE_ROOT/examples/kripke/report.xml"
expect_near "$(sum coverage region=Collapse.hpp:129)" 390.6 0.05

need_cases
cd "$CASES/maqao/nbody-compilers-2.16"
profsheet table --quiet --format csv opt2-gcc opt3-gcc opt2-icx opt3-icx >"$scratch/t.csv"
cd "$scratch"
expect_equal "$(words coverage 'function=move_particles [parallel at nbody.c:147]')" '20.77 42.66 95.96 46.28'

# ONE View leaves tiny functions in its unknown group, which the slack allows for.
kernel=$CASES/maqao/kernel-compare-2.21
table --exact-names --by region "$kernel"/{baseline,optimisation,optimisation_parallel}_report
cell "$kernel/expected_groups.csv" group | sort -u >groups
expect_equal "$(wc -l <groups)" 4
while read -r group; do
    region=${group/: /:}
    expect_near "$(sum coverage "region=${region/<unknown>:0/[no source position]}")" \
        "$(cell "$kernel/expected_groups.csv" group_total_pct "group=$group" | sort -u)" 0.011
done <groups
