# shellcheck shell=bash
# The PDF as other programs see it: sound, searchable, anonymous, repeatable, and with no cell lost.
# shellcheck source=tests/lib.sh
. "$SOURCE_ROOT/tests/lib.sh"
need qpdf pdffonts pdftotext pdfinfo
unset SOURCE_DATE_EPOCH

# expect_sound FILE: also leaves its text in the file "text".
expect_sound() {
    qpdf --check "$1" >checked || fail "qpdf finds fault with $1: $(cat checked)"
    pdffonts "$1" | tail -n +3 >fonts
    [ -s fonts ] || fail "$1 has no text"
    expect_no_text fonts "Type 3"
    expect_equal "$(awk '$(NF - 4) != "yes"' fonts)" ""
    pdftotext -layout "$1" text
}

# runs COUNT FUNCTIONS: tidy CSV in which every cell has a count of its own.
runs() {
    awk -v runs="$1" -v functions="$2" 'BEGIN {
        print "run,function,module,cost,unit"
        for (r = 1; r <= runs; r++) for (f = 1; f <= functions; f++) printf "v%d,fill%d,app,%d,Ir\n", r, f, 100 * f + r
    }'
}

# Eleven runs by six metrics.
mkdir whole
cat >whole/layout.xml <<'XML'
<layout title="All"><section id="all" title="Functions">
  <table by="function" top="1" print="coverage time max threads dev_coverage dev_time"/>
</section></layout>
XML
example=$SOURCE_ROOT/examples/ipic3d/report.xml
expect_status 0 report "$example" --template ./whole --format pdf -o wide
expect_sound wide/report.pdf
expect_equal "$(grep mover_PC_AoS text | grep -oE ' [0-9]+(\.[0-9]+)?\b' | wc -l)" 66

# Fifty runs: every cell is there, and every page of the table has its head.
runs 50 70 >fifty.csv
expect_status 0 report fifty.csv --top 0 --format pdf -o fifty
expect_sound fifty/report.pdf
expect_equal "$(tail -n +2 fifty.csv | cut -d, -f4 | sort | comm -23 - <(tr -d , <text | tr -s ' ' '\n' | sort -u))" ""
python3 - <<'PYTHON' || fail "a page has no head or no number, or ends in a heading"
import re
for number, page in enumerate(open("text", encoding="utf-8").read().split("\f")[:-1], 1):
    lines = [line.strip() for line in page.splitlines() if line.strip()]
    assert lines[-1].split()[-1] == str(number), lines[-1]
    assert lines[-2] not in ("What changed", "Functions", "Modules", "By kind of code", "Runs", "Notes"), number
    if re.search(r"^ *fill\d+( +[\d,.]+){6}", page, re.M):
        assert re.search(r"^ *Function ", page, re.M), number
PYTHON

# Bookmarks, links and the page size.
expect_status 0 report "$example" --format pdf --paper letter -o first
expect_sound first/report.pdf
pdfinfo first/report.pdf >info
expect_text info "612 x 792"
qpdf --qdf --object-streams=disable first/report.pdf plain.pdf
expect_text plain.pdf "/Title (What changed)"
expect_text plain.pdf "/Subtype /Link"
pdfinfo -dests first/report.pdf >places
while read -r place; do expect_text places "\"$place\""; done < <(sed -n 's|.*/Dest (\(.*\)).*|\1|p' plain.pdf)

# Nothing tells who made it, where or when, and the bytes repeat.
for secret in /Author /CreationDate "$SOURCE_ROOT" "$scratch"; do expect_no_text plain.pdf "$secret"; done
TZ=Asia/Tokyo LC_ALL=C LANGUAGE=zh_TW expect_status 0 report "$example" --format pdf --paper letter -o second
cmp first/report.pdf second/report.pdf
SOURCE_DATE_EPOCH=86400 expect_status 0 report "$example" --format pdf -o dated
pdfinfo -isodates dated/report.pdf >info
expect_text info "1970-01-02T00:00:00"

# Any script, and a name too long for a page.
long=$(printf 'Layer<%.0s' {1..900})
printf '%s\n' run,function,time "größe,Δt_μ,5" "größe,文方一,4" "größe,it's_(x\\y,3" "größe,🔥,2" "größe,f<$long>(int),1" \
    "größe,office,1" >names.csv
expect_status 0 report names.csv --title "l'été (文)" --format pdf -o names
expect_sound names/report.pdf
for name in größe Δt_μ "it's_(x\\y" office "l'été"; do expect_text text "$name"; done
if fc-list :lang=ja | grep . >/dev/null; then expect_text text 文方一; fi

# A figure's page is exactly as wide as was asked.
expect_status 0 figure names.csv --chart functions --width 3.33in --print -o figure.pdf
expect_sound figure.pdf
pdfinfo figure.pdf >info
expect_text info "239.76 x"
expect_status 0 figure names.csv --chart functions --width 3.33in -o figure.svg
expect_text figure.svg 'width="239.76pt"'
expect_status 0 figure names.csv --chart functions --width 3.33in -o figure.png
expect_equal "$(python3 -c '
import struct
print(*struct.unpack(">16xI17x4sI", open("figure.png", "rb").read(45)))')" "999 b'pHYs' 11811"

# A template's own font and page reach the PDF.
mkdir mine
cp "$SOURCE_ROOT/fonts/SourceSans3-Semibold.ttf" mine/heavy.ttf
echo '<theme><page orientation="landscape"/><font role="code" file="heavy.ttf"/></theme>' >mine/theme.xml
expect_status 0 report "$example" --template ./mine --format pdf -o themed
expect_sound themed/report.pdf
expect_no_text fonts SourceCodePro
pdfinfo themed/report.pdf >info
expect_text info "841.89 x 595.276"
