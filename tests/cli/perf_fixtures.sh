# shellcheck shell=bash
# Real recordings of tests/perf/tiny.c, which need no perf here. tests/perf/make_fixtures.sh made them.
# shellcheck source=tests/perf/lib.sh
. "$SOURCE_ROOT/tests/perf/lib.sh"

data=$SOURCE_ROOT/tests/data/perf-data
while read -r recording function nanoseconds; do
    table --symbols "$data" "$data/$recording"
    expect_cell cost "function=$function" "${nanoseconds}e-9"
done <"$data/expected.txt"

for recording in chains.data dwarf.data; do
    read -r leaf descend < <(awk -v file=$recording '$1 == file { cost[$2] = $3 / 1e9 }
        END { print cost["leaf"], cost["descend"] }' "$data/expected.txt")
    total=$(awk "BEGIN { print $leaf + $descend }")
    table "$data/$recording"
    expect_cell inclusive function=main "$total"
    expect_equal "$(cell out file function=descend):$(cell out line function=descend)" /fixture/tiny.c:18
    # Its three levels of recursion count once, and it leads to two thirds of leaf's work.
    expect_near "$(cell out inclusive function=descend)" "$(awk "BEGIN { print $descend + $leaf * 2 / 3 }")" 0.015
    table --inlined "$data/$recording"
    expect_cell cost function=churn "$leaf"
    expect_cell cost function=descend "$descend"
done

# The text of a recording gives what the recording does.
for option in --quiet --inlined; do
    table $option "$data/dwarf.data"
    paste <(cell out function) <(cell out cost) <(cell out inclusive) | sort >native
    table $option "$data/../perf-script/inlined.txt"
    paste <(cell out function) <(cell out cost) <(cell out inclusive) | sort | diff native - || fail "the text differs"
done

cp "$data/chains.data" .
table chains.data
expect_equal "$(cell out coverage 'function=[unknown]')" 100
expect_text err "Code in tiny has no names, as the recorded build is not here"

# perf's cache, and then a file of the right name but another build.
id=$(python3 -c 'import sys; print(open(sys.argv[1], "rb").read().split(b"\3\0\0\0GNU\0")[1][:20].hex())' "$data/tiny")
mkdir -p ".debug/.build-id/${id:0:2}/${id:2}"
cp "$data/tiny" ".debug/.build-id/${id:0:2}/${id:2}/elf"
table chains.data
expect_cost leaf
rm -r .debug
python3 -c 'import sys; open("tiny", "wb").write(open(sys.argv[1], "rb").read().replace(bytes.fromhex(sys.argv[2]), bytes(20)))' \
    "$data/tiny" "$id"
table chains.data
expect_no_text out leaf

cp -r "$data/threads.data" .
chmod -R u+w threads.data
rm threads.data/data.0
expect_refusal "threads.data/data.0: cannot open" table threads.data
