# shellcheck shell=bash
# The summary says what the data shows, and nothing that it does not.
# shellcheck source=tests/lib.sh
. "$SOURCE_ROOT/tests/lib.sh"

# summarise ARGUMENT...: leaves the sentences in the file summary.
summarise() {
    profsheet report -q --format html --template brief "$@"
    python3 -c '
import html, re
lead = re.search(r"<p class=\"lead\"[^>]*>(.*?)</p>", open("report/report.html", encoding="utf-8").read(), re.S)
print(html.unescape(re.sub("<[^>]*>", "", lead[1])).replace("\xa0", " "))' >summary
}

# summarise_rows HEADER ROW...
summarise_rows() {
    printf '%s\n' "$@" >rows.csv
    summarise rows.csv
}

says() { expect_text summary "$1"; }
omits() { expect_no_text summary "$1"; }

summarise "$SOURCE_ROOT/examples/ipic3d/report.xml"
says "The four gcc runs tie for fastest, at 51.1 to 51.6 s: about 1.32× the speed of the baseline."
says "mover_PC_AoS accounts for 16.1 s of the 16.4 s"
says "noise is unknown"
grep -q "separate_and_send_particles.*send_pcl_to_appropriate_buffer.*probable inlining" report/report.html ||
    fail "the inlined pair is not pointed out"
# From -O1 to -O2 a dozen small functions vanish, and some match another's change by chance.
profsheet report -q --format html "$SOURCE_ROOT/examples/lattice/report.xml"
expect_no_text report/report.html "probable inlining"
summarise "$SOURCE_ROOT/examples/haccmk/report.xml"
says "orig loses 101 s in _ZGVsMxvv_pow from libamath.so"
# No kernel has the same name in two builds, so the explanation goes by source region.
summarise "$SOURCE_ROOT/examples/kripke/report.xml"
says "The code at Collapse.hpp:129 accounts for"

summarise_rows function,time solve,6 setup,3 write,1
says "solve takes 60 % of the time, followed by setup (30 %) and write (10 %). The run takes 10.0 s."

summarise_rows run,function,time a,solve,10 a,setup,10 b,solve,14 b,setup,10.2
says "b takes 21 % longer than a: 24.2 s against 20.0 s. solve accounts for 4.00 s of the 4.20 s that b adds."

summarise_rows run,function,time a,solve,10 a,setup,10 b,solve,10.1 b,setup,10.1
says "b ties with a"
omits "accounts for"

# What pulls the other way is not hidden.
summarise_rows run,function,time a,solve,20 a,setup,10 b,solve,10 b,setup,16
says "solve saves 10.0 s, while setup adds 6.00 s"

# A function under a new name is no saving.
summarise_rows run,function,time a,kernel_v1,20 a,setup,2 b,kernel_v2,15 b,setup,2
says "the same work may be in kernel_v2"
omits "loses"

summarise_rows run,function,module,time a,solve,app,30 a,send,app,10 b,solve,app,10 b,send,app,0.2 b,pack,app,9.8
says "solve accounts for all of the 20.0 s"
says "between send and pack in b are probable inlining"

{
    echo run,function,time
    for n in $(seq 20); do printf 'a,f%d,1\nb,f%d,1.2\n' "$n" "$n"; done
} >spread.csv
summarise spread.csv
says "No single function clearly explains the 4.00 s"

printf 'function,time\nsolve,10\n' >same.csv
echo '<report><run name="a" path="same.csv" wall="10.5"/><run name="b" path="same.csv" wall="15"/></report>' >wall.xml
summarise wall.xml
says "that the profiler did not see"
omits "solve accounts"

summarise_rows run,function,time a,solve,10 a,MPI_Wait,1 b,solve,10 b,MPI_Wait,5
says "All of the 4.00 s that b adds lies in MPI."

summarise_rows run,function,cost,unit a,parse,4000000,Ir a,emit,1000000,Ir b,parse,3000000,Ir b,emit,1000000,Ir
says "b costs 20 % less than a: 4.00 M Ir against 5.00 M Ir."
omits "fast"

summarise_rows run,function,coverage a,solve,80 a,setup,20 b,solve,60 b,setup,40
says "cannot be ranked by speed, since the input gives shares and no times"
omits "accounts for"

# Waiting that is most of the profile can be little of the run.
printf 'function,time\nsolve,0.4\nMPI_Wait,0.6\n' >waiting.csv
echo '<report><run name="a" path="waiting.csv" wall="10"/></report>' >unseen.xml
summarise unseen.xml
says "solve takes 40 % of the profiled time. The run takes 10.0 s. Of that, 90 % is time that the profiler did not see"
omits MPI

# threads RUN FUNCTION TIME...: a row for each thread.
threads() {
    local run=$1 function=$2 thread=0 time
    shift 2
    for time; do echo "$run,$((thread++)),$function,$time"; done
}

summarise_rows run,thread,function,time "$(threads a step 5 5 5 5)" "$(threads b step 5 5 5 5)" b,0,prepare,3
says "b loses 3.00 s in prepare"
says "prepare is a serial phase of b: it runs for 3.00 s on one of four threads."
omits "step"

summarise_rows run,thread,function,time "$(threads a step 8 6 4 2)"
says "Work is spread unevenly over the threads of the run, above all in step"
says "up to 1.60× as fast"

summarise_rows run,thread,function,time "$(threads t1 step 40)" "$(threads t2 step 20 20)" \
    "$(threads t4 step 10 10 10 10)" t1,0,merge,10 t2,0,merge,10 t4,0,merge,10
says "From 1 to 4 threads, the time goes from 50.0 s to 20.0 s: a speedup of 2.50×, which is 63 % of the ideal."
says "merge, a serial phase, stops scaling at 4 threads, and is 7.50 s over the ideal"

# repeats RUN FACTOR: five repeats of ten functions, with up to 1 % of noise.
repeats() {
    awk -v run="$1" -v factor="$2" 'BEGIN { for (r = 1; r <= 5; r++) for (f = 1; f <= 10; f++)
        printf "%s,%d,f%d,%f\n", run, r, f, factor * (1 + (r * 7 + f * 3) % 5 * 0.0025) }'
}

summarise_rows run,repeat,function,time "$(repeats a 1)" "$(repeats b 1.1)"
says "b takes 10 % longer than a"
says "all take about 10 % more time together"
omits "noise is unknown"
