#include "doc/text.h"

#include <string.h>

/* A width that was measured and passed through sums must still hold its text. */
constexpr double ROUNDING = 1e-6;
/* Kerning makes a line no shorter than this share of its characters' widths. */
constexpr double TIGHTEST_KERNING = 0.93;

constexpr int LONGEST_NOTE = 24; /* in bytes */

TextStyle text_style(Theme *theme, bool is_code, bool is_strong, double size)
{
    Face face = is_code ? FACE_CODE : is_strong ? FACE_STRONG : FACE_TEXT;
    return (TextStyle){theme_fonts(theme), face, MAX(is_code ? 0.94 * size : size, LEAST_FONT_SIZE)};
}

double text_width(TextStyle style, const char *text)
{
    return text ? style.size * fonts_shape(style.fonts, style.face, text, nullptr) : 0;
}

static double start_width(TextStyle style, const char *text, size_t length)
{
    g_autofree char *start = g_strndup(text, length);
    return text_width(style, g_strchomp(start));
}

static double character_width(TextStyle style, const char *at)
{
    gunichar character = (guchar)*at < 0x80 ? (guchar)*at : g_utf8_get_char_validated(at, -1);
    return style.size *
           fonts_advance(style.fonts, style.face, g_unichar_validate(character) ? character : 0xfffd);
}

static bool is_unit(const char *word)
{
    size_t length = *word == 'm' ? 2 : 1;
    return *word == '%' || (word[length - 1] == 's' && !g_ascii_isalnum(word[length]));
}

/* A number stays with its unit, and a short note in brackets ("[parallel at line 47]") stays whole. */
static Break break_after_space(const char *text, const char *at)
{
    if (at - text > 1 && g_ascii_isdigit(at[-2]) && is_unit(at))
        return BREAK_ANYWHERE;
    for (const char *before = at - 1; before > text && at - before < LONGEST_NOTE && *before != ']';
         before--) {
        if (*before == '[')
            return BREAK_IN_NAME;
    }
    return BREAK_AT_SPACE;
}

/* How good it is to end a line before `at`, which is past the start of `text`. */
static Break break_before(const char *text, const char *at)
{
    char last = at[-1], next = at[0];
    if (!next)
        return BREAK_AT_SPACE;
    if (last == ' ' && next != ' ')
        return break_after_space(text, at);
    bool after_joint = strchr("_:/,-=", last) && !strchr("_:/> ", next);
    bool before_part = strchr("<([", next) || (next == '.' && !g_ascii_isdigit(at[1]) && at[1] > '.');
    bool before_ideograph = (guchar)next >= 0xe3 && (guchar)next <= 0xe9;
    return after_joint || before_part || before_ideograph ? BREAK_IN_NAME : BREAK_ANYWHERE;
}

size_t text_fit(TextStyle style, const char *text, double width, Break worst)
{
    const char *end = text;
    for (double used = 0; *end; end = g_utf8_find_next_char(end, nullptr)) {
        used += character_width(style, end) * TIGHTEST_KERNING;
        if (used > width && *end != ' ')
            break;
    }
    for (; end && end > text; end = g_utf8_find_prev_char(text, end)) {
        if (break_before(text, end) >= worst &&
            start_width(style, text, (size_t)(end - text)) <= width + ROUNDING)
            return (size_t)(end - text);
    }
    return 0;
}

size_t text_break(TextStyle style, const char *text, double width)
{
    size_t in_name = text_fit(style, text, width, BREAK_IN_NAME);
    if (!text[in_name])
        return in_name;
    size_t at_space = text_fit(style, text, width, BREAK_AT_SPACE);
    if (at_space > in_name / 3)
        return at_space;
    size_t anywhere = text_fit(style, text, width, BREAK_ANYWHERE);
    if (in_name > anywhere / 4)
        return in_name;
    return anywhere ? anywhere : (size_t)(g_utf8_find_next_char(text, nullptr) - text);
}

double text_least_width(TextStyle style, const char *text, Break worst)
{
    double least = 0;
    for (const char *start = text, *end = text; *end;) {
        end = g_utf8_find_next_char(end, nullptr);
        if (break_before(text, end) >= worst) {
            double width = start_width(style, start, (size_t)(end - start));
            least = MAX(least, width);
            start = end;
        }
    }
    return least;
}

char *text_shorten(TextStyle style, const char *text, double width)
{
    if (text_fit(style, text, width, BREAK_AT_SPACE) == strlen(text))
        return g_strchomp(g_strdup(text));
    /* Names that begin alike differ at the end, so it keeps half of the room. */
    double room = width - text_width(style, "…");
    const char *tail = text + strlen(text);
    for (double used = 0; tail > text;) {
        const char *previous = g_utf8_find_prev_char(text, tail);
        if (!previous || (used += character_width(style, previous)) > room / 2)
            break;
        tail = previous;
    }
    const char *head_end = text + text_fit(style, text, room - text_width(style, tail), BREAK_ANYWHERE);
    for (; head_end; head_end = g_utf8_find_prev_char(text, head_end)) {
        g_autofree char *shortened = g_strdup_printf("%.*s…%s", (int)(head_end - text), text, tail);
        if (text_width(style, shortened) <= width + ROUNDING)
            return g_steal_pointer(&shortened);
    }
    return g_strdup("");
}

GPtrArray *text_wrap(TextStyle style, const char *text, double width, guint line_limit)
{
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    do {
        if (lines->len + 1 >= line_limit) {
            g_ptr_array_add(lines, text_shorten(style, text, width));
            break;
        }
        size_t length = text_break(style, text, width);
        g_ptr_array_add(lines, g_strchomp(g_strndup(text, length)));
        text += length;
    } while (*text);
    return lines;
}
