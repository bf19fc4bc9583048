#include "base/number.h"

#include <string.h>

/* A double holds every integer of this many digits, and these powers of ten, exactly. */
constexpr int EXACT_DIGITS = 15;
static const double powers_of_ten[EXACT_DIGITS + 1] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                       1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};

bool number_scan(const char **text, double *value)
{
    const char *at = *text + (**text == '-' || **text == '+');
    guint64 mantissa = 0;
    size_t digits = 0, decimals = 0;
    for (; g_ascii_isdigit(*at); at++, digits++)
        mantissa = mantissa * 10 + (guint64)(*at - '0');
    if (*at == '.') {
        for (at++; g_ascii_isdigit(*at); at++, digits++, decimals++)
            mantissa = mantissa * 10 + (guint64)(*at - '0');
    }
    if (!digits)
        return false;
    /* Most numbers are short, and one exact division rounds as strtod does, in a tenth of the time. */
    if (digits <= EXACT_DIGITS && *at != 'e' && *at != 'E') {
        *value = (double)mantissa / powers_of_ten[decimals] * (**text == '-' ? -1 : 1);
        *text = at;
        return true;
    }
    char *end = nullptr;
    *value = g_ascii_strtod(*text, &end);
    if (!isfinite(*value))
        return false;
    *text = end;
    return true;
}

bool number_parse(const char *text, double *value)
{
    text += strspn(text, " \t");
    return number_scan(&text, value) && !text[strspn(text, " \t")];
}

static void append_scaled(GString *text, double scaled, int decimals)
{
    char buffer[2 * EXACT_DIGITS];
    char *start = buffer + sizeof buffer;
    guint64 digits = (guint64)fabs(scaled);
    for (int place = 0; digits || place <= decimals; place++, digits /= 10) {
        if (place == decimals && decimals)
            *--start = '.';
        *--start = (char)('0' + digits % 10);
    }
    if (scaled < 0)
        *--start = '-';
    g_string_append_len(text, start, buffer + sizeof buffer - start);
}

void number_append_exact(GString *text, double value)
{
    for (int decimals = 0; decimals <= 9; decimals++) {
        double scaled = rint(value * powers_of_ten[decimals]);
        if (fabs(scaled) < powers_of_ten[EXACT_DIGITS] && scaled / powers_of_ten[decimals] == value) {
            append_scaled(text, scaled, decimals);
            return;
        }
    }
    static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
    char buffer[G_ASCII_DTOSTR_BUF_SIZE];
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (g_ascii_strtod(g_ascii_formatd(buffer, sizeof buffer, formats[i], value), nullptr) == value)
            break;
    }
    g_string_append(text, buffer);
}

void number_append_fixed(GString *text, double value, int decimals)
{
    decimals = CLAMP(decimals, 0, EXACT_DIGITS);
    double scaled = round(value * powers_of_ten[decimals]);
    if (fabs(scaled) < 1e18) {
        append_scaled(text, scaled, decimals);
        return;
    }
    char buffer[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(text, g_ascii_formatd(buffer, sizeof buffer, "%.6g", value));
}

void number_append_grouped(GString *text, double value, int decimals)
{
    size_t start = text->len;
    number_append_fixed(text, value, decimals);
    start += text->str[start] == '-';
    for (size_t digits = strspn(text->str + start, "0123456789"); digits > 3; digits -= 3)
        g_string_insert_c(text, (gssize)(start + digits - 3), ',');
}
