# shellcheck source=tests/lib.sh
. "$SOURCE_ROOT/tests/lib.sh"
# shellcheck source=tests/readers.sh
. "$SOURCE_ROOT/tests/readers.sh"

data=$SOURCE_ROOT/tests/data/gprof

load "$data/gnu.txt"
expect_row "dot(std::vector<double, std::allocator<double> > const&)" cost=2 inclusive=2 samples=200 unit=s
expect_row main cost=0.1 inclusive=4 threads=
expect_row even cost=1 inclusive=
expect_row odd cost=0.5 inclusive=
expect_row helper cost='0.3|0.1' inclusive='0.3|0.1'
expect_no_text out cycle
expect_text err "estimates inclusive times"

load "$data/aix.txt"
expect_row main cost=0.25 inclusive=1.5
expect_row __start cost=0 inclusive=1.5
expect_row __mcount cost=0.5 coverage=25

# Either table is enough.
sed '/A key to/,$d' "$data/gnu.txt" >flat.txt
load flat.txt
expect_row even cost=1 inclusive=
sed '1,/A key to/d' "$data/gnu.txt" >graph.txt
load graph.txt
expect_row main cost=0.1 inclusive=4

sed 's/$/\r/' "$data/gnu.txt" | iconv -t UTF-16 >windows.txt
expect_same_table "$data/gnu.txt" windows.txt

head -8 "$data/gnu.txt" >cut.txt
expect_refusal "cut.txt:8: the flat profile is cut short" table cut.txt
sed 's/^ 50.00/ 47.00/' "$data/gnu.txt" >outside.txt
load outside.txt
expect_text err "3 % of gprof's samples are in no row"
head -30 "$data/gnu.txt" >cut.txt
expect_refusal "cut.txt:30: the call graph is cut short" table cut.txt
sed '/ odd$/d' "$data/gnu.txt" >damaged.txt
expect_refusal "damaged.txt:8:" table damaged.txt
printf 'Flat profile:\n\nEach sample counts as 0.01 seconds.\n no time accumulated\n' >idle.txt
expect_refusal "no time" table idle.txt
