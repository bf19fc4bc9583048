#include "site/wording.h"

#include "report/scale.h"

constexpr int SHORT_HASH = 10;
constexpr int SHORTEST_FULL_HASH = 40;

static void append_amount(GString *text, double amount, double least, double most, const char *unit)
{
    Scale scale = scale_choose(unit, least, most);
    scale_append(text, &scale, amount);
    g_string_append_printf(text, " %s", scale.unit);
}

char *word_amount(double amount, const char *unit)
{
    GString *text = g_string_new(nullptr);
    append_amount(text, amount, amount, amount, unit);
    return g_string_free(text, false);
}

char *word_change(Move move, const char *unit)
{
    double before = move.before, after = move.after;
    if (before == after || is_absent(before) || is_absent(after))
        return g_strdup(before == after ? "unchanged" : "not compared");
    if (before == 0 || after == 0)
        return g_strdup(before == 0 ? "new" : "gone");
    static const char *const directions[2][2] = {{"lower", "higher"}, {"faster", "slower"}};
    bool is_time = g_str_equal(unit, "s");
    double ratio = MAX(before, after) / MIN(before, after), percent = 100 * fabs(after / before - 1);
    GString *text = g_string_new(move.is_bound ? "over " : nullptr);
    if (ratio >= 2) {
        number_append_grouped(text, ratio, ratio < 10);
        g_string_append(text, " times ");
    } else {
        number_append_fixed(text, percent, percent < 9.95);
        g_string_append(text, " % ");
    }
    return g_string_free(g_string_append(text, directions[is_time][after > before]), false);
}

char *word_span(Move move, const char *unit)
{
    double before = move.before, after = move.after;
    if (!(before > 0) || !(after > 0))
        return word_amount(fmax(before, after), unit);
    GString *text = g_string_new(move.is_bound && before < after ? "under " : nullptr);
    append_amount(text, before, MIN(before, after), MAX(before, after), unit);
    append_amount(g_string_append(text, move.is_bound && after < before ? " to under " : " to "), after,
                  MIN(before, after), MAX(before, after), unit);
    return g_string_free(text, false);
}

char *word_label(const char *label)
{
    size_t length = strlen(label);
    bool is_hash = length >= SHORTEST_FULL_HASH && strspn(label, "0123456789abcdef") == length;
    return g_strndup(label, is_hash ? SHORT_HASH : length);
}

char *word_night(const Night *night)
{
    g_autofree char *label = word_label(night->label);
    return *label ? g_strdup_printf("%s (%s)", night->date, label) : g_strdup(night->date);
}
