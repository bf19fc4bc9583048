#!/bin/bash
# C++20's constrained templates are one readable row each under gcc and clang.
# shellcheck source=tests/perf/lib.sh
. "$SOURCE_ROOT/tests/perf/lib.sh"

need g++ clang++-22
need_recording
export OMP_NUM_THREADS=1
flags=(-std=c++23 -O2 -g -fopenmp "$SOURCE_ROOT/tests/data/matching/constrained.cpp")
g++ "${flags[@]}" -o gcc
# Linked by hand, since any release of the runtime will do.
clang++-22 "${flags[@]}" -c -o clang.o
clang++-22 clang.o -l:libomp.so.5 -o clang 2>/dev/null || skip "clang has no OpenMP runtime"
record gcc.data -F 999 ./gcc
record clang.data -F 999 ./clang

expect_status 0 table --format csv gcc.data clang.data
expect_no_text out _ZN4heat
expect_no_text out _Z6smooth
for name in "double heat::scale<double>(double)" "float heat::scale<float>(float)" \
    "double heat::norm<double>(double)" "double heat::shift<double, 0>(double)" \
    "smooth<double> [parallel at constrained.cpp:22]"; do
    expect_equal "$name $(cell out cost "function=$name" | grep -c '[1-9]')" "$name 2"
done
