# shellcheck shell=bash
# perf.data beside `perf report`, on recordings of compilers and an interpreter. Recording takes a few minutes,
# once. With python3's debug symbols installed, the report has much more DWARF to read.
# shellcheck source=tests/bench/lib.sh
. "$SOURCE_ROOT/tests/bench/lib.sh"

echo "perf.data"
have perf g++ clang++ python3 || exit 0

cat >workload.sh <<'END'
for _ in $(seq "$1"); do
    g++ -O2 -g -c workload.cpp -o workload.o
    clang++ -O2 -g -c workload.cpp -o workload.o
    python3 -c 'import ast, difflib, inspect, json
text = inspect.getsource(inspect)
for _ in range(6):
    again = ast.dump(ast.parse(text)).split(",")
    json.loads(json.dumps(again))
    list(difflib.unified_diff(text.splitlines(), sorted(text.splitlines())))'
done
END
cat >workload.cpp <<'END'
#include <regex>
bool matches(const std::string &text) { return std::regex_match(text, std::regex("(a|b)*c")); }
END

count_samples() { perf report -i "$1" --stats 2>/dev/null | awk '/SAMPLE events/ && !seen++ { print $3 }'; }

# record FILE SAMPLES OPTION...: repeats the workload often enough for about that many samples.
record() {
    local file=$1 wanted=$2 once
    shift 2
    [ -f "$file" ] && return
    perf record -q -e cpu-clock "$@" -o recording.tmp -- sh workload.sh 1
    once=$(count_samples recording.tmp)
    perf record -q -e cpu-clock "$@" -o recording.tmp -- sh workload.sh $(((wanted + once - 1) / once))
    mv recording.tmp "$file"
    rm -f recording.tmp.old
}

# compare FILE OUR_ARGUMENTS PERF_ARGUMENTS
compare() {
    local ours theirs
    read -ra ours <<<"$2"
    read -ra theirs <<<"$3"
    echo " $1: $(count_samples "$1") samples, $(du -m "$1" | cut -f1) MB"
    measure "perf report $3" perf report -i "$1" --stdio "${theirs[@]}"
    local perf_seconds=$seconds perf_megabytes=$megabytes
    measure "profsheet $2" "$PROFSHEET" "${ours[@]}" "$1"
    against "$perf_seconds" "$perf_megabytes"
}

if ! perf record -q -e cpu-clock -o recording.tmp -- true 2>/dev/null; then
    echo "  (perf cannot record here)"
    exit 0
fi
record flat.data 1300000 -c 40000
record chains.data 670000 -c 50000 -g
record stacks.data 64000 -c 250000 -m 8M --call-graph dwarf,32768

compare flat.data "table" "--sort dso,sym"
compare chains.data "table --columns time,inclusive" "--children -g none"
compare flat.data "report -o perf-report" "--sort srcline"
echo " stacks.data: $(du -m stacks.data | cut -f1) MB, to be unwound in under 300 MB"
measure "profsheet table --columns time,inclusive" "$PROFSHEET" table --columns time,inclusive stacks.data
