# shellcheck source=tests/lib.sh
. "$SOURCE_ROOT/tests/lib.sh"
# shellcheck source=tests/readers.sh
. "$SOURCE_ROOT/tests/readers.sh"

data=$SOURCE_ROOT/tests/data/vtune

load "$data/hotspots.csv"
expect_row "[Loop at line 21 in solve]" cost=6 coverage=60 unit=s file=app.c line=21 threads= inclusive=
expect_row "dot<float, 3>" cost='2|0.75'
expect_row func@0x1d6d0 cost=1.25 module=libgomp.so.1 file=
load "$data/hotspots.csv" --metric "Instructions Retired"
expect_row "[Loop at line 21 in solve]" cost=10000000

load "$data/top-down.csv"
expect_row main cost=1 inclusive=10
expect_row "walk<a, b>" cost=6 inclusive=7
expect_row memcpy cost=3 module=libc.so.6
expect_no_text out Total

load "$data/events.tsv"
expect_row solve cost=800 max=600 threads=2 unit=CPU_CLK_UNHALTED.THREAD
load "$data/events.tsv" --metric INST_RETIRED.ANY
expect_row solve cost=1200

printf 'Function / Call Stack,CPU Time,Module\nsolve,3.000s,app\n main,3.000s,app\nmain,1.000s,app\n' >bottom-up.csv
load bottom-up.csv
expect_row main cost=1 coverage=25

# Other delimiters, and a spreadsheet's way of saving the indent.
for file in hotspots top-down; do
    for delimiter in ',' ':' ';' '|' $'\t'; do
        python3 -c '
import csv, re, sys
writer = csv.writer(sys.stdout, delimiter=sys.argv[2])
for line in open(sys.argv[1]):
    name, *rest = next(csv.reader([line.lstrip()]))
    rest = [re.sub(r"^(\d+)\.(\d+)$", r"\1,\2", cell) if sys.argv[2] == ";" else cell for cell in rest]
    writer.writerow([re.match(" *", line)[0] + name, *rest])' "$data/$file.csv" "$delimiter" >saved.csv
        expect_same_table "$data/$file.csv" saved.csv
    done
done

cat "$data/hotspots.csv" - >total.csv <<<"Total,10,1.25,14500000,,,,,"
expect_same_table "$data/hotspots.csv" total.csv

head -c -40 "$data/hotspots.csv" >cut.csv
expect_refusal cut.csv:6: table cut.csv
printf 'Function Stack,CPU Time:Total\nTotal,100.0\n main,100.0\n' >totals.csv
expect_refusal "CPU Time:Self" table totals.csv

# The answers to this real report are rounded to whole milliseconds, row by row.
if [ -d "$CASES" ]; then
    load "$CASES/vtune/top-down-windows/top-down.csv"
    expect_row "core::ptr::{{impl}}::is_null<u8>" cost=0.031864
    expect_row "alloc::vec::Vec<u8>::truncate<u8>" cost=0.03058 inclusive=0.045889
fi
