#include "render/escape.h"

#include <string.h>

constexpr int REPLACEMENT = 0xFFFD;
constexpr int ASCII_COUNT = 128;

/* What stands for an ASCII character; nullptr where it stands for itself. */
typedef const char *const Spellings[ASCII_COUNT];

/* Controls, line separators, the overrides of writing direction, and what XML forbids. */
static bool is_unprintable(gunichar c)
{
    return c < ' ' || (c >= 0x7F && c < 0xA0) || (c >= 0x2028 && c <= 0x202E) ||
           (c >= 0x2066 && c <= 0x2069) || c == 0xFFFE || c == 0xFFFF;
}

static gunichar take_character(const char **text)
{
    gunichar c = g_utf8_get_char_validated(*text, -1);
    bool is_valid = g_unichar_validate(c);
    *text = is_valid ? g_utf8_next_char(*text) : *text + 1;
    return is_valid && !is_unprintable(c) ? c : REPLACEMENT;
}

typedef GString *(*AppendCharacter)(GString *out, gunichar c);

static void spell(GString *out, const char *text, Spellings spellings, AppendCharacter append_other)
{
    while (*text) {
        const char *start = text;
        while (g_ascii_isprint(*text) && !spellings[(guchar)*text])
            text++;
        g_string_append_len(out, start, text - start);
        if ((guchar)*text < ASCII_COUNT && spellings[(guchar)*text])
            g_string_append(out, spellings[(guchar)*text++]);
        else if (*text)
            append_other(out, take_character(&text));
    }
}

#define ON_ONE_LINE ['\t'] = " ", ['\n'] = " ", ['\r'] = " "

void escape_markup(GString *out, const char *text)
{
    static Spellings spellings = {['&'] = "&amp;",  ['<'] = "&lt;",  ['>'] = "&gt;",   ['"'] = "&quot;",
                                  ['\''] = "&#39;", ['\t'] = "&#9;", ['\n'] = "&#10;", ['\r'] = "&#13;"};
    spell(out, text, spellings, g_string_append_unichar);
}

void escape_json(GString *out, const char *text)
{
    static Spellings spellings = {['"'] = "\\\"", ['\\'] = "\\\\", ['<'] = "\\u003c",
                                  ['\t'] = "\\t", ['\n'] = "\\n",  ['\r'] = "\\r"};
    if (!text) {
        g_string_append(out, "null");
        return;
    }
    g_string_append_c(out, '"');
    spell(out, text, spellings, g_string_append_unichar);
    g_string_append_c(out, '"');
}

void escape_csv(GString *out, const char *text)
{
    static Spellings spellings = {['"'] = "\"\"", ['\t'] = "\t", ['\n'] = "\n", ['\r'] = "\r"};
    /* Some spreadsheets also split at semicolons and tabs, and some readers trim blanks. */
    const char *quote =
        strpbrk(text, ",;\"\t\r\n") || *text == ' ' || g_str_has_suffix(text, " ") ? "\"" : "";
    char first = text[strspn(text, "'")];
    g_string_append(out, quote);
    if (first && strchr("=+-@\t\r", first))
        g_string_append_c(out, '\'');
    spell(out, text, spellings, g_string_append_unichar);
    g_string_append(out, quote);
}

void escape_markdown(GString *out, const char *text)
{
    static Spellings spellings = {
        ON_ONE_LINE,   ['\\'] = "\\\\", ['`'] = "\\`",  ['*'] = "\\*",  ['_'] = "\\_",
        ['['] = "\\[", [']'] = "\\]",   ['|'] = "\\|",  ['~'] = "\\~",  ['#'] = "\\#",
        ['$'] = "\\$", ['@'] = "\\@",   ['<'] = "&lt;", ['>'] = "&gt;", ['&'] = "&amp;",
    };
    spell(out, text, spellings, g_string_append_unichar);
}

void escape_markdown_code(GString *out, const char *text)
{
    /* Dialects disagree on what these do to a code span within a table. */
    if (!*text || strpbrk(text, "`|\\")) {
        escape_markdown(out, text);
        return;
    }
    g_string_append_c(out, '`');
    escape_terminal(out, text);
    g_string_append_c(out, '`');
}

void escape_terminal(GString *out, const char *text)
{
    static Spellings spellings = {ON_ONE_LINE};
    spell(out, text, spellings, g_string_append_unichar);
}

/* Characters, and the accents that combine with a letter, that LaTeX has in every font encoding. */
static const char *latex_command(gunichar c)
{
    static const struct {
        gunichar c;
        const char *command;
    } commands[] = {
        {0x300, "\\`"},         {0x301, "\\'"},   {0x302, "\\^"},   {0x303, "\\~"},
        {0x304, "\\="},         {0x306, "\\u"},   {0x307, "\\."},   {0x308, "\\\""},
        {0x30A, "\\r"},         {0x30B, "\\H"},   {0x30C, "\\v"},   {0x327, "\\c"},
        {U'ß', "\\ss"},         {U'æ', "\\ae"},   {U'Æ', "\\AE"},   {U'œ', "\\oe"},
        {U'Œ', "\\OE"},         {U'ø', "\\o"},    {U'Ø', "\\O"},    {U'ł', "\\l"},
        {U'Ł', "\\L"},          {U'ı', "\\i"},    {U'…', "\\dots"}, {U'–', "\\textendash"},
        {U'—', "\\textemdash"}, {U'−', "$-$"},    {U'±', "$\\pm$"}, {U'×', "$\\times$"},
        {U'·', "$\\cdot$"},     {U'µ', "$\\mu$"}, {U'→', "$\\to$"}, {U'≈', "$\\approx$"},
        {U'≤', "$\\le$"},       {U'≥', "$\\ge$"}, {U'²', "$^2$"},   {U'³', "$^3$"},
        {U'°', "$^\\circ$"},    {U'‘', "`"},      {U'’', "'"},      {0xA0, "~"},
        {0x202F, "\\,"},        {0x2009, "\\,"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (commands[i].c == c)
            return commands[i].command;
    }
    return nullptr;
}

/* From U+0391 and U+03B1 on. */
static const char *greek_in_math(gunichar c)
{
    static const char *const capitals[] = {
        "A",       "B",        "\\Gamma",   "\\Delta", "E",    "Z",     "H",      "\\Theta", "I",
        "K",       "\\Lambda", "M",         "N",       "\\Xi", "O",     "\\Pi",   "P",       nullptr,
        "\\Sigma", "T",        "\\Upsilon", "\\Phi",   "X",    "\\Psi", "\\Omega"};
    static const char *const small[] = {"\\alpha",   "\\beta", "\\gamma",    "\\delta", "\\epsilon",
                                        "\\zeta",    "\\eta",  "\\theta",    "\\iota",  "\\kappa",
                                        "\\lambda",  "\\mu",   "\\nu",       "\\xi",    "o",
                                        "\\pi",      "\\rho",  "\\varsigma", "\\sigma", "\\tau",
                                        "\\upsilon", "\\phi",  "\\chi",      "\\psi",   "\\omega"};
    if (c >= U'Α' && c <= U'Ω')
        return capitals[c - U'Α'];
    return c >= U'α' && c <= U'ω' ? small[c - U'α'] : nullptr;
}

static GString *append_latex_character(GString *out, gunichar c)
{
    gunichar letter = 0, accent = 0;
    g_unichar_decompose(c, &letter, &accent);
    if (letter < ASCII_COUNT && g_ascii_isalpha(letter) && latex_command(accent))
        g_string_append_printf(out, "%s{%c}", latex_command(accent), (char)letter);
    else if (latex_command(c))
        g_string_append_printf(out, "%s{}", latex_command(c));
    else if (greek_in_math(letter))
        g_string_append_printf(out, "$%s$", greek_in_math(letter));
    else
        g_string_append_printf(out, "{[}U+%04X]", c);
    return out;
}

/* Braces keep "[" and "*" from the "\\" before them, and pairs such as "--" from becoming one glyph.
 * "\$" would bring in a Type 3 font, which publishers refuse. */
#define LATEX_SPELLINGS                                                                                      \
    ON_ONE_LINE, ['#'] = "\\#", ['$'] = "\\symbol{36}", ['%'] = "\\%", ['&'] = "\\&", ['['] = "{[}",         \
                 ['*'] = "{*}", ['-'] = "-{}", ['`'] = "{}`{}", ['\''] = "'{}",                              \
                 ['"'] = "\\texttt{\\symbol{34}}"

void escape_latex(GString *out, const char *text)
{
    static Spellings spellings = {
        LATEX_SPELLINGS,
        ['\\'] = "\\textbackslash{}",
        ['{'] = "\\{",
        ['}'] = "\\}",
        ['_'] = "\\_",
        ['|'] = "\\textbar{}",
        ['<'] = "\\textless{}",
        ['>'] = "\\textgreater{}",
        ['^'] = "\\textasciicircum{}",
        ['~'] = "\\textasciitilde{}",
    };
    spell(out, text, spellings, append_latex_character);
}

void escape_latex_code(GString *out, const char *text)
{
    /* The usual commands for these take their glyphs from other faces. */
    static Spellings spellings = {
        LATEX_SPELLINGS,         ['\\'] = "\\symbol{92}", ['{'] = "\\symbol{123}",
        ['}'] = "\\symbol{125}", ['_'] = "\\symbol{95}",  ['^'] = "\\symbol{94}",
        ['~'] = "\\symbol{126}", ['<'] = "<{}",           ['>'] = ">{}",
    };
    g_string_append(out, "\\texttt{");
    spell(out, text, spellings, append_latex_character);
    g_string_append_c(out, '}');
}
