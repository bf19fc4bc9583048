#include "doc/value.h"

void value_append(GString *text, Value value, NumberStyle style)
{
    if (is_absent(value.number)) {
        g_string_append(text, value.text ? value.text : "–");
        return;
    }
    if (style.shift)
        value.number *= pow(10, style.shift);
    bool shows_as_zero = fabs(value.number) * pow(10, style.decimals) < 0.5;
    if (!shows_as_zero && (value.number < 0 || style.is_signed))
        g_string_append(text, value.number < 0 ? "−" : "+");
    number_append_grouped(text, fabs(value.number), style.decimals);
    if (style.suffix)
        g_string_append(text, style.suffix);
}
