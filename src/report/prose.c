#include "report/prose.h"

#include <string.h>

static Span span_of_argument(const Prose *prose, char kind, va_list *args)
{
    View *view = prose->view;
    Span span = {.style = prose->style | (kind == 'c' || kind == 'f' ? SPAN_CODE : 0)};
    if (kind == 's' || kind == 'c') {
        span.text = va_arg(*args, const char *);
        return span;
    }
    guint index = va_arg(*args, guint);
    span.text = kind == 'r' ? view_run_label(view, index) : view_label(view, prose->level, index);
    const char *name = kind == 'r' ? view->run_names[index]
                                   : analysis_breakdown(view->analysis, prose->level)->items[index].name;
    span.hover = g_str_equal(name, span.text) ? nullptr : name;
    span.link = kind == 'f' ? prose->link : nullptr;
    return span;
}

static void append_span(const Prose *prose, Span span)
{
    Span *last = prose->spans->len ? &g_array_index(prose->spans, Span, prose->spans->len - 1) : nullptr;
    if (last && last->style == span.style && last->link == span.link && !last->hover && !span.hover)
        last->text = view_printf(prose->view, "%s%s", last->text, span.text);
    else if (*span.text)
        g_array_append_val(prose->spans, span);
}

void say(const Prose *prose, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    bool is_link = false;
    while (*format) {
        int length = (int)strcspn(format, "%[]");
        Span span = {.style = prose->style};
        if (length) {
            span.text = view_printf(prose->view, "%.*s", length, format);
            format += length;
        } else if (*format == '%') {
            span = span_of_argument(prose, format[1], &args);
            format += 2;
        } else {
            is_link = *format++ == '[';
            continue;
        }
        span.link = is_link ? prose->link : span.link;
        append_span(prose, span);
    }
    va_end(args);
}

const char *number_in_words(View *view, guint number)
{
    static const char *const words[] = {"no",    "one",   "two",  "three", "four",   "five",  "six",
                                        "seven", "eight", "nine", "ten",   "eleven", "twelve"};
    return number < G_N_ELEMENTS(words) ? words[number] : view_number(view, number, (NumberStyle){});
}

const char *list_separator(guint position, guint count)
{
    return !position ? "" : position + 1 < count ? ", " : " and ";
}
