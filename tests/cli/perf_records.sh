# shellcheck shell=bash
# The records of perf.data, in files that are written for the purpose.
# shellcheck source=tests/perf/lib.sh
. "$SOURCE_ROOT/tests/perf/lib.sh"

write_recordings <<'END'
def family(**options):
    r = Recording(**options)
    r.sample(12, 0x1010)  # its processor's buffer was written before the one with the mapping
    r.end_round()
    r.map(10, 1, 0x1000, 0x3000, "/bin/parent")
    r.fork(20, 1, 2)
    r.map(21, 1, 0x2000, 0x1000, "/lib/middle.so")
    for time, address in enumerate((0x1010, 0x2010, 0x3010, 0x9000), 22):
        r.sample(time, address)
    r.sample(30, 0x2010, process=2, thread=2, period=4 * MS)  # the parent's later mapping is not the child's
    r.exec(31, 2)
    r.map(32, 2, 0x1000, 0x1000, "/bin/child")
    r.sample(40, 0x1010, process=2, thread=2, period=2 * MS)
    r.sample(41, 0x3010, process=2, thread=2)
    r.end_round()
    return r

family().write("plain.data")
family().write("pipe.data", pipe=True)
family(order=">").write("big-endian.data")
family(attribute_size=64).write("old.data")
family(attribute_size=160).write("new.data")
for kind in 81, 83:
    r = family()
    r.records = [record for record in r.records if len(record) > 8]
    r.compress(kind, 37)
    r.write("zstd%d.data" % kind)
r = family()
r.records.append(bytes(64))
r.write("unfinished.data")
with open("unfinished.data", "r+b") as file:
    file.seek(48)
    file.write(bytes(8))  # the size of the records
r = family()
r.lose(50, 3)
r.write("lost.data")
r = family()
r.records[3] = r.records[3][:6] + bytes(2) + r.records[3][8:]
r.write("damaged.data")

r = Recording([("cpu_core/cycles/P", (0, 4 << 32)), ("cpu_atom/cycles/P", (0, 8 << 32)), ("instructions", INSTRUCTIONS),
               ("instructions", INSTRUCTIONS)], frequency=1000)
r.map(1, 1, 0x1000, 0x1000, "/bin/program")
for time in range(10, 20):
    r.sample(time, 0x1010, period=3 * MS if time < 16 else 2 * MS, event=int(time >= 16))
r.sample(20, 0x1010, period=7, event=2)
r.sample(20, 0x1010, period=9, event=3)
r.write("hybrid.data")

r = Recording([("cycles", CYCLES), ("instructions", INSTRUCTIONS)], fields=READ)
r.map(1, 1, 0x1000, 0x1000, "/bin/program")
r.map(1, 1, 0x2000, 0x1000, "/lib/library.so")
r.sample(2, 0x1010, counts=(100, 30))
r.sample(3, 0x2010, counts=(250, 400))
r.write("group.data")

r = Recording(fields=0, frequency=100)
r.map(1, 1, 0x1000, 0x1000, "/bin/program")
for time in 20, 30, 40:
    r.sample(time, 0x1010)
r.write("no-periods.data")

# 4 ms alone while the other thread spins, 2 ms side by side, 1 ms of spinning alone, and 3 ms of nothing.
r = Recording()
r.exec(100, 1)
for start, path in (0x1000, "/bin/serial"), (0x2000, "/lib/libparallel.so"), (0x3000, "/usr/lib/libgomp.so.1"):
    r.map(100, 1, start, 0x1000, path)
for time in 101, 102, 103, 104:
    r.sample(time, 0x1010)
    r.sample(time, 0x3010, thread=2)
r.sample(106, 0x1010, period=2 * MS)
r.sample(106, 0x2010, thread=2, period=2 * MS)
r.sample(107, 0x3010, thread=2)
r.exit(110, 1)
r.write("wall.data")
END

gzip -k plain.data
for file in plain.data pipe.data big-endian.data old.data new.data zstd81.data zstd83.data plain.data.gz -; do
    table --by module "$file" < <(cat pipe.data)
    expect_cell cost module=parent 0.007
    expect_cell cost module=middle.so 0.001
    expect_cell cost module=child 0.002
    expect_cell cost 'module=[unknown]' 0.002
    expect_no_text err "cut short"
done
expect_status 0 report plain.data --format html
expect_text report/report.html "Test CPU"
expect_no_text report/report.html secret-host

table --by module unfinished.data
expect_cell cost module=parent 0.007
expect_text err "cut short"
table --by module lost.data
expect_text err "perf lost 3 of 11 samples"
expect_refusal "damaged.data: offset" table damaged.data

# Both kinds of core are one event, and ten samples at 1,000 a second are 10 ms.
table --by module hybrid.data
expect_cell cost module=program 26000000
expect_cell time module=program 0.01
expect_text err "Seconds are estimated"
table --by module --metric instructions hybrid.data
expect_cell cost module=program 7
table --by module --metric 'instructions#2' hybrid.data
expect_cell cost module=program 9

table --by module --metric instructions group.data
expect_cell cost module=program 30
expect_cell cost module=library.so 370

table --by module no-periods.data
expect_equal "$(cell out unit module=program)" samples
expect_cell cost module=program 3
expect_cell time module=program 0.03

table wall.data
expect_cell wall module=serial 0.005
expect_cell wall module=libparallel.so 0.001
expect_cell wall module=libgomp.so.1 0.001
expect_cell wall 'function=[no thread ran]' 0.003

# Wherever a file is cut, it is refused or says so.
for file in plain.data pipe.data zstd83.data; do
    size=$(wc -c <"$file")
    for length in 20 $(seq $((size - 8)) -97 100); do
        head -c "$length" "$file" >cut.data
        status=0
        profsheet table cut.data >out 2>err || status=$?
        [ "$status" = 2 ] || expect_text err "cut short"
    done
done
head -c -60 pipe.data >cut.data
table --by module cut.data
expect_cell cost module=parent 0.007
expect_cell cost 'module=[unknown]' 0.001

# Enough samples for the second thread, with new mappings and threads between its batches.
write_recordings <<'END'
r = Recording()
for step in range(3):
    start = 1 + 30000 * step
    r.map(start, 1, 0x1000, 0x1000, "/lib/step%d.so" % step)
    for time in range(start + 1, start + 25001):
        r.sample(time, 0x1010, thread=1 + time // 20000, period=(step + 1) * MS)
    r.end_round()
r.write("long.data")
END
for jobs in 1 2; do
    table long.data --by module --jobs $jobs
    expect_equal "$(for step in 0 1 2; do cell out cost module=step$step.so; done | xargs)" "25 50 75"
    profsheet snapshot -q long.data --jobs $jobs -o "long-$jobs.psheet"
done
cmp long-1.psheet long-2.psheet
