# shellcheck shell=bash
# Tidy CSV, clean and as people save it.
# shellcheck source=tests/lib.sh
. "$SOURCE_ROOT/tests/lib.sh"
data=$SOURCE_ROOT/tests/data/csv

# table TEXT [OPTION...]: the table of a file with this text, into out.
table() {
    printf '%b' "$1" >in.csv
    expect_status 0 table in.csv --format csv "${@:2}"
}
refused() {
    printf '%b' "$2" >in.csv
    expect_refusal "in.csv:$1" table in.csv
}

profsheet table "$data/runs.csv" --format csv >clean.csv
expect_equal "$(cell clean.csv coverage run=gcc function=solve)" 65
expect_equal "$(cell clean.csv max run=gcc 'function=Grid<int, 3>::fill')" 2.5
expect_equal "$(cell clean.csv run function=écrire)" gcc

# Threads of 8 s and 4 s, of which work has 6 s and 4 s.
profsheet table "$data/threads.csv" --format csv >threads.csv
for figure in coverage=83.3333 time=6.6667 cost=10 max=6 threads=2 dev_time=1.4142 dev_coverage=17.6777 gflops=2.25; do
    expect_near "$(cell threads.csv "${figure%=*}" function=work)" "${figure#*=}" 0.0001
done
expect_equal "$(cell threads.csv gflops function=setup)" ""

table 'function,time\na,1.5\nb,1234.5\nc,0.25\n'
mv out plain.csv
for saved in \
    '\xef\xbb\xbfTimings of May, node 3\r\n\r\nFUNCTION;Time (ms)\r\na;1.500\r\n;\r\nb;1.234.500\r\nc;250,0\r\n' \
    'sep=;\nFunction;Time [s]\na;1,500\nb;1 234,5\nc;0,25\nTotal;1236,25\n' \
    'note\ttime_us\tfunction\n"two\nlines"\t1.5e6\ta\n\t1,234,500,000\tb\nnote\ttime_us\tfunction\n\t250000\tc' \
    '# function, time\r a , 1.5\r# a remark\r"b", "1,234.5"\rc,.25\rd,NA\r'; do
    table "$saved"
    cmp out plain.csv || fail "another result for $saved"
done

table 'function;time;max\na;6.000;6.5\n'
expect_equal "$(cell out time)" 6
table 'function,cost,unit\nf,3,cycles\ng,1,cycles\n'
expect_equal "$(cell out coverage function=f),$(cell out time_unit function=f)" 75,cycles
table 'function,time,unit\nf,3,s\ng,1000,ms\ntotal,1,s\n'
expect_equal "$(cell out coverage function=total)" 20
table 'function,coverage\nf,75 %\ng,25%\n'
expect_equal "$(cell out coverage function=f),$(cell out time function=f)" 75,
table 'rank,thread,function,time\n0,main,f,1\n1,main,f,3\n1,io,f,2\n' --by run
expect_equal "$(cell out ranks),$(cell out threads),$(cell out time)" 2,3,3

# Rows of one function add up, but have no maximum. An id or a position keeps namesakes apart.
table 'function,time,max\nf,1,1\nf,2,2\n'
expect_equal "$(cell out time),$(cell out max)" 3,
table 'function,id,time\nf,1,1\nf,2,2\n'
expect_equal "$(cell out time | xargs)" "2 1"
table 'function,file,time\nf,a.c,1\nf,b.c,2\n'
expect_equal "$(cell out file | xargs)" "b.c a.c"

# The program's own output gives the same figures again.
table "function,cost,unit,time,inclusive\n@plt_start@,300,cycles,1.5,400\n'quoted,100,cycles,0.5,100\n"
expect_text out "'@plt_start@"
for first in out clean.csv threads.csv; do
    profsheet table $first --format csv >again.csv
    for column in run function module file line coverage time cost inclusive max threads dev_time gflops unit time_unit; do
        expect_equal "$(cell again.csv $column)" "$(cell $first $column)"
    done
done

refused "3: 'fast' under 'time' is not a number" 'function,time\na,1\nb,fast\n'
refused "2: '-1' under 'time'" 'function,time\na,-1\n'
refused "2: '1,234' under 'time' leaves it unclear" 'function\ttime\na\t1,234\n'
refused "2: '6.000' under 'time' leaves it unclear" 'function;time\na;6.000\nb;950\n'
refused "2: the row has 3 cells under 2 headings" 'function,time\nmap<int, int>,1\n'
refused "2: a quote is never closed" 'function,time\n"a,1\nb,2\n"c",3\n'
refused "3: the last row has 2 of 3 cells" 'function,time,max\na,1,1\nb,1'
refused "3: the cell under 'run' is empty" 'run,function,time\ngcc,a,1\n,b,1\n'
refused "3: the unit differs" 'function,cost,unit\na,1,cycles\nb,1,bytes\n'
refused "2: the text is not UTF-8" 'function,time\n\xe9crire,1\n'
refused "1: 'time (gcc)' and 'time (clang)' are both" 'function,time (gcc),time (clang)\na,1,2\n'
refused "1: shares of different threads" 'function,thread,coverage\na,0,100\n'
refused "1: no row under the headings" 'function,time\n'
refused " there are no samples or costs" 'function,time\na,0\n'
