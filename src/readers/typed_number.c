#include "readers/typed_number.h"

#include <string.h>

#define DIGITS "0123456789"
#define NO_BREAK_SPACE "\xc2\xa0"

constexpr int LONGEST_NUMBER = 400;

static const char *const absent_words[] = {"",    "-",    "--",  "–",    "—",   "NA",
                                           "N/A", "#N/A", "NaN", "null", "None"};
static const char *const group_marks[] = {",",           ".", " ", "'", "’", NO_BREAK_SPACE, "\xe2\x80\xaf",
                                          "\xe2\x80\x89"};

char *typed_text_trim(char *text)
{
    while (g_ascii_isspace(*text) || (text[0] == NO_BREAK_SPACE[0] && text[1] == NO_BREAK_SPACE[1]))
        text += g_ascii_isspace(*text) ? 1 : 2;
    char *end = text + strlen(text);
    while (end > text &&
           (g_ascii_isspace(end[-1]) || (end > text + 1 && !memcmp(end - 2, NO_BREAK_SPACE, 2))))
        end -= g_ascii_isspace(end[-1]) ? 1 : 2;
    *end = '\0';
    return text;
}

static bool is_group(const char *text, const char *mark)
{
    return g_str_has_prefix(text, mark) && strspn(text + strlen(mark), DIGITS) == 3;
}

static bool can_lead_groups(const char *text, size_t digits)
{
    return digits >= 1 && digits <= 3 && *text != '0';
}

/* Takes the marks out of the groups of thousands that `text` starts with. Returns the mark, or nullptr. */
static const char *close_up_groups(char *text)
{
    size_t digits = strspn(text, DIGITS);
    char *at = text + digits;
    for (size_t i = 0; can_lead_groups(text, digits) && i < G_N_ELEMENTS(group_marks); i++) {
        const char *mark = group_marks[i];
        size_t size = strlen(mark);
        if (!is_group(at, mark))
            continue;
        /* A lone point or comma is more likely the decimal mark. */
        if (strchr(".,", *mark) && !strpbrk(at + 1, ".,"))
            return nullptr;
        for (; is_group(at, mark); at += 3)
            memmove(at, at + size, strlen(at + size) + 1);
        return mark;
    }
    return nullptr;
}

static void note_mark(const char *unsigned_text, TypedNumber *number)
{
    size_t digits = strspn(unsigned_text, DIGITS);
    const char *mark = unsigned_text + digits;
    number->mark = *mark == '.' ? MARK_POINT : *mark == ',' ? MARK_COMMA : MARK_NONE;
    number->is_ambiguous =
        number->mark && can_lead_groups(unsigned_text, digits) && strspn(mark + 1, DIGITS) == 3 && !mark[4];
}

static bool read_formatted(char *text, TypedNumber *number)
{
    if (g_str_has_suffix(text, "%"))
        text[strlen(text) - 1] = '\0';
    text = typed_text_trim(text);
    char *unsigned_text = text + (*text == '-' || *text == '+');
    const char *group_mark = close_up_groups(unsigned_text);
    note_mark(unsigned_text, number);
    if (group_mark && strchr(".,", *group_mark)) {
        if (strchr(text, *group_mark))
            return false;
        number->mark = *group_mark == ',' ? MARK_POINT : MARK_COMMA;
    }
    return number_parse(g_strdelimit(text, ",", '.'), &number->value);
}

bool typed_number_read(const char *text, TypedNumber *number)
{
    *number = (TypedNumber){.value = ABSENT};
    if (g_ascii_isdigit(*text) && number_parse(text, &number->value)) {
        note_mark(text, number);
        return true;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(absent_words); i++) {
        if (g_ascii_strcasecmp(text, absent_words[i]) == 0)
            return true;
    }
    char copy[LONGEST_NUMBER];
    return g_strlcpy(copy, text, sizeof copy) < sizeof copy && read_formatted(copy, number);
}
