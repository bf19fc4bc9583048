# shellcheck shell=bash
# ONE View's Compare Functions page: saved, pasted and as Markdown.
# shellcheck source=tests/lib.sh
. "$SOURCE_ROOT/tests/lib.sh"
data=$SOURCE_ROOT/tests/data/oneview
kernel='kernel<int>(std::vector<int>&)...'

for form in page.html pasted.txt table.md; do
    profsheet table "$data/$form" --format csv --exact-names >"$form.csv"
    expect_equal "$(cell "$form.csv" time run=orig "function=$kernel" | xargs)" "6 3"
    # Only the row pairs one of two namesakes across the runs.
    expect_equal "$(cell "$form.csv" delta run=tuned "function=$kernel")" -4
    for figure in coverage=50 max=2.1 threads=4 gflops=37.5 dev_coverage=0.4 dev_time=0.05; do
        expect_equal "$(cell "$form.csv" "${figure%=*}" run=tuned "function=$kernel")" "${figure#*=}"
    done
    expect_equal "$(cell "$form.csv" run 'function=Mask::operator|(Mask)')" tuned
    expect_equal "$(cell "$form.csv" gflops 'function=Mask::operator|(Mask)')" ""
    expect_equal "$(cell "$form.csv" module run=orig function=__memset_sve)" libc.so.6
done
cmp page.html.csv pasted.txt.csv
sed 's/ /\xc2\xa0/g' "$data/pasted.txt" | profsheet table - --format csv --exact-names | cmp - pasted.txt.csv
expect_equal "$(cell pasted.txt.csv time file=kernel.hpp line=12 | xargs)" "6 3 2"

# Runs of one name are no repeats, and old pages write 0 threads for an absent function.
printf 'Name\tModule\tCoverage (%%)\tNb Threads\nrun_0\trun_0\trun_0\trun_0\nf\ta\t100\t0\t1\t0\ng\ta\t0\t100\t0\t1\n' >old.txt
profsheet table old.txt --format csv >old.csv
expect_equal "$(cell old.csv run function=f),$(cell old.csv run function=g)" "run_0,run_0 (2)"

head -n 5 "$data/table.md" >top.md
expect_status 0 table top.md
expect_text err "hold only 90 %"

head -n 9 "$data/pasted.txt" >groups.txt
expect_refusal "groups.txt: this ONE View page holds no function table" table groups.txt
head -c -40 "$data/table.md" >cut.md
expect_refusal "cut.md:7: the row has" table cut.md
head -c -100 "$data/page.html" >cut.html
expect_refusal "cut.html: the page ends within a table" table cut.html
sed 3d "$data/table.md" >headless.md
expect_refusal "headless.md:3: this row should name the runs" table headless.md
sed 's/37.50/fast/' "$data/table.md" >word.md
expect_refusal "word.md:4: 'fast' is not a figure" table word.md
