# shellcheck shell=bash
# Real profiles of every format, against the answers of other tools.
# shellcheck source=tests/lib.sh
. "$SOURCE_ROOT/tests/lib.sh"
need_cases

# One case's answers are rounded to whole milliseconds, which is coarser than the check allows. VTune's own
# test compares it to the millisecond.
mapfile -t folders < <(find "$CASES/" -name args -not -path '*/vtune/top-down-windows/*' -printf '%h\n')
python3 "$CASES/check" "$PROFSHEET" "${folders[@]}"

# ONE View's own source groups, but for a tiny function that it leaves in its unknown group.
profsheet table "$CASES/maqao/kernel-compare-2.21/compare_report" --by region --exact-names --format csv >groups.csv
expect_near "$(cell groups.csv coverage run=baseline_report region=driver.c:10)" 99.99 0.006
expect_near "$(cell groups.csv coverage run=optimisation_report region=driver_opti.c:15)" 99.34 0.006
expect_near "$(cell groups.csv coverage run=optimisation_parallel_report region=driver_opti.c:19)" 4.22 0.006
expect_near "$(cell groups.csv max run=optimisation_parallel_report region=driver_opti.c:19)" 0.33 0.006

# The pasted page names no function in its groups, and yet gives the regions.
profsheet table "$CASES/oneview-table/kripke/pasted.txt" --by region --format csv >regions.csv
expect_near "$(cell regions.csv coverage region=Collapse.hpp:129 | awk '{ sum += $1 } END { print sum }')" 390.6 0.05
