# shellcheck shell=bash
# A two-column paper takes a figure and a table as they are.
# shellcheck source=tests/lib.sh
. "$SOURCE_ROOT/tests/lib.sh"
need pdflatex kpsewhich pdftotext pdffonts
kpsewhich booktabs.sty >/dev/null || skip "LaTeX has no booktabs"

manifest=$SOURCE_ROOT/examples/haccmk/report.xml
profsheet figure -q "$manifest" --chart runs --width 3.33in --print -o runs.pdf
profsheet table -q "$manifest" --format latex --top 3 >table.tex
cat >paper.tex <<'END'
\documentclass[twocolumn]{article}
\usepackage{graphicx,booktabs}
\setlength{\textwidth}{7in}
\setlength{\columnsep}{0.33in}
\begin{document}
\begin{figure}\centering\includegraphics{runs}\caption{Time by run.}\end{figure}
\begin{table*}\centering\input{table}\caption{Time by function.}\end{table*}
Text.
\end{document}
END
pdflatex -interaction=nonstopmode -halt-on-error paper.tex >log || fail "$(tail -20 log)"
expect_no_text paper.log Overfull
pdftotext paper.pdf text
expect_text text "Profiled time (s)"
expect_text text 100.91
pdffonts paper.pdf >fonts
expect_no_text fonts "Type 3"
