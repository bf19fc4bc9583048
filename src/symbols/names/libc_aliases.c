#include "symbols/names/libc_aliases.h"

#include "symbols/names/word_list.h"

#include <string.h>

static const char processor_variants[] = " sse2* sse4* ssse3* avx* evex* erms fma fma4 generic asimd* simd "
                                         "sve* a64fx thunderx* falkor kunpeng emag"
                                         " neon mops zva64 oryon1 nosimd mte power* ppc vx z13 ia32 finite";

/* Outside the C library, only these are taken for its variants. */
static const char varied_functions[] = " mem* str* stp* wcs* wmem* rawmemchr bzero sin* cos* tan* asin* acos*"
                                       " atan* exp* log* pow* sqrt* floor* ceil* rint* fma*";

/* Public under their own name, or with no shorter twin. */
static const char own_names[] =
    " __libc_start_* __libc_csu_* __cxa_* __tls_get_addr* __errno_location __lll_*"
    " __futex_* __mpn_* __ctype_* __stack_chk_*";

static const char *skip_prefix(const char *name, const char *prefix)
{
    return g_str_has_prefix(name, prefix) ? name + strlen(prefix) : name;
}

char *libc_alias_fold(const char *name, bool is_in_libc)
{
    if (is_in_libc && g_str_equal(name, "cfree"))
        return g_strdup("free");
    if (name[0] != '_' || name[1] != '_')
        return nullptr;
    const char *base = skip_prefix(name, "__GI_");
    if (base != name && (base[0] != '_' || base[1] != '_' || word_list_has(own_names, base, strlen(base))))
        return *base ? g_strdup(base) : nullptr;
    if (word_list_has(own_names, base, strlen(base)))
        return nullptr;
    const char *plain = base + strspn(base, "_");
    const char *start = skip_prefix(skip_prefix(plain, "libc_"), "ieee754_");
    bool is_alias = is_in_libc || base != name || start != plain;

    const char *end = start + strlen(start);
    if (is_alias || word_list_has(varied_functions, start, strcspn(start, "_"))) {
        for (const char *at = start; (at = strchr(at, '_')); at++) {
            if (word_list_has(processor_variants, at + 1, strcspn(at + 1, "_")))
                return at > start ? g_strndup(start, (size_t)(at - start)) : nullptr;
        }
    }
    return is_alias && end > start ? g_strdup(start) : nullptr;
}
