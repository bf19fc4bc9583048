# shellcheck shell=bash
# The figure command's choices, from the command line and from a manifest.
# shellcheck source=tests/lib.sh
. "$SOURCE_ROOT/tests/lib.sh"
need pdftotext pdfinfo

cat >runs.csv <<'END'
run,thread,function,module,file,line,time
n=1,0,solve,app,solve.c,10,80
n=1,0,operator=(Grid&),app,grid.c,4,20
n=1,0,exp,libm.so.6,,,10
n=2,0,solve,app,solve.c,10,44
n=2,1,solve,app,solve.c,10,40
n=2,0,operator=(Grid&),app,grid.c,4,10
n=2,1,operator=(Grid&),app,grid.c,4,10
n=2,0,exp,libm.so.6,,,5
n=2,1,exp,libm.so.6,,,5
END

# draw ARGUMENT...: leaves the figure's words in the file text.
draw() {
    profsheet figure -q "$@" -o figure.pdf
    pdftotext -layout figure.pdf text
}
width_of() { pdfinfo "$1" | awk '/^Page size/ { print $3 }'; }

expect_status 0 figure --help
for chart in runs functions regions modules categories changes threads scaling; do
    expect_text out "  $chart "
    draw runs.csv --chart $chart
    [ -s text ] || fail "$chart has no text"
done
printf 'main;solve 60\nmain;setup 40\n' >stacks.folded
draw stacks.folded --chart flame
expect_text text solve
# flame_colours SAMPLES: counts them, for a function that had 100. The legend always has its three.
flame_colours() {
    echo "main;solve 100" >before.folded
    echo "main;solve $1" >after.folded
    profsheet figure -q before.folded after.folded --chart flame -o flame.svg
    grep -o 'rgb([^)]*)' flame.svg | sort -u | wc -l
}
expect_equal "$(flame_colours 108)" "$(flame_colours 100)"
expect_equal "$(flame_colours 300)" $(($(flame_colours 100) + 1))

for size in 3.33in=239.76 8cm=226.77 90mm=255.12 300pt=300 acm=239.76 acm-full=504 ieee=252 ieee-full=515.52 lncs=345.83; do
    draw runs.csv --chart runs --width "${size%=*}"
    expect_near "$(width_of figure.pdf)" "${size#*=}" 0.01
done
draw runs.csv --chart functions --vertical --height 2in --print
expect_near "$(pdfinfo figure.pdf | awk '/^Page size/ { print $5 }')" 144 0.01

draw runs.csv --chart functions --width 7in --run n=2=Two --run n=1 --function 'operator=(Grid&)' --function 'so*=Solver'
expect_equal "$(grep -o 'Two\|n=1\|operator=\|Solver\|exp' text | xargs)" "Two n=1 operator= Solver"
draw runs.csv --chart functions --top 1 --metric max
expect_text text "Max thread (s)"
expect_no_text text operator
draw runs.csv --chart functions --metric speedup
expect_text text Speedup
draw runs.csv --chart functions --normalised
expect_text text "relative to n=1"
draw runs.csv --chart scaling --normalised
expect_text text Efficiency
draw runs.csv --chart changes --run n=2 --run n=1
expect_text text "+51"

mkdir paper
cat >paper/figures.xml <<'END'
<report>
  <run path="../runs.csv"/>
  <figure name="overview" chart="runs" output="out/overview.pdf" width="ieee"><run name="n=2" label="Two"/></figure>
  <figure name="kernels" chart="functions" output="out/kernels.svg" metric="coverage"><function glob="solve"/></figure>
  <figure name="kinds" chart="categories" output="out/kinds.png"/>
</report>
END
profsheet figure -q paper/figures.xml
expect_equal "$(cd paper/out && echo *)" "kernels.svg kinds.png overview.pdf"
expect_near "$(width_of paper/out/overview.pdf)" 252 0.01
expect_text paper/out/kernels.svg "<svg"
expect_equal "$(head -c 4 paper/out/kinds.png | tail -c 3)" PNG
draw paper/figures.xml --name overview --width 4in
expect_text text Two
expect_near "$(width_of figure.pdf)" 288 0.01

# Code with no source position is of many kinds, and must not pass for its largest.
printf 'function,module,file,line,time\nsolve,app,a.c,1,9\nMPI_Wait,libmpi.so,,,4\nexp,libm.so,,,3\n' >pool.csv
draw pool.csv --chart regions
expect_text text "any kind"
expect_no_text text MPI

# A figure's metric may be another event than the report's.
printf 'events: Ir Dr\nfl=a.c\nfn=solve\n1 900 20\nfn=load\n2 100 80\n' >paper/callgrind.out
echo '<report><run path="callgrind.out"/><figure name="reads" chart="functions" metric="Dr"/></report>' >paper/events.xml
draw paper/events.xml
expect_text text "Cost (Dr)"

rm -r paper/out
sed -i 's/chart="categories"/chart="flame"/' paper/figures.xml
expect_refusal "figures.xml:5: the chart 'flame' needs call stacks" figure paper/figures.xml
[ ! -e paper/out ] || fail "one figure failed, and the others were written"

expect_refusal "did you mean 'overview'" figure paper/figures.xml --name overvew
expect_refusal "nothing to draw" figure runs.csv
expect_refusal "give -o FILE.pdf" figure runs.csv --chart runs
expect_refusal ".pdf, .svg, .png" figure runs.csv --chart runs -o x.eps
expect_refusal "neither a length" figure runs.csv --chart runs -o x.pdf --width 3
expect_refusal "no run matches 'n'" figure runs.csv --chart runs -o x.pdf --run n=3
expect_refusal "no function matches 'slove'" figure runs.csv --chart functions -o x.pdf --function slove
expect_refusal "cannot share the label" figure runs.csv --chart functions -o x.pdf --function '*=All'
expect_refusal "cannot show 'max'" figure runs.csv --chart modules -o x.pdf --metric max
expect_refusal "is the baseline" figure runs.csv --chart changes -o x.pdf --run n=1
