# shellcheck shell=bash
# The text of `perf script`, with the fields that users choose.
# shellcheck source=tests/perf/lib.sh
. "$SOURCE_ROOT/tests/perf/lib.sh"

cat >chains.txt <<'END'
# cpudesc : Test CPU
Web Content 2 100/101 [003] 10.001000:    300 cycles:u: 
	          4005d0 ns::run(int, void (*)(int))+0x1f (/opt/my app (v2)/Web Content 2)
	          400400 main+0x10 (/opt/my app (v2)/Web Content 2)
	 6ce258d4c544155 [unknown] ([unknown])

dd 100/102 [001] 10.002000:      7 instructions: 
	          400400 main+0x11 (/opt/my app (v2)/Web Content 2)

dd 100/102 [001] 10.002500: PERF_RECORD_COMM exec: dd:100/102
dd 100/102 [001] 10.003000:    200 cycles:u: 
ffffffff81000010 [unknown] ([kernel.kallsyms])
400400 main+0x10 (/opt/my app (v2)/Web Content 2)
END
gzip -k chains.txt
sed 's/$/\r/' chains.txt >windows.txt
for file in chains.txt chains.txt.gz windows.txt; do
    table $file
    expect_cell cost 'function=ns::run(int, void (*)(int))' 300
    expect_cell cost 'module=[kernel.kallsyms]' 200
    expect_cell inclusive function=main 500
    expect_cell threads 'module=[kernel.kallsyms]' 1
    expect_equal "$(cell out module function=main) $(cell out unit function=main)" "Web Content 2 cycles"
done
table --metric instructions chains.txt
expect_cell cost function=main 7

# expect_fields COST UNIT LINE: two such samples of the function "solve".
expect_fields() {
    printf '%b\n' "$3" "$3" >fields.txt
    table fields.txt
    expect_cell cost function=solve "$1"
    expect_equal "$(cell out unit function=solve)" "$2"
}
expect_fields 0.0005 s '     cc1  42  5.000100:     250000 cpu-clock:pppH:      401136 solve+0x2 (/bin/cc1)'
expect_fields 2 samples '     cc1  42  5.000100: cpu-clock:      401136 solve (/bin/cc1)'
expect_fields 2 samples '     cc1  42  5.000100:      401136 solve'
expect_fields 18 events '     cc1  42  5.000100:  9    401136 solve (/bin/cc1)'
expect_fields 18 cycles 'worker 1 42 9 cpu_atom/cycles/: \n\t401136 solve (/bin/cc1)\n'
expect_fields 2 samples 'cc1 42/43 \n\t401136 solve (/bin/cc1)\n'

head -c -12 chains.txt >cut.txt
table cut.txt
expect_text err "cut short"
expect_cell inclusive function=main 300
sed '4s/.*/Warning: lost chunks/' chains.txt >damaged.txt
expect_refusal "damaged.txt:4: this is neither a sample nor a frame" table damaged.txt

table "$SOURCE_ROOT/tests/data/perf-script/chains.txt"
expect_cell cost function=leaf "$(awk '/^chains.data leaf/ { print $3 / 1e9 }' "$SOURCE_ROOT/tests/data/perf-data/expected.txt")"
