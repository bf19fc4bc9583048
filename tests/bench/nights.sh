#!/bin/bash
# Adds a night to a site whose nights have 5 runs of 2,000 functions. The target for 1,000 nights is 1 s.
# The first time, writing their pages takes some minutes; BENCH_NIGHTS sets another count.
# shellcheck source=tests/bench/lib.sh
. "$SOURCE_ROOT/tests/bench/lib.sh"
nights=${BENCH_NIGHTS:-1000}
site=site-$nights

# night_csv SEED: 3 % noise, and a step in another function every 100 nights.
night_csv() {
    LC_ALL=C awk -v seed="$1" 'BEGIN {
        srand(seed)
        print "run,function,module,time"
        for (run = 1; run <= 5; run++)
            for (f = 1; f <= 2000; f++)
                printf "build-%d,solver::Part%d::kernel_%d(double),solver,%.5f\n", run, f % 100, f,
                    (9 + run) / f * (0.95 + 0.1 * rand()) * (seed >= 100 * f - 50 ? 1.25 : 1)
    }'
}

if [ ! -f "$site.done" ]; then
    rm -rf "$site"
    mkdir -p "$site/snapshots"
    for ((night = 0; night < nights; night++)); do
        night_csv "$night" >night.csv
        "$PROFSHEET" snapshot night.csv -q -o "$site/snapshots/$(date -u -d "2023-01-01 + $night days" +%F)_1.psheet"
    done
    BENCH_RUNS=1 BENCH_TIMEOUT=3600 measure "rebuild of $nights nights" "$PROFSHEET" publish --site "$site" -q
    touch "$site.done"
fi

echo "A site of $nights nights"
night_csv "$nights" >night.csv
measure "gate against its history" "$PROFSHEET" gate night.csv --site "$site" -q
touch before-adding
BENCH_RUNS=1 measure "adding a night" "$PROFSHEET" publish night.csv --site "$site" --date 2100-01-01 -q
echo "  files written: $(find "$site" -type f -newer before-adding | wc -l) of $(find "$site" -type f | wc -l)"
rm -r "$site"/snapshots/2100-01-01_* "$site"/nights/2100-01-01_*
