# shellcheck shell=bash
# A changed template changes the page and the PDF alike, and a mistake in one is named with its line.
# shellcheck source=tests/lib.sh
. "$SOURCE_ROOT/tests/lib.sh"
need pdftotext pdfinfo pdfimages

cat >runs.csv <<'END'
run,function,module,time
old,"solve(int, double)",app,8
old,setup,app,2
new,"solve(int, double)",app,3
new,setup,app,2
END
cat >report.xml <<'END'
<report title="Solver">
  <run path="runs.csv"><meta name="machine" value="Grace"/></run>
  <paragraph>Opening words.</paragraph>
  <paragraph section="costs">Costs ${runs} &lt;b&gt;here&lt;/b&gt;.</paragraph>
</report>
END

mkdir own
cat >own/layout.xml <<'END'
<layout title="Lab: ${title}" numbered="yes">
  <section id="intro" title="Introduction">
    <text>Of ${runs} runs on ${fact:machine}, <b>${fastest}</b> wins by ${speedup} for $$5.</text>
    <text>Never shown: ${ranks} ranks.</text>
    <text if="repeats">Never shown either.</text>
    <text unless="repeats">No repeats; see <a href="#costs">the costs</a> and <a href="#gone">nothing</a>.</text>
    <text medium="paper">Only on paper.</text>
    <text medium="screen">Only on screen.</text>
    <paragraphs/>
    <heading>Lost heading</heading>
    <chart name="scaling"/>
  </section>
  <section id="gone" title="Lost section"><text>Lost text.</text><chart name="threads"/></section>
  <section id="costs" title="Costs">
    <chart name="functions" top="1" vertical="yes">My caption.</chart>
    <table by="function" columns="coverage speedup"/>
    <chart name="changes"/>
  </section>
</layout>
END
profsheet report -q report.xml --template own
pdftotext -layout report/report.pdf paper.txt
sed 's/<[^>]*>//g' report/report.html >screen.txt
for text in paper.txt screen.txt; do
    # shellcheck disable=SC2016
    for wanted in "Lab: Solver" 'Of 2 runs on Grace, new wins by 2.00× for $5.' "No repeats; see" "Opening words." \
        'Costs ${runs}' "Figure 1. My caption." "Figure 2. What changed from old to new" "Table 1." "Coverage (%)"; do
        expect_text $text "$wanted"
    done
    for unwanted in "Never shown" "Lost heading" "Lost section" "Lost text"; do
        expect_no_text $text "$unwanted"
    done
done
expect_text paper.txt "Only on paper."
expect_no_text paper.txt "Only on screen."
expect_text screen.txt "Only on screen."
expect_no_text screen.txt "Only on paper."
expect_text paper.txt "<b>here</b>"
expect_text report/report.html 'href="#costs"'
expect_no_text report/report.html 'href="#gone"'

profsheet figure -q runs.csv --chart runs -o own/logo.png
sed -i 's/numbered="yes"/logo="logo.png"/' own/layout.xml
profsheet report -q report.xml --template own
expect_text report/report.html "data:image/png"
expect_equal "$(pdfimages -list report/report.pdf | awk '$3 == "image" { print $1, $4 }')" "1 999"

expect_refusal "report.xml:4: the template has no section 'costs'" report report.xml

for example in ipic3d kripke haccmk; do
    profsheet report -q "$SOURCE_ROOT/examples/$example/report.xml" --template brief --format pdf
    expect_equal "$(pdfinfo report/report.pdf | awk '/^Pages/ { print $2 }')" 1
done
profsheet report -q runs.csv --template paper --format pdf
pdftotext report/report.pdf paper.txt
for wanted in "Figure 1." "Table 1." "How the data was measured" "executed once" "solve(int, double)"; do
    expect_text paper.txt "$wanted"
done

# refuses MESSAGE ELEMENT: the element stands on line 3.
refuses() {
    printf '<layout>\n<section id="a" title="A">\n%s\n</section>\n</layout>\n' "$2" >own/layout.xml
    expect_refusal "$1" report runs.csv --template own -o refused
    expect_text err "layout.xml:3: "
    [ ! -e refused ] || fail "a refused report left files"
}

refuses "did you mean 'chart'" '<chrt name="runs"/>'
refuses "did you mean 'runs'" '<chart name="rns"/>'
refuses "choices are runs, functions" '<chart/>'
refuses "cannot show 'max'" '<chart name="runs" metric="max"/>'
refuses "did you mean 'columns'" '<table colums="time"/>'
refuses "did you mean 'speedup'" '<table columns="time speedups"/>'
refuses "did you mean 'module'" '<table by="modules"/>'
refuses "is no count" '<table top="-1"/>'
refuses "screen, paper" '<text medium="pdf">x</text>'
# shellcheck disable=SC2016
refuses "did you mean 'fastest'" '<text>${fastes}</text>'
# shellcheck disable=SC2016
refuses "has no '}'" '<text>${fastest</text>'
refuses "cannot link to" '<text><a href="javascript:alert(1)">x</a></text>'
refuses "cannot hold text" '<findings>x</findings>'
refuses "cannot hold <script>" '<text><script/></text>'

for logo in ../runs.csv /etc/passwd https://example.org/logo.png layout.xml; do
    echo "<layout logo=\"$logo\"><section id=\"a\" title=\"A\"><findings/></section></layout>" >own/layout.xml
    expect_refusal "layout.xml:1: " report runs.csv --template own
done
expect_refusal "did you mean 'paper'" report runs.csv --template papr

# The manual lists every element, value and column.
# choices ELEMENT: what the message offers in place of a wrong name.
choices() {
    printf '<layout><section id="a" title="A">%s</section></layout>' "$1" >own/layout.xml
    expect_status 2 report runs.csv --template own
    sed 's/.*choices are //; s/[,.]//g' err
}
# shellcheck disable=SC2016
for name in $(choices '<zzz/>') $(choices '<text>${zzz}</text>') $(choices '<table columns="zzz"/>') $(choices '<chart/>'); do
    grep -Eq "[\`<{]${name}[\`>} /]" "$SOURCE_ROOT/docs/templates.md" || fail "docs/templates.md lacks $name"
done
