# shellcheck shell=bash
# Fresh recordings of C++ with OpenMP: what DWARF tells, under each compiler and version, and call chains.
# shellcheck source=tests/perf/lib.sh
. "$SOURCE_ROOT/tests/perf/lib.sh"

need g++ c++filt
need_recording
export OMP_NUM_THREADS=2
source=$PROGRAMS/solver.cpp
line_of() { grep -n "// $1\$" "$source" | cut -d: -f1; }
cells='std::vector<double, std::allocator<double> > const&'
total() { cell out cost | awk '{ sum += $1 } END { printf "%.9f", sum }'; }

for build in "g++ -gdwarf-4" "g++ -gdwarf-5" "g++ -g -gsplit-dwarf" "clang++ -gdwarf-4" "clang++ -gdwarf-5"; do
    $build -O2 -fopenmp "$source" -o solver 2>build.log || { [[ $build = clang* ]] && continue; }
    record solver.data -F 499 --call-graph dwarf ./solver
    python3 "$PROGRAMS/compare.py" "$PROFSHEET" solver.data || fail "perf report differs for $build"

    table solver.data
    whole=$(total)
    expect_cost "grid::relax($cells)" "grid::relax(double, int)"
    expect_equal "$(cell out line "function=grid::relax($cells)")" "$(line_of relax)"
    expect_equal "$(basename "$(cell out file "function=grid::relax($cells)")")" solver.cpp
    for place in lambda "first loop" "second loop"; do
        expect_cost "$(cell out function module=solver "line=$(line_of "$place")")"
    done
    # The main thread does over half of the work, and nothing here keeps a frame pointer.
    expect_near "$(awk "BEGIN { print $(cell out inclusive function=main) / $whole }")" 0.65 0.35

    table --inlined solver.data
    expect_cost "grid::smooth($cells, unsigned long)"
    expect_equal "$(total)" "$whole"
    table --by line solver.data
    # A sample falls on the slow instruction or the next.
    grep -Eq "solver.cpp:($(line_of division)|$(line_of passes))," out || fail "no line of smooth for $build"
    expect_equal "$(total)" "$whole"
done

g++ -O2 -g -fomit-frame-pointer "$source" -o solver
record solver.data -g ./solver
expect_status 0 report --format html solver.data
expect_text report/report.html "GNU C++"
expect_text report/report.html "-O2 -fomit-frame-pointer"
table solver.data
expect_equal "$(cell out inclusive | sort -u)" ""
expect_text err "Inclusive costs are withheld"

g++ -O0 "$source" -o solver
record solver.data -g ./solver
table solver.data
expect_near "$(awk "BEGIN { print $(cell out inclusive function=main) / $(total) }")" 1 0.1
