#!/bin/bash
# Publishing: what the site shows, and that nothing is ever lost.
# shellcheck source=tests/lib.sh
. "$SOURCE_ROOT/tests/lib.sh"
# shellcheck source=tests/nights.sh
. "$SOURCE_ROOT/tests/nights.sh"

# Night 4 is an outlier, and solve is half as slow again from night 9 on.
night() { publish_night "$1" "$2" "$([ "$2" -ge 9 ] && echo 1.5)" "$([ "$2" = 4 ] && echo 1.4)"; }
for day in 1 2 3 4 5 6 8 9 10 11; do night site "$day"; done
check_links site
expect_equal "$(grep -c '<entry>' site/feed.atom)" 1
expect_text site/feed.atom "since 2026-03-09 (c9)"
grep -Eq 'solve is (4[7-9]|5[0-3]) % slower' site/feed.atom || fail "the feed does not blame solve"
python3 -c 'import sys, xml.dom.minidom as m; [m.parse(f) for f in sys.argv[1:]]' site/feed.atom site/badge.svg
expect_text site/badge.svg regression
expect_text site/index.html "since 2026-03-09 (c9)"
expect_text site/latest.html nights/2026-03-11_1_
cmp site/latest.pdf site/nights/2026-03-11_*/report.pdf
expect_text site/nights/2026-03-08_*/index.html "2026-03-06 (c6)"
expect_near "$(cell site/runs.csv time date=2026-03-04)" 14 0.2
expect_near "$(cell site/functions.csv time label=c10 function=solve)" 1.5 0.03

# A new night leaves the old nights' files alone, and the same night again leaves all.
stamps site >before
night site 12
stamps site >after
comm -23 before after | grep -E '^./(nights|snapshots|assets)/' && fail "old files were written again"
night site 12
stamps site | cmp - after || fail "publishing an entry again changed the site"

# Neither the order of arrival nor a rebuild from the snapshots alone changes a byte.
for day in 12 3 1 10 2 9 4 11 6 5 8; do night shuffled "$day"; done
diff -r site shuffled || fail "the order of arrival shows"
mkdir bare
cp -r site/snapshots bare/
profsheet publish --site bare -q
diff -r site bare || fail "a rebuild differs"
echo junk >bare/.profsheet/index
night bare 12
diff -r site bare || fail "a damaged index is not made again"

# Other data under one date and label.
night_csv 99 >other.csv
stored=$(echo site/snapshots/2026-03-12_*.psheet)
cp "$stored" old.psheet
expect_refusal "different data is stored for 2026-03-12 with the label c12" \
    publish main=other.csv --site site --date 2026-03-12 --label c12
stamps site | cmp - after || fail "a refusal changed the site"
expect_status 0 publish main=other.csv --site site --date 2026-03-12 --label c12 --replace
cmp old.psheet site/snapshots/replaced/2026-03-12_*.psheet
expect_near "$(cell site/functions.csv time label=c12 function=solve)" 1 0.02

# Several entries a day keep their order, runs come and go, and labels stay text.
hostile='=../../<script>&"x'
for label in z "$hostile"; do
    profsheet publish main=other.csv extra=site.csv --site site --date 2026-03-13 --label "$label" -q
done
profsheet publish extra=other.csv --site site --date '2026-03-14 01:30:00 +0200' -q
expect_equal "$(cell site/runs.csv label run=extra | tr '\n' ' ')" "z '$hostile  "
expect_equal "$(cell site/runs.csv date run=extra | tail -n 1)" "2026-03-13 23:30:00"
grep -r -l -F '<script>&' site --include='*.html' --include='*.atom' && fail "a label is markup"
profsheet publish --site site --commit-url 'https://example.org/commit/{}' --title 'Our <solver>' -q
night site 15
expect_text site/index.html 'href="https://example.org/commit/c15"'
expect_text site/index.html 'commit/%3D..%2F..%2F%3Cscript%3E%26%22x"'
expect_text site/feed.atom 'Our &lt;solver&gt;'
check_links site

for date in 03/04/2026 2026-02-30 yesterday ''; do
    expect_refusal "--date cannot be" publish other.csv --site site --date "$date"
done
for url in 'javascript:alert({})' 'https://ci:token@example.org/{}' https://example.org/commit/; do
    expect_refusal "--commit-url needs" publish --site site --commit-url "$url"
done
expect_refusal "no input to store" publish --site site --label c1
expect_refusal "no site is stored here" publish --site nowhere
[ ! -e nowhere ] || fail "a rebuild made a folder"
SOURCE_DATE_EPOCH=86400 profsheet publish other.csv --site dated -q
expect_equal "$(cell dated/runs.csv date)" 1970-01-02

# A date in a file's name is no part of the run's.
cp other.csv solver-2026-03-01.csv
night_csv 98 >solver-20260302_0230.csv
profsheet publish solver-2026-03-01.csv --site named --date 2026-03-01 -q
profsheet publish solver-20260302_0230.csv kept-2026-03-01=other.csv --site named --date 2026-03-02 -q
expect_equal "$(cell named/runs.csv run | xargs)" "solver solver kept-2026-03-01"
expect_status 0 gate solver-20260302_0230.csv --site named --limit 5%

printf 'function,cost,unit\nsolve,5000,cycles\n' >cycles.csv
profsheet publish solver=cycles.csv --site named --date 2026-03-03 -q
expect_text named/index.html "Left out: 2 nights on which the run was cut short, or not measured in cycles."

# Other people's files.
mkdir -p shared/snapshots shared/assets
for file in CNAME assets/site.css snapshots/mine.psheet index.html; do echo mine >"shared/$file"; done
expect_refusal "shared/index.html: profsheet did not write this file" publish other.csv --site shared
mv shared/index.html shared/about.txt
night shared 1
profsheet publish --site shared -q
expect_equal "$(cat shared/{CNAME,assets/site.css,snapshots/mine.psheet,about.txt} | xargs)" "mine mine mine mine"

# A damaged snapshot is named, and a later release's is refused.
damaged=$(cd bare && echo snapshots/2026-03-05_*.psheet)
printf 'xxxx' | dd of="bare/$damaged" bs=1 seek=60 conv=notrunc status=none
expect_status 0 publish main=other.csv --site bare --date 2026-03-13 -q
expect_text err "$damaged"
expect_text bare/index.html "$damaged"
expect_equal "$(cell bare/runs.csv label | xargs)" "c1 c2 c3 c4 c6 c8 c9 c10 c11 c12"
check_links bare
printf 'psheet\t2\n' >"bare/$damaged"
stamps bare >before
expect_refusal "$damaged:1: this snapshot has format version 2" publish --site bare
expect_refusal "$damaged:1: this snapshot has format version 2" gate main=other.csv --site bare
stamps bare | cmp - before || fail "an older release rewrote the site"

# Publishes at once all land.
for label in a b c d e f; do
    profsheet publish main=other.csv --site together --date 2026-03-01 --label "$label" -q &
done
wait
expect_equal "$(cell together/runs.csv label | sort | xargs)" "a b c d e f"
check_links together

# The example, and the marks of a new compiler.
bash "$SOURCE_ROOT/examples/nightly/publish.sh" "$PROFSHEET" example
expect_equal "$(grep -o 'since 2026-03-..' example/feed.atom | cut -c 15- | xargs)" "28 28 19 11 11"
expect_text example/feed.atom "radiation::longwave is 4"
expect_text example/index.html "The compiler changed from clang 19.1 to clang 20.1."
expect_text example/index.html "new compiler"
expect_text example/index.html simulated
check_links example
