#!/bin/bash
# The five formats of a table: their layout, odd names, and that pdflatex sets the LaTeX.
# shellcheck source=tests/lib.sh
. "$SOURCE_ROOT/tests/lib.sh"

cat >one.csv <<'END'
run,function,module,time
a,solve,app,12
a,中文,app,3
a,small,libx.so,1
b,solve,app,10
b,中文,app,2
c,solve,app,11
END
profsheet table one.csv --top 2 >text
diff - text <<'END'
                          Time (s)
Function          Module      a      b      c
----------------  ------  -----  -----  -----
solve             app     12.00  10.00  11.00
中文              app      3.00   2.00      –
1 other function           1.00   0.00   0.00
Total                     16.00  12.00  11.00
END
profsheet table one.csv --format markdown >table.md
expect_text table.md "| \`solve\` | app | 12.00 | **10.00** | 11.00 |"

# Every name comes back from the CSV and the JSON as it went in.
python3 - <<'END'
import csv, json
names = ['@plt_start@', '=1+1', "'=quoted", 'f(a, "b")', 'x</script>', r'\input{/none}', '[opt]*', 'a|b`c',
         '$%&#_^~{}', 'éÅąßþ', 'Δλέ', '中文🙂', '--!`<<']
json.dump(names, open('names.json', 'w'))
with open('odd.csv', 'w', encoding='utf-8', newline='') as file:
    rows = [[run, repeat, "'" * (name[0] == "'") + name, 100 - 7 * index + repeat + len(run)]
            for run in ['gcc -O3 & 100%', '[x]_$y^{z}'] for repeat in (1, 2, 3) for index, name in enumerate(names)]
    csv.writer(file).writerows([['run', 'repeat', 'function', 'time']] + rows)
END
profsheet table odd.csv --exact-names --format csv >tidy.csv
expect_text tidy.csv ",'@plt_start@,"
expect_text tidy.csv ",''=quoted,"
profsheet table tidy.csv --exact-names --format json >tidy.json
python3 - <<'END'
import json
records = json.load(open('tidy.json', encoding='utf-8'))
assert [record['function'] for record in records] == 2 * json.load(open('names.json')), records
assert records[0]['time'] == 116 and records[0]['gflops'] is None, records[0]
END

# Repeats of 115, 116 and 117 have a margin of 4.303 / sqrt(3).
profsheet table odd.csv --exact-names --format latex >odd.tex
expect_text odd.tex 'r@{\,}l'
# shellcheck disable=SC2016 # the dollars are for TeX
expect_text odd.tex '116.0 & $\pm${}2.5 & {\fontseries{b}\selectfont 112.0} & $\pm${}2.5'

need pdflatex pdftotext pdffonts kpsewhich
kpsewhich booktabs.sty >/dev/null || skip "LaTeX has no booktabs"
profsheet table --quiet "$SOURCE_ROOT/examples/ipic3d/report.xml" --top 70 --format latex >wide.tex
cat >paper.tex <<'END'
\documentclass{article}
\usepackage{booktabs}
\setlength{\textwidth}{7in}\setlength{\textheight}{9in}\setlength{\oddsidemargin}{-.25in}
\setlength{\topmargin}{-.5in}\setlength{\parindent}{0pt}
\begin{document}
\input{odd}\par
\input{wide}
\end{document}
END
pdflatex -halt-on-error -interaction=nonstopmode paper.tex >log || fail "pdflatex: $(tail -n 20 log)"
expect_no_text log Overfull
pdffonts paper.pdf >fonts
expect_no_text fonts 'Type 3'
pdftotext -layout paper.pdf paper.txt
expect_text paper.txt '\input{/none}'
expect_text paper.txt '[U+4E2D][U+6587]'
expect_text paper.txt 22.75
