/* Numbers and places as a sentence or a label gives them. */
#include "report/view.h"

#include <string.h>

const char *view_printf(View *view, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);
    return g_string_chunk_insert(view->strings, text);
}

const char *view_number(View *view, double number, NumberStyle style)
{
    g_autoptr(GString) text = g_string_new(nullptr);
    value_append(text, value_of_number(number), style);
    return g_string_chunk_insert(view->strings, text->str);
}

const char *view_count(View *view, double count, const char *singular, const char *plural)
{
    return view_printf(view, "%s %s", view_number(view, count, (NumberStyle){}),
                       count == 1 ? singular : plural);
}

static const char *view_digits(View *view, const Scale *scale, double amount)
{
    g_autoptr(GString) text = g_string_new(nullptr);
    scale_append(text, scale, amount);
    return g_string_chunk_insert(view->strings, text->str);
}

const char *view_amount(View *view, const Scale *scale, double amount)
{
    return view_printf(view, "%s %s", view_digits(view, scale, amount), scale->unit);
}

const char *view_headline_cell(View *view, guint run)
{
    NumberStyle style = view_headline_scale(view)->style;
    style.decimals = MAX(style.decimals - 1, 0);
    return view_number(view, view->analysis->runs[run].headline, style);
}

const char *view_ratio(View *view, double ratio)
{
    int decimals = ratio >= 100 ? 0 : ratio >= 10 ? 1 : ratio >= 0.1 ? 2 : 3;
    return view_number(view, ratio, (NumberStyle){.decimals = decimals, .suffix = "×"});
}

const char *view_percent(View *view, double fraction)
{
    return view_number(view, fraction,
                       (NumberStyle){fabs(fraction) < 0.0995 || (fraction > 0.995 && fraction < 0.9995),
                                     .suffix = " %", .shift = 2});
}

const char *view_place(View *view, const char *file, guint32 line)
{
    if (!file)
        return nullptr;
    const char *slash = strrchr(file, '/');
    return view_printf(view, line ? "%s:%u" : "%s", slash ? slash + 1 : file, line);
}
