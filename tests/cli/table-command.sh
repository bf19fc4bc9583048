# shellcheck shell=bash
# The table command's rows, columns and units, on values worked out by hand.
# shellcheck source=tests/lib.sh
. "$SOURCE_ROOT/tests/lib.sh"

cat >runs.csv <<'END'
run,thread,function,module,file,line,time
old,0,solve,app,solve.c,10,6
old,1,solve,app,solve.c,10,4
old,0,setup,app,main.c,3,2
old,1,setup,app,main.c,3,4
new,0,solve,app,solve.c,10,2
new,1,solve,app,solve.c,10,2
new,0,setup,app,main.c,3,1
new,1,setup,app,main.c,3,1
new,0,sin,libm.so.6,,,1
new,1,sin,libm.so.6,,,1
END

profsheet table runs.csv --format csv >functions.csv
for expected in coverage=62.5 time=5 cost=10 max=6 threads=2 imbalance=1.2 delta= speedup= verdict= \
    unit=s time_unit=s module=app file=solve.c line=10; do
    expect_equal "$(cell functions.csv "${expected%=*}" run=old function=solve)" "${expected#*=}"
done
for expected in time=2 delta=-3 speedup=2.5 verdict=faster; do
    expect_equal "$(cell functions.csv "${expected%=*}" run=new function=solve)" "${expected#*=}"
done
expect_equal "$(cell functions.csv run function=sin)" new
expect_equal "$(cell functions.csv verdict function=sin)" new
for column in inclusive wall gflops samples efficiency time_margin delta_margin id; do
    head -1 functions.csv | tr -d '\r' | tr , '\n' | grep -qx "$column" || fail "no column $column"
done

# Every level.
while read -r level column wanted keys; do
    profsheet table runs.csv --format csv --by "$level" >level.csv
    # shellcheck disable=SC2086
    expect_equal "$(cell level.csv "$column" $keys | head -1)" "$wanted"
done <<'END'
module time 3 run=new module=app
region time 5 run=old region=solve.c:10
category time 1 run=new category=math
thread cost 8 run=old
run speedup 2 run=new
run load_balance 1 run=old
END

# The rest adds up in one row, and data is whole unless --top says otherwise.
profsheet table runs.csv --top 1 --columns time >top.txt
grep -Eq '^2 other functions +3\.000 +2\.000$' top.txt || fail "no rest in $(cat top.txt)"
grep -Eq '^Total +8\.000 +4\.000$' top.txt || fail "no total in $(cat top.txt)"
echo '<report top="1"><run path="runs.csv"/></report>' >top.xml
expect_equal "$(profsheet table top.xml --format csv | wc -l)" 6
expect_equal "$(profsheet table top.xml --format csv --top 1 | wc -l)" 3

profsheet table runs.csv --by thread --columns time >threads.txt
expect_no_text threads.txt Total

profsheet table runs.csv --metric speedup >speedup.txt
expect_text speedup.txt "2.50×"
expect_no_text speedup.txt "Time (s)"

# People see a prefix, and data stays in the base unit.
printf 'function,time\nf,0.000120\ng,0.000030\n' >short.csv
profsheet table short.csv >short.txt
expect_text short.txt "Time (µs)"
expect_text short.txt "120.0"
profsheet table short.csv --format csv >data.csv
expect_near "$(cell data.csv time function=f)" 0.00012 1e-12
printf 'function,cost,unit\nf,3000000000,cycles\ng,1000000000,cycles\n' >counts.csv
profsheet table counts.csv >counts.txt
expect_text counts.txt "Cost (G cycles)"

# Amounts in different units are never put side by side.
profsheet table -q a=short.csv b=counts.csv >mixed.txt
expect_text mixed.txt "Coverage (%)"
expect_text mixed.txt "Change (points)"

expect_refusal "did you mean 'time'" table runs.csv --columns tme
expect_refusal "did you mean 'module'" table runs.csv --by modul
expect_refusal "no values in these columns" table runs.csv --columns gflops
expect_refusal "no figures for each thread" table short.csv --by thread
