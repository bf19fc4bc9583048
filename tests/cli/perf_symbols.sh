# shellcheck shell=bash
# Names of code that this machine may not run or show: a kernel, a JIT, and aarch64 with its unwinding.
# shellcheck source=tests/perf/lib.sh
. "$SOURCE_ROOT/tests/perf/lib.sh"

id=00112233445566778899aabbccddeeff00112233
write_recordings <<END
r = Recording()
r.map(0, -1, 0xffffffff85000000, 0x100000, "[kernel.kallsyms]_text", 0xffffffff85000000, KERNEL, "$id")
r.map(0, -1, 0xffffffffa0000000, 0x1000, "/lib/modules/6.1/kernel/snd-hda.ko.xz", mode=KERNEL)
r.map(1, 77, 0x7000, 0x1000, "//anon", 0x7000)
r.sample(2, 0xffffffff85000110, mode=KERNEL)
r.sample(3, 0xffffffffa0000010, mode=KERNEL)
r.sample(4, 0x7010, process=77)
r.sample(5, 0x7030, process=77)
r.write("system.data")
END
table system.data
expect_equal "$(cell out function | sort -u | grep -v 'no thread')" "[unknown]"
expect_text err "Kernel code has no names"
expect_text err "perf-PID.map"

# The list is of another boot, in which the kernel was elsewhere.
mkdir -p "symbols/.build-id/00/${id:2}"
printf '%s\n' 'ffffffff81000000 T _text' 'ffffffff81000100 t copy_page' 'ffffffff81000200 T schedule' \
    $'ffffffffa0000000 t moved_since\t[snd_hda]' >"symbols/.build-id/00/${id:2}/kallsyms"
echo '7000 20 LazyCompile:~main app.js:1' >symbols/perf-77.map
table --symbols symbols system.data
expect_cost copy_page 'LazyCompile:~main app.js:1'
expect_equal "$(cell out function 'module=[snd_hda]')" "[unknown]"
expect_equal "$(cell out cost 'function=[unknown]' 'module=[JIT] tid 77')" 0.001

need clang ld.lld readelf
cat >arm.s <<'END'
.macro function name
.type \name, %function
.size \name, 16
\name: .cfi_startproc
.endm
function start
    .cfi_undefined x30
    bl middle
    nop; nop; nop
    .cfi_endproc
function middle
    stp x29, x30, [sp, -32]!
    .cfi_def_cfa_offset 32
    .cfi_offset x30, -24
    bl leaf
    bl elsewhere
    nop
    .cfi_endproc
function leaf
    nop; nop; nop; ret
    .cfi_endproc
END
clang --target=aarch64-linux-gnu -c arm.s || skip "clang cannot assemble for aarch64"
ld.lld -shared --build-id=0x$id --eh-frame-hdr arm.o -o arm.so
read -r text_address text_offset < <(readelf -SW arm.so | sed -n 's/.* \.text *PROGBITS *\([0-9a-f]*\) \([0-9a-f]*\).*/\1 \2/p')
stubs=$(readelf -SW arm.so | sed -n 's/.* \.plt *PROGBITS *\([0-9a-f]*\).*/\1/p')
write_recordings <<END
r = Recording(fields=PERIOD | CALLCHAIN | REGS | STACK, architecture="aarch64", registers=2**33 - 1)
r.map(1, 1, 0x400000, 0x1000, "/elsewhere/arm.so", build_id="$id")
start = 0x400000 + 0x$text_offset
signed = 0x2a << 48
for time, address, link in (2, start + 36, 24), (3, start + 0x$stubs - 0x$text_address + 36, 28):
    r.sample(time, address, registers=[0] * 30 + [start + link, 0x8000, address], stack=(0, start + 4 + signed, 0, 0))
r.write("arm.data")
END
table arm.data
expect_cell cost function=leaf 0.001
expect_cell cost function=elsewhere@plt 0.001
expect_cell inclusive function=middle 0.002
expect_cell inclusive function=start 0.002

# The same code as a kernel, which has moved.
sed 's/^function start/_text:\n&/' arm.s | clang --target=aarch64-linux-gnu -x assembler -c - -o kernel.o
ld.lld -shared --build-id=0x$id kernel.o -o vmlinux
write_recordings <<END
r = Recording()
r.map(0, -1, 0xffff800000000000, 0x1000, "[kernel.kallsyms]_text", 0xffff800000000000, KERNEL, "$id")
r.sample(2, 0xffff800000000014, mode=KERNEL)
r.write("kernel.data")
END
table kernel.data
expect_cell cost function=middle 0.001

# Only the code ties clang's OpenMP bodies to their functions.
for name in first second; do
    printf 'void %s(int *n) {\n#pragma omp parallel\n++*n;\n}\n' $name
done >bodies.c
for build in "aarch64 -fPIC -shared" "x86_64 -fPIC -shared" "x86_64 -fno-pic --unresolved-symbols=ignore-all"; do
    read -r machine code link <<<"$build"
    clang "--target=$machine-linux-gnu" -O1 -fopenmp "$code" -c bodies.c
    ld.lld "$link" -e first --build-id=0x$id --no-rosegment bodies.o -o bodies
    base=$(readelf -lW bodies | awk '$1 == "LOAD" && !seen++ { print $3 }')
    last=$(readelf -sW bodies | awk '/omp_outlined/ { address = $2 } END { print address }')
    write_recordings <<END
r = Recording()
r.map(1, 1, 0x400000, 0x10000, "/elsewhere/bodies", build_id="$id")
r.sample(2, 0x400000 + 0x$last - $base)
r.write("bodies.data")
END
    expect_status 0 table bodies.data
    expect_text out "second [parallel"
done
