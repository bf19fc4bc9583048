# shellcheck shell=bash
# MAQAO experiment folders in the layouts of 2.21 (new) and 2.12 (old).
# shellcheck source=tests/lib.sh
. "$SOURCE_ROOT/tests/lib.sh"
cp -R "$SOURCE_ROOT"/tests/data/maqao/{new,old} .
chmod -R u+w .
step='function=step<2, double>'

profsheet table new --format csv >functions.csv
for figure in coverage=83.3333 time=5 cost=10 max=6 threads=2 dev_time=1.4142 gflops=4 samples=2000 line=20; do
    expect_near "$(cell functions.csv "${figure%=*}" run=two "$step")" "${figure#*=}" 0.0001
done
expect_equal "$(cell functions.csv file run=two "$step")" heat.c

# The file of thread 3 is left from an earlier run.
profsheet table new --by run --format csv >runs.csv
expect_equal "$(cell runs.csv threads run=two),$(cell runs.csv elapsed run=two),$(cell runs.csv speedup run=two)" 2,7,1.5
# MAQAO knows from the call chains that this yield is OpenMP's.
profsheet table new --by category --format csv >categories.csv
expect_equal "$(cell categories.csv time run=two category=OpenMP)" 1

profsheet table old --format csv >old.csv
expect_equal "$(cell old.csv file run=old | xargs)" "vector.h a.c b.c"
profsheet table old --by run --format csv >runs.csv
expect_equal "$(cell runs.csv elapsed)" 4.25
profsheet table old/shared/lprof/lprof_functions.csv --format csv >alone.csv
expect_equal "$(cell alone.csv time | xargs)" "3 0.6 0.4"

profsheet report new old --format html --quiet -o report >/dev/null
for text in "Example CPU 9000" "Example CPU 1000" "GNU C17 12.2.0" "-O2 -fopenmp" "GNU 9.3.0" stencil.h; do
    expect_text report/report.html "$text"
done
for text in secret_host someone "Help text"; do
    expect_no_text report/report.html "$text"
done

mkdir -p comparison/OTTER
printf '%s\n' 'type;run;usage;path;' 'meta;;report_type;comparison;' \
    'meta;0;run_name;before;' 'file;0;lprof_dir;/elsewhere/old/shared/lprof;' \
    'meta;1;run_name;after;' 'file;1;lprof_dir;new/shared/lprof_npsu_run_1;' >comparison/OTTER/input_manifest.csv
profsheet table comparison --by run --format csv >runs.csv
expect_equal "$(cell runs.csv run | xargs) $(cell runs.csv elapsed | xargs)" "before after 4.25 7"
rm -r old
expect_refusal "input_manifest.csv:4: the compared experiment 'old' is not beside" table comparison

# With a thread filtered out, the run's own figures still count it.
lprof=new/shared/lprof_npsu_run_1
rm $lprof/lprof_functions_secret_host_8_9.csv
expect_status 0 table new --format csv
expect_text err "filtered out or missing"
expect_equal "$(cell out time run=two "$step"),$(cell out threads run=two "$step")" 5,2
expect_near "$(cell out cost run=two "$step")" 10 0.0001

sed -i '$d' $lprof/lprof_functions.csv
expect_refusal "add up to 83 % only" table new
truncate -s -50 $lprof/lprof_functions.csv
expect_refusal "lprof_functions.csv:2: the last row has" table new
rm $lprof/lprof_functions.csv
expect_refusal "lprof_npsu_run_1: lprof_functions.csv is missing" table new
