/* The parts of a function's name as C++ tools print it. Any other name is all "name". */
#pragma once

#include <glib.h>

/* In "void md::step<3>(int) const [clone .cold]", these point at "md", "(int)" and " [clone". A part that is
 * missing is empty: it begins where the next one does. */
typedef struct {
    const char *name, *parameters, *suffix;
} Signature;

Signature signature_split(const char *text);

/* Without return type and parameters. The caller frees it. */
char *signature_bare(const char *text);
/* Whether a glob with * and ? fits the name, either as it is or bare: "solve" finds "int solve(int)". */
bool signature_matches(const char *text, const char *glob);

/* The end of what begins at `at`: a whole word, a bracketed group, an operator's name or one other byte. */
const char *signature_next(const char *at);

static inline bool is_word_byte(char byte)
{
    return g_ascii_isalnum(byte) || byte == '_' || byte == '$' || (guchar)byte >= 0x80;
}
