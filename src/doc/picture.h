/* PNG pictures, such as a template's logo. */
#pragma once

#include <cairo.h>
#include <glib.h>

/* A surface to destroy, whose status tells if the picture is damaged. */
cairo_surface_t *picture_decode(GBytes *png);
bool picture_is_whole(GBytes *png);
