# shellcheck shell=bash
# The report command: its files, its sections for different inputs, and the details of rows.
# shellcheck source=tests/lib.sh
. "$SOURCE_ROOT/tests/lib.sh"
need pdftotext pdfinfo

sections() { grep -o '<section[^>]* id="[a-z]*"' "$1" | sed 's/.*id="//; s/"//' | xargs; }

cat >runs.csv <<'END'
run,thread,function,module,file,line,time
gcc,0,"step(Grid&, int)",app,step.cpp,20,6
gcc,1,"step(Grid&, int)",app,step.cpp,20,6
gcc,0,fill.constprop.0,app,fill.cpp,7,2
clang,0,"step(Grid&, int)",app,step.cpp,20,4
clang,1,"step(Grid&, int)",app,step.cpp,20,4
clang,0,fill,app,fill.cpp,7,2
END
cat >report.xml <<'END'
<report>
  <run path="runs.csv" select="gcc"><meta name="flags" value="-g -O2"/><meta name="machine" value="Grace"/></run>
  <run path="runs.csv" select="clang"><meta name="flags" value="-g -O3"/><meta name="machine" value="Grace"/></run>
</report>
END

expect_status 0 report report.xml -o all
expect_text out all/report.html
expect_text out all/report.pdf
expect_equal "$(sections all/report.html)" "summary changes functions regions threads runs notices"
for wanted in 'href="report.pdf"' "clang against gcc" "Names joined" "fill.constprop.0" "step.cpp:20" "Functions in gcc"; do
    expect_text all/report.html "$wanted"
done
pdftotext -layout all/report.pdf paper.txt
for wanted in "Serial phases" "Full names" "step(Grid&, int)" "Max thread" "Load balance" "Grace"; do
    expect_text paper.txt "$wanted"
done
grep -Eq 'Flags in common +-g$' paper.txt || fail "the shared flags are not apart"
grep -Eq 'clang +-O3 ' paper.txt || fail "the differing flags are not listed"

profsheet report -q report.xml -o again --jobs 1
cmp all/report.html again/report.html
cmp all/report.pdf again/report.pdf

profsheet report -q report.xml -o page --format html
expect_equal "$(ls page)" report.html
expect_no_text page/report.html 'href="report.pdf"'
profsheet report -q report.xml -o letter --format pdf --paper letter
pdfinfo letter/report.pdf >info
expect_text info "612 x 792"

# What has no data is left out.
printf 'function,coverage\nsolve,75\nsetup,25\n' >shares.csv
profsheet report -q shares.csv -o shares
expect_equal "$(sections shares/report.html)" "summary functions runs notices"
printf 'main;solve;dot 60\nmain;solve 30\nmain;setup 10\n' >old.folded
printf 'main;solve;dot 20\nmain;solve 30\nmain;setup 10\n' >new.folded
profsheet report -q old=old.folded new=new.folded -o stacks
expect_text stacks/report.html 'id="chart-flame"'
expect_text stacks/report.html "Callers in new"

awk 'BEGIN { print "run,function,time"
    for (run = 1; run <= 50; run++) for (f = 1; f <= 30; f++) printf "run%d,f%d,%f\n", run, f, (100 - run) / f }' >fifty.csv
profsheet report -q fifty.csv -o fifty
pdftotext fifty/report.pdf fifty.txt
expect_text fifty.txt "15 other functions"
profsheet report -q fifty.csv -o fifty --top 0 --format pdf
pdftotext fifty/report.pdf fifty.txt
expect_text fifty.txt f30
profsheet report -q fifty.csv -o fifty --template brief --format pdf
pdfinfo fifty/report.pdf | grep -Eq '^Pages: +1$' || fail "brief takes more than a page"

# Nothing is written unless all of it can be.
mkdir guarded
cp runs.csv guarded/report.html
expect_status 2 report guarded/report.html -o guarded
expect_equal "$(ls guarded)" report.html
cmp runs.csv guarded/report.html
expect_refusal "html, pdf" report runs.csv --format docx
expect_refusal "letter" report runs.csv --paper b5
[ ! -e report ] || fail "a refused report left files"
