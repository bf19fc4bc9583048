/* The program of the recordings in tests/data/perf-data. It has no C library, so that it is small and its
 * stack holds nothing of the machine. x86-64 only. */
#define KEPT __attribute__((noinline, noclone))

static volatile long sink;

static inline __attribute__((always_inline)) void churn(long rounds)
{
    for (long i = 0; i < rounds; i++)
        sink = sink / 3 + i;
}

KEPT void leaf(long rounds)
{
    churn(rounds);
}

KEPT void descend(int depth)
{
    if (depth)
        descend(depth - 1);
    else
        leaf(20000000);
    for (long i = 0; i < 4000000; i++)
        sink = sink / 5 + i;
}

KEPT int main(void)
{
    descend(2);
    leaf(10000000);
    return 0;
}

__asm__(".globl _start\n.type _start, @function\n_start:\n.cfi_startproc\n.cfi_undefined rip\n"
        "xor %ebp, %ebp\ncall main\nmov %eax, %edi\nmov $60, %eax\nsyscall\n.cfi_endproc\n.size _start, "
        ".-_start");
