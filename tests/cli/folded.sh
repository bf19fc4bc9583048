# shellcheck shell=bash
# Folded stacks.
# shellcheck source=tests/perf/lib.sh
. "$SOURCE_ROOT/tests/perf/lib.sh"

stacks=$SOURCE_ROOT/tests/data/folded/stacks.folded
sed 's/$/\r/' "$stacks" >windows.folded
sort "$stacks" | gzip >sorted.folded.gz
for file in "$stacks" windows.folded sorted.folded.gz; do
    table "$file"
    expect_cell cost function=multiply 40
    expect_cell cost 'function=std::map<int, char>::find(int const&)' 12
    expect_cell cost 'function=<[u8; 32] as Hash>::hash' 0.5
    expect_cell cost function=solve 5
    expect_cell inclusive function=solve 57
    expect_cell inclusive 'function=read input' 2.5
    expect_cell inclusive function=main 60
    expect_equal "$(cell out unit function=main)" samples
done
table --by category "$stacks"
expect_cell cost category=kernel 2.5
expect_status 0 table "$stacks"
expect_text out 66.67

echo "<report><run path='$stacks' unit='ms'/></report>" >report.xml
table report.xml
expect_cell time function=multiply 0.04

printf 'main;solve 3\nmain;sol' >cut.folded
expect_refusal "cut.folded:2: a folded stack must end with a blank and its count" table cut.folded
printf 'main;solve 3 4\nmain 1 0\n' >two.folded
expect_refusal "two counts" table two.folded
