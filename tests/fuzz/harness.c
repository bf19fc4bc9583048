/* libFuzzer's entry point. tests/fuzz/run builds it, and names the target in FUZZ_TARGET. */
#include "fuzz/targets.h"

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size);

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size)
{
    const char *target = g_getenv("FUZZ_TARGET");
    g_assert_nonnull(target);
    fuzz_target(target, (const char *)data, size);
    return 0;
}
