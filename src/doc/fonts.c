#include "doc/fonts.h"

#include <cairo-ft.h>
#include <pango/pangocairo.h>
#include <pango/pangofc-fontmap.h>
#include <string.h>

constexpr int SHAPING_SIZE = 1000;
constexpr int ASCII_COUNT = 128;
constexpr int MISSING_GLYPH = 0;

typedef struct {
    double width;
    guint count;
    Glyph glyphs[];
} Shaped;

/* Cairo could put these into a PDF only as Type 3 fonts, which publishers reject. */
static const char reject_pictures[] = "<fontconfig><selectfont><rejectfont>"
                                      "<pattern><patelt name='color'><bool>true</bool></patelt></pattern>"
                                      "<pattern><patelt name='outline'><bool>false</bool></patelt></pattern>"
                                      "</rejectfont></selectfont></fontconfig>";

static const char *const family_names[FACE_COUNT] = {"theme-words", "theme-emphasis", "theme-code"};

struct Fonts {
    const FontFace *faces;
    /* Listing the system's fonts is slow, so the second layout is made only for text that needs it. */
    PangoLayout *bundled, *system;
    PangoFontDescription *descriptions[FACE_COUNT];
    GHashTable *shaped[FACE_COUNT]; /* text to Shaped */
    const Shaped *ascii[FACE_COUNT][ASCII_COUNT];
    GStringChunk *texts;
    GHashTable *used; /* the cairo_font_face_t that glyphs refer to */
};

bool font_file_is_usable(const char *path)
{
    FT_Library library;
    FT_Face face;
    if (FT_Init_FreeType(&library) != 0)
        return false;
    bool is_usable = FT_New_Face(library, path, 0, &face) == 0 && FT_IS_SCALABLE(face) && !FT_HAS_COLOR(face);
    FT_Done_FreeType(library);
    return is_usable;
}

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
        FcPatternDel(set->fonts[index], FC_FAMILY);
        FcPatternAddString(set->fonts[index], FC_FAMILY, (const FcChar8 *)family_names[face]);
    }
}

/* Takes over `config`. */
static PangoLayout *layout_new(FcConfig *config, const FontFace *faces, const char *language)
{
    add_faces(config, faces);
    PangoFontMap *map = pango_cairo_font_map_new_for_font_type(CAIRO_FONT_TYPE_FT);
    pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(map), config);
    FcConfigDestroy(config);

    PangoContext *context = pango_font_map_create_context(map);
    pango_context_set_language(context, pango_language_from_string(language));
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);

    PangoLayout *layout = pango_layout_new(context);
    pango_layout_set_single_paragraph_mode(layout, true);
    pango_layout_set_auto_dir(layout, false);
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
    fonts->bundled = layout_new(config, faces, "en");
    for (int face = 0; face < FACE_COUNT; face++) {
        PangoFontDescription *description = pango_font_description_new();
        pango_font_description_set_family(description, family_names[face]);
        pango_font_description_set_absolute_size(description, SHAPING_SIZE * PANGO_SCALE);
        fonts->descriptions[face] = description;
        fonts->shaped[face] = g_hash_table_new_full(g_str_hash, g_str_equal, nullptr, g_free);
    }
    fonts->texts = g_string_chunk_new(1 << 14);
    fonts->used = g_hash_table_new_full(nullptr, nullptr, (GDestroyNotify)cairo_font_face_destroy, nullptr);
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

static PangoLayout *system_layout(Fonts *fonts)
{
    if (!fonts->system) {
        FcConfig *config = FcInitLoadConfig();
        FcConfigParseAndLoadFromMemory(config, (const FcChar8 *)reject_pictures, FcFalse);
        FcConfigBuildFonts(config);
        /* Without a language that is written in Han characters, the locale would choose their font. */
        fonts->system = layout_new(config, fonts->faces, "ja");
    }
    return fonts->system;
}

static PangoLayout *set_text(PangoLayout *layout, const PangoFontDescription *description, const char *text)
{
    pango_layout_set_font_description(layout, description);
    pango_layout_set_text(layout, text, -1);
    return layout;
}

static char *printable_text(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    char *printable = g_utf8_normalize(valid, -1, G_NORMALIZE_NFC);
    for (char *byte = printable; *byte; byte++) {
        if (g_ascii_iscntrl(*byte))
            *byte = ' ';
    }
    return printable;
}

static cairo_font_face_t *keep_font(Fonts *fonts, PangoFont *font)
{
    cairo_font_face_t *face =
        cairo_scaled_font_get_font_face(pango_cairo_font_get_scaled_font(PANGO_CAIRO_FONT(font)));
    if (!g_hash_table_contains(fonts->used, face))
        g_hash_table_add(fonts->used, cairo_font_face_reference(face));
    return face;
}

static void append_run(Fonts *fonts, Shaped *shaped, const PangoGlyphItem *run, const char *text)
{
    const double em = SHAPING_SIZE * PANGO_SCALE;
    cairo_font_face_t *font = keep_font(fonts, run->item->analysis.font);
    bool is_one_to_one = run->glyphs->num_glyphs == run->item->num_chars;
    for (int i = 0; i < run->glyphs->num_glyphs; i++) {
        const PangoGlyphInfo *info = &run->glyphs->glyphs[i];
        gunichar letter = g_utf8_get_char(text + run->item->offset + run->glyphs->log_clusters[i]);
        bool is_missing = (info->glyph & PANGO_GLYPH_UNKNOWN_FLAG) != 0;
        if (info->glyph != PANGO_GLYPH_EMPTY)
            shaped->glyphs[shaped->count++] = (Glyph){
                .font = font,
                .index = is_missing ? MISSING_GLYPH : info->glyph,
                .letter = letter >= ASCII_COUNT && is_one_to_one && g_unichar_isalpha(letter) ? letter : 0,
                .x = shaped->width + info->geometry.x_offset / em,
                .y = info->geometry.y_offset / em,
            };
        shaped->width += is_missing ? 1 : info->geometry.width / em;
    }
}

static const Shaped *shape(Fonts *fonts, Face face, const char *text)
{
    Shaped *shaped = g_hash_table_lookup(fonts->shaped[face], text);
    if (shaped)
        return shaped;
    g_autofree char *printable = printable_text(text);
    PangoLayout *layout = set_text(fonts->bundled, fonts->descriptions[face], printable);
    if (pango_layout_get_unknown_glyphs_count(layout) > 0)
        layout = set_text(system_layout(fonts), fonts->descriptions[face], printable);

    const GSList *runs = pango_layout_get_line_readonly(layout, 0)->runs;
    size_t count = 0;
    for (const GSList *run = runs; run; run = run->next)
        count += (size_t)((const PangoGlyphItem *)run->data)->glyphs->num_glyphs;
    shaped = g_malloc0(sizeof(Shaped) + count * sizeof(Glyph));
    for (const GSList *run = runs; run; run = run->next)
        append_run(fonts, shaped, run->data, printable);
    g_hash_table_insert(fonts->shaped[face], g_string_chunk_insert(fonts->texts, text), shaped);
    return shaped;
}

static const Shaped *shape_character(Fonts *fonts, Face face, gunichar character)
{
    if (character < ASCII_COUNT && fonts->ascii[face][character])
        return fonts->ascii[face][character];
    char text[8] = {};
    g_unichar_to_utf8(character, text);
    const Shaped *shaped = shape(fonts, face, text);
    if (character < ASCII_COUNT)
        fonts->ascii[face][character] = shaped;
    return shaped;
}

/* Names in code and numbers are most of a long table, and need no kerning. */
static bool needs_shaping(Face face, const char *text)
{
    for (; *text; text++) {
        if ((guchar)*text >= ASCII_COUNT || (face != FACE_CODE && g_ascii_isalpha(*text)))
            return true;
    }
    return false;
}

/* Returns where it ends. */
static double place(const Shaped *shaped, double x, GArray *glyphs)
{
    for (guint i = 0; glyphs && i < shaped->count; i++) {
        Glyph glyph = shaped->glyphs[i];
        glyph.x += x;
        g_array_append_val(glyphs, glyph);
    }
    return x + shaped->width;
}

double fonts_shape(Fonts *fonts, Face face, const char *text, GArray *glyphs)
{
    if (needs_shaping(face, text))
        return place(shape(fonts, face, text), 0, glyphs);
    double x = 0;
    for (; *text; text++)
        x = place(shape_character(fonts, face, (guchar)*text), x, glyphs);
    return x;
}

double fonts_advance(Fonts *fonts, Face face, gunichar character)
{
    return shape_character(fonts, face, character)->width;
}
