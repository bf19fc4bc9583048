#!/bin/bash
# Six OpenMP bodies are six rows under gcc and clang, also once another region stands above them.
# shellcheck source=tests/lib.sh
. "$SOURCE_ROOT/tests/lib.sh"

need perf g++ clang++
perf record -q -N -e cpu-clock -o probe.data true 2>/dev/null || skip "perf cannot record here"
cp "$SOURCE_ROOT/tests/data/matching/bodies.cpp" .
clang++ -fopenmp bodies.cpp -o probe 2>/dev/null || skip "clang has no OpenMP runtime"

mkdir edited
sed -e 's|// CALLED HERE|sum = added(sum);|' -e '/INSERTED HERE/a\
__attribute__((noinline)) double added(double sum) {\
#pragma omp parallel for reduction(+ : sum)\
for (long i = 0; i < 2 * unit; i++) WORK(sum, i);\
return sum; }' bodies.cpp >edited/bodies.cpp

# record NAME COMPILER SOURCE
record() {
    "$2" -O2 -g -fopenmp "$3" -o "$1"
    OMP_NUM_THREADS=1 perf record -q -N -e cpu-clock -F 999 -o "$1.data" "./$1" >/dev/null
}
record gcc g++ bodies.cpp
record clang clang++ bodies.cpp
record gcc-edited g++ edited/bodies.cpp
record clang-edited clang++ edited/bodies.cpp
profsheet table --quiet --format csv gcc.data clang.data gcc-edited.data clang-edited.data >t.csv

expect_equal "$(cell t.csv function | grep -c 'parallel at')" 26
expect_equal "$(cell t.csv function | grep 'parallel at' | sort -u | wc -l)" 7

# expect_costlier BODY OTHER: all four runs have both, and in most the first costs more. That fails if
# clang's two runs have them swapped.
expect_costlier() {
    paste <(cell t.csv cost "function=$1") <(cell t.csv cost "function=$2") |
        awk 'NF == 2 { runs++; wins += $1 > $2 } END { exit !(runs == 4 && wins >= 3) }' ||
        fail "'$1' is not costlier than '$2': $(grep -F 'parallel at' t.csv | cut -c-150)"
}
expect_costlier 'step [parallel at bodies.cpp:16]' 'step [parallel at bodies.cpp:13]'
expect_costlier 'relax<4> [parallel at bodies.cpp:24]' 'relax<1> [parallel at bodies.cpp:24]'
expect_costlier 'for_each<main::{lambda(double&, long)#2}> [parallel at bodies.cpp:33]' \
    'for_each<main::{lambda(double&, long)#1}> [parallel at bodies.cpp:33]'
