/* PLACEHOLDER */
#include "render/figure.h"
#include "render/pdf.h"

GBytes *render_figure(const Chart *chart, Theme *theme, FigureOptions options, GError **error)
{
    (void)chart, (void)theme, (void)options, (void)error;
    return g_bytes_new("", 0);
}

void render_inline_chart(GString *html, const Chart *chart, Theme *theme, double width)
{
    (void)chart, (void)theme;
    g_string_append_printf(html, "<svg class=\"plot\" viewBox=\"0 0 %d 200\" width=\"%d\" height=\"200\" role=\"img\" aria-label=\"chart\"></svg>", (int)width, (int)width);
}

GBytes *render_pdf(const Document *document, Theme *theme, GError **error)
{
    (void)document, (void)theme, (void)error;
    return g_bytes_new("", 0);
}
