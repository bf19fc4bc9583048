#!/bin/bash
# A snapshot gives the original's report, takes additions, and is refused when damaged.
# shellcheck source=tests/lib.sh
. "$SOURCE_ROOT/tests/lib.sh"

printf 'function,module,thread,time\nsolve,app,0,3\nsolve,app,1,2\n=copy,libx.so,0,0.125\n' >a.csv
printf 'function,module,thread,time\nsolve,app,0,4\nsolve,app,1,2\n=copy,libx.so,0,0.25\n' >b.csv
cat >study.xml <<'XML'
<report title="Kept" baseline="two">
  <run name="one" path="a.csv" wall="3.5"><meta name="flags" value="-I/home/ada/include"/></run>
  <run name="two" repeats="?.csv"/>
  <region name="hot"><function glob="sol*"/></region>
  <category name="Vendor"><module glob="libx*"/></category>
  <paragraph>By the author.</paragraph>
</report>
XML
profsheet snapshot study.xml -o study.psheet -q
profsheet report study.xml -o original -q >/dev/null
profsheet report study.psheet -o again -q >/dev/null
diff -r original again || fail "the snapshot's report differs"
profsheet snapshot study.psheet -o twice.psheet -q
cmp study.psheet twice.psheet || fail "a snapshot of a snapshot differs"

# Beside other inputs it gives its runs, with their repeats.
profsheet table study.psheet three=b.csv --by run --format csv -q >runs.csv
expect_equal "$(cell runs.csv run | xargs)" "one two three"
expect_equal "$(cell runs.csv repeats | xargs)" "1 2 1"

# Lone profiles that had the same name stay two runs.
mkdir gcc clang
cp a.csv gcc/run.csv
cp b.csv clang/run.csv
profsheet snapshot gcc/run.csv -o gcc.psheet -q
profsheet snapshot clang/run.csv -o clang.psheet -q
profsheet table gcc.psheet clang.psheet --format csv -q >two.csv
expect_equal "$(cell two.csv max function=solve | xargs)" "3 4"

expect_refusal "give -o" snapshot a.csv
expect_refusal "this is an input" snapshot a.csv -o a.csv

# lines LINE...: a snapshot as plain text, with | for tabs.
lines() { printf '%s\n' 'psheet|1' "$@" "end|$(($# + 2))" | tr '|' '\t'; }
head=('profile' 'event|time|s|1' 'thread' 'module|app|app')
lines "${head[@]}" 'later|record' 'function|solve|0|||||||later field' 'costs|0|0|0|2.5' >later.psheet
profsheet table later.psheet --format csv -q >later.csv
expect_equal "$(cell later.csv time function=solve)" 2.5

# refused TEXT LINE...
refused() {
    lines "${@:2}" >bad.psheet
    expect_refusal "$1" table bad.psheet
}
refused "bad.psheet:6: '1' cannot be the module" "${head[@]}" 'function|f|1'
refused "bad.psheet:6: '0' cannot be the file" "${head[@]}" 'function|f|0|0'
refused "bad.psheet:7: '0' cannot be the parent" "${head[@]}" 'function|f|0' 'frame|0|0'
refused "bad.psheet:7: this list needs pairs" "${head[@]}" 'function|f|0' 'costs|0|0|1|2'
refused "bad.psheet:7: this list needs pairs" "${head[@]}" 'function|f|0' 'costs|0|0|0'
refused "bad.psheet:2: this record needs a profile" 'module|app|app'
refused "has no profile" 'run|empty' 'run|next' "${head[@]}"
refused "it holds no profile"

sed 1s/1/2/ later.psheet >newer.psheet
expect_refusal "newer.psheet:1: this snapshot has format version 2" table newer.psheet
sed '$d' later.psheet >cut.psheet
expect_refusal "cut short" table cut.psheet
sed /^later/d later.psheet >gap.psheet
expect_refusal "lines are missing" table gap.psheet
cat study.psheet study.psheet >both.psheet
expect_refusal "more after the snapshot's end" table both.psheet

# No cut and no changed byte gives other figures.
size=$(wc -c <study.psheet)
profsheet table study.psheet --format csv -q >whole.csv
for ((at = 0; at < size; at += 23)); do
    head -c "$at" study.psheet >cut.psheet
    expect_refusal cut.psheet table cut.psheet
    { cat cut.psheet && printf '\x55' && tail -c "+$((at + 2))" study.psheet; } >changed.psheet
    status=0
    profsheet table changed.psheet --format csv -q >changed.csv 2>err || status=$?
    [ "$status" = 2 ] || cmp whole.csv changed.csv || fail "a change at byte $at gave status $status"
done

need zstd
zstd -dc study.psheet >plain
expect_text plain "-I~/include"
expect_no_text plain "$scratch"
