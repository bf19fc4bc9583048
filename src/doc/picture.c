#include "doc/picture.h"

#include <string.h>

typedef struct {
    const guint8 *data;
    gsize size;
} Unread;

static cairo_status_t read_bytes(void *source, unsigned char *data, unsigned int length)
{
    Unread *unread = source;
    if (length > unread->size)
        return CAIRO_STATUS_READ_ERROR;
    memcpy(data, unread->data, length);
    *unread = (Unread){unread->data + length, unread->size - length};
    return CAIRO_STATUS_SUCCESS;
}

cairo_surface_t *picture_decode(GBytes *png)
{
    Unread unread = {g_bytes_get_data(png, nullptr), g_bytes_get_size(png)};
    return cairo_image_surface_create_from_png_stream(read_bytes, &unread);
}

bool picture_is_whole(GBytes *png)
{
    cairo_surface_t *image = picture_decode(png);
    bool is_whole = cairo_surface_status(image) == CAIRO_STATUS_SUCCESS;
    cairo_surface_destroy(image);
    return is_whole;
}
