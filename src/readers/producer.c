#include "readers/producer.h"

/* gcc records -march=native as the -march, and then a hundred feature switches that would bury the other
 * flags. */
static char **skip_native_features(char **flag)
{
    bool has_negation = false;
    char **end = flag;
    for (; *end; end++) {
        if (!g_str_has_prefix(*end, "-m") && !g_str_has_prefix(*end, "--param") && !strstr(*end, "-cache-"))
            break;
        has_negation |= g_str_has_prefix(*end, "-mno-");
    }
    return has_negation && end - flag > 20 ? end : flag;
}

void producer_add_facts(Builder *builder, const char *producer)
{
    const char *first_flag = strstr(producer, " -");
    g_autofree char *compiler =
        g_strndup(producer, first_flag ? (size_t)(first_flag - producer) : strlen(producer));
    builder_add_fact(builder, "compiler", g_strstrip(compiler));
    g_auto(GStrv) words = g_strsplit(first_flag ? first_flag : "", " ", -1);
    g_autoptr(GString) flags = g_string_new(nullptr);
    for (char **word = words; *word; word++) {
        g_string_append(g_string_append(flags, flags->len && **word ? " " : ""), *word);
        if (g_str_has_prefix(*word, "-march="))
            word = skip_native_features(word + 1) - 1;
    }
    builder_add_fact(builder, "flags", flags->str);
}
