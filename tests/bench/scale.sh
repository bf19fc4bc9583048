# shellcheck shell=bash
# Time and memory as functions, runs and threads grow tenfold, and each example's whole report.
# shellcheck source=tests/bench/lib.sh
. "$SOURCE_ROOT/tests/bench/lib.sh"

# make_runs RUNS FUNCTIONS THREADS: a folder with one CSV file for each run, and a manifest.
make_runs() {
    local folder=scale-$1-$2-$3
    [ -f "$folder/report.xml" ] && return
    mkdir -p "$folder"
    awk -v runs="$1" -v functions="$2" -v threads="$3" -v folder="$folder" 'BEGIN {
        srand(1)
        manifest = "<report>"
        for (run = 0; run < runs; run++) {
            file = folder "/" run ".csv"
            print "function,module,file,line,thread,time" > file
            for (thread = 0; thread < threads; thread++)
                for (f = 0; f < functions; f++)
                    printf "solver%d::Stage<%d>::apply_%d(double*),libpart%d.so,stage%d.cpp,%d,%d,%.6f\n",
                        f % 97, f % 5, f, f % 23, f / 40, 10 * (f % 40) + 1, thread,
                        (0.9 + 0.2 * rand()) * 100 / (f + 3) > file
            close(file)
            manifest = manifest "\n<run name=\"build " run "\" path=\"" run ".csv\"/>"
        }
        print manifest "\n</report>" > (folder "/report.xml")
    }'
}

for shape in "10 5000 1" "10 50000 1" "100 5000 1" "100 50000 1" "2 50 4000" "2 50 40000"; do
    read -r runs functions threads <<<"$shape"
    make_runs "$runs" "$functions" "$threads"
    measure "report: $runs runs, $functions functions, $threads threads" \
        "$PROFSHEET" report "scale-$runs-$functions-$threads/report.xml" -o scale-report
    echo "  => the page has $(($(wc -c <scale-report/report.html) / 1000)) kB"
done
measure "table: 100 runs, 50000 functions" "$PROFSHEET" table scale-100-50000-1/report.xml
measure "figure: 100 runs, 50000 functions" "$PROFSHEET" figure scale-100-50000-1/report.xml --chart changes \
    --width 7in -o scale.pdf

for manifest in "$SOURCE_ROOT"/examples/*/report.xml; do
    measure "report: examples/$(basename "$(dirname "$manifest")")" "$PROFSHEET" report "$manifest" -o scale-report
done
