#include "symbols/names/module_names.h"

#include "symbols/names/word_list.h"

#include <string.h>

/* Where ".so", ".dll" or the like begins, if only a version follows it; else nullptr. */
static const char *find_extension(const char *name)
{
    for (const char *dot = name; (dot = strchr(dot, '.')); dot++) {
        size_t length = strcspn(dot + 1, ". ");
        if (dot > name && word_list_has(" so dylib dll DLL pyd ko", dot + 1, length))
            return dot;
    }
    return nullptr;
}

/* What follows a "-" or ".": "2.31", "r0.3.21", a wheel's "a34b3233" or Python's "cpython-39-…". */
static bool is_version(const char *at, const char *end)
{
    size_t length = (size_t)(end - at), is_lettered = *at == 'r' || *at == 'v';
    if (g_str_has_prefix(at, "cpython-") || g_str_has_prefix(at, "abi3."))
        return true;
    if (strspn(at, "0123456789abcdef") >= 8 && strcspn(at, "0123456789") < 8)
        return true;
    return g_ascii_isdigit(at[is_lettered]) &&
           is_lettered + strspn(at + is_lettered, "0123456789.-") >= length;
}

char *module_name_fold(const char *name)
{
    if (module_name_is_kernel(name) && !find_extension(name))
        return g_strdup("[kernel]");
    if (module_name_is_unknown(name) && *name)
        return g_strdup("[unknown]");
    if (g_str_has_prefix(name, "perf-") && g_str_has_suffix(name, ".map"))
        return g_strdup("perf-PID.map");
    const char *extension = find_extension(name);
    if (!extension)
        return g_strdup(name);
    if (word_list_has(" ld-linux* ld64", name, (size_t)(extension - name)))
        return g_strdup("ld.so");
    const char *end = name + 1;
    while (end < extension && !((*end == '-' || *end == '.') && is_version(end + 1, extension)))
        end++;
    if (g_str_has_prefix(name, "libpython"))
        end = name + strlen("libpython");
    return g_strdup_printf("%.*s.%.*s", (int)(end - name), name, (int)strcspn(extension + 1, ". "),
                           extension + 1);
}

bool module_name_is_kernel(const char *name)
{
    const char *extension = find_extension(name);
    return word_list_has(" [kernel* [guest.kernel* kernel kernel.kallsyms vmlinux vmlinux-* vmlinuz*"
                         " ntoskrnl.exe mach_kernel",
                         name, strlen(name)) ||
           (extension && g_str_has_prefix(extension, ".ko"));
}

bool module_name_is_program(const char *name)
{
    return !module_name_is_unknown(name) && !module_name_is_kernel(name) && !find_extension(name) &&
           *name != '[' &&
           !word_list_has(" anon anon_hugepage* module perf-* jitted-* memfd:* dyld", name, strlen(name));
}

bool module_name_is_libc(const char *name)
{
    return find_extension(name) &&
           word_list_has(" libc libm libpthread librt libdl ld ld64", name, strcspn(name, ".-"));
}

bool module_name_is_unknown(const char *name)
{
    return !*name || word_list_has(" [unknown] [Unknown] <unknown* unknown Unknown UNKNOWN ???", name,
                                   strcspn(name, " "));
}
