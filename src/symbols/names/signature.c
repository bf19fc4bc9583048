#include "symbols/names/signature.h"

#include "symbols/names/word_list.h"

#include <string.h>

/* The brackets in an operator's name open and close nothing. */
static const char *skip_word(const char *at)
{
    const char *word = at;
    while (is_word_byte(*at))
        at++;
    if (at - word != 8 || memcmp(word, "operator", 8) != 0)
        return at;
    if ((at[0] == '(' && at[1] == ')') || (at[0] == '[' && at[1] == ']'))
        return at + 2;
    at += strspn(at, "<>=+-*/%!&|^~,");
    return at + (at[0] == ' ' && at[1] == '<');
}

/* Within other brackets, "<" and ">" may be comparisons. */
static const char *skip_group(const char *at)
{
    int angles = 0, others = 0;
    do {
        if (is_word_byte(*at)) {
            at = skip_word(at);
            continue;
        }
        char byte = *at++;
        if (byte == '(' || byte == '[' || byte == '{')
            others++;
        else if (byte == ')' || byte == ']' || byte == '}')
            others--;
        else if (byte == '-' && *at == '>')
            at++;
        else if (!others)
            angles += (byte == '<') - (byte == '>');
    } while (*at && (angles > 0 || others > 0));
    return at;
}

const char *signature_next(const char *at)
{
    if (is_word_byte(*at))
        return skip_word(at);
    return *at == '<' || *at == '(' || *at == '[' || *at == '{' ? skip_group(at) : at + 1;
}

static const char *skip_qualifiers(const char *at)
{
    /* The last is TAU's mark of the language. */
    static const char *const qualifiers[] = {" const", " volatile", " &&", " &", " noexcept", " C"};
    for (size_t i = 0; *at == ' ' && i < G_N_ELEMENTS(qualifiers); i++) {
        size_t length = strlen(qualifiers[i]);
        if (strncmp(at, qualifiers[i], length) == 0 && !is_word_byte(at[length]))
            at += length;
    }
    return at;
}

static bool is_type_keyword(const char *word)
{
    return word_list_has(" bool char const decltype double float inline int long short signed static typename"
                         " unsigned virtual volatile",
                         word, strcspn(word, " *&("));
}

/* A return type is keywords and at most one other word, so "solve the system(x)" has none. */
static const char *skip_return_type(const char *text, const char *parameters)
{
    const char *name = text;
    guint other_words = 0;
    for (const char *at = text; at < parameters && !(*at == 'o' && g_str_has_prefix(at, "operator "));) {
        if (*at == ' ') {
            other_words += is_word_byte(*name) && !is_type_keyword(name);
            name = at + 1;
        }
        at = *at == '(' && at != name ? skip_qualifiers(skip_group(at)) : signature_next(at);
    }
    return other_words <= 1 ? name + strspn(name, "*&") : text;
}

/* Not so in "solve (md.py)", Go's "big.(*Int)" or a timer's "read level(2)". */
static bool opens_parameters(const char *at)
{
    return *at == '(' && at[-1] != ' ' && at[-1] != '.' && !g_ascii_isdigit(at[1]);
}

Signature signature_split(const char *text)
{
    const char *at = text, *parameters = nullptr;
    while (*at && !(at[0] == ' ' && at[1] == '[')) {
        parameters = at > text && opens_parameters(at) ? at : nullptr;
        at = parameters ? skip_qualifiers(skip_group(at)) : signature_next(at);
    }
    return parameters ? (Signature){skip_return_type(text, parameters), parameters, at}
                      : (Signature){text, at, at};
}

char *signature_bare(const char *text)
{
    Signature parts = signature_split(text);
    return g_strdup_printf("%.*s%s", (int)(parts.parameters - parts.name), parts.name, parts.suffix);
}

bool signature_matches(const char *text, const char *glob)
{
    g_autofree char *bare = signature_bare(text);
    return g_pattern_match_simple(glob, text) || g_pattern_match_simple(glob, bare);
}
