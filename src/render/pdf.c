/* PLACEHOLDER */
#include "render/pdf.h"

GBytes *render_pdf(const Document *document, Theme *theme, GError **error)
{
    (void)document, (void)theme, (void)error;
    return g_bytes_new("", 0);
}
