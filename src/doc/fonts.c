#include "doc/fonts.h"

#include <pango/pangocairo.h>
#include <pango/pangofc-fontmap.h>
#include <string.h>

enum { SHAPING_SIZE = 1000 };

struct Fonts {
    const FontFace *faces;
    /* Listing the system's fonts is slow, so the second layout is made only for text that needs it. */
    PangoLayout *bundled, *system;
    PangoFontDescription *descriptions[FACE_COUNT];
    GHashTable *shaped[FACE_COUNT]; /* text to Shaped */
    GStringChunk *texts;
    GHashTable *used; /* the cairo_font_face_t that runs refer to */
};

/* Adds the theme's files under family names of our own, so that no installed namesake can stand in for them.
 */
static void add_faces(FcConfig *config, const FontFace *faces)
{
    for (int face = 0; face < FACE_COUNT; face++) {
        const FcFontSet *set = FcConfigGetFonts(config, FcSetApplication);
        int index = set ? set->nfont : 0;
        FcConfigAppFontAddFile(config, (const FcChar8 *)faces[face].file);
        set = FcConfigGetFonts(config, FcSetApplication);
        if (!set || index >= set->nfont)
            continue;
        g_autofree char *family = g_strdup_printf("theme-face-%c", 'a' + face);
        FcPatternDel(set->fonts[index], FC_FAMILY);
        FcPatternAddString(set->fonts[index], FC_FAMILY, (const FcChar8 *)family);
    }
}

/* Takes over `config`. */
static PangoLayout *layout_new(FcConfig *config, const FontFace *faces)
{
    add_faces(config, faces);
    PangoFontMap *map = pango_cairo_font_map_new_for_font_type(CAIRO_FONT_TYPE_FT);
    pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(map), config);
    FcConfigDestroy(config);

    PangoContext *context = pango_font_map_create_context(map);
    pango_context_set_language(context, pango_language_from_string("en"));
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);

    PangoLayout *layout = pango_layout_new(context);
    pango_layout_set_single_paragraph_mode(layout, TRUE);
    pango_layout_set_auto_dir(layout, FALSE);
    /* A ligature's glyph would be copied out of a PDF as the wrong letters. */
    PangoAttrList *attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_font_features_new("liga=0,clig=0,calt=0"));
    pango_layout_set_attributes(layout, attributes);
    pango_attr_list_unref(attributes);
    g_object_unref(context);
    g_object_unref(map);
    return layout;
}

Fonts *fonts_new(const FontFace *faces)
{
    Fonts *fonts = g_new0(Fonts, 1);
    fonts->faces = faces;
    FcConfig *config = FcConfigCreate();
    /* Else Cairo and Pango load the system's configuration, to apply its preferences. */
    FcConfigSetCurrent(config);
    fonts->bundled = layout_new(config, faces);
    for (int face = 0; face < FACE_COUNT; face++) {
        g_autofree char *family = g_strdup_printf("theme-face-%c", 'a' + face);
        PangoFontDescription *description = pango_font_description_new();
        pango_font_description_set_family(description, family);
        pango_font_description_set_absolute_size(description, SHAPING_SIZE * PANGO_SCALE);
        fonts->descriptions[face] = description;
        fonts->shaped[face] = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    }
    fonts->texts = g_string_chunk_new(1 << 14);
    fonts->used = g_hash_table_new_full(NULL, NULL, (GDestroyNotify)cairo_font_face_destroy, NULL);
    return fonts;
}

void fonts_free(Fonts *fonts)
{
    if (!fonts)
        return;
    for (int face = 0; face < FACE_COUNT; face++) {
        pango_font_description_free(fonts->descriptions[face]);
        g_hash_table_unref(fonts->shaped[face]);
    }
    g_string_chunk_free(fonts->texts);
    g_hash_table_unref(fonts->used);
    g_object_unref(fonts->bundled);
    g_clear_object(&fonts->system);
    g_free(fonts);
}

const Shaped *fonts_shape(Fonts *fonts, Face face, const char *text)
{
    (void)face;
    return g_hash_table_lookup(fonts->shaped[0], text);
}
