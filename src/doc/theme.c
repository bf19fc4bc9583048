#include "doc/theme.h"

#include "base/data_folder.h"
#include "base/error.h"
#include "base/number.h"
#include "doc/colour.h"
#include "doc/fonts.h"
#include "doc/template_file.h"

#include <string.h>

#define WORDS(...) ((const char *const[]){__VA_ARGS__, nullptr})

constexpr int SHADE_LIMIT = 32;

typedef struct {
    guint32 colours[SHADE_LIMIT];
    guint count;
} Shades;

struct Theme {
    Shades inks[2][INK_COUNT]; /* light, dark */
    FontFace faces[FACE_COUNT];
    guint paper, orientation;
    double margin, font_size;
    GStringChunk *strings;
    Fonts *fonts;
};

static const char *const ink_names[INK_COUNT + 1] = {
    "text",   "muted", "rule",   "paper", "faster",  "slower", "application", "mpi",
    "openmp", "math",  "memory", "io",    "library", "kernel", "other",       "series"};
static const char *const face_names[FACE_COUNT + 1] = {"text", "strong", "code"};
static const char *const scheme_names[] = {"light", "dark"};
static const char *const paper_names[] = {"a4", "letter", "a3", "legal", nullptr};
static const double paper_sizes[][2] = {{595.276, 841.89}, {612, 792}, {841.89, 1190.551}, {612, 1008}};
static const char *const no_words[] = {nullptr};

bool length_parse(const char *text, double *points)
{
    static const struct {
        const char *name;
        double points;
    } units[] = {{"pt", 1}, {"in", 72}, {"cm", 72 / 2.54}, {"mm", 72 / 25.4}};
    double number;
    text += strspn(text, " ");
    if (!number_scan(&text, &number) || number <= 0)
        return false;
    g_autofree char *unit = g_strstrip(g_strdup(text));
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        if (g_ascii_strcasecmp(unit, units[i].name) == 0) {
            *points = number * units[i].points;
            return true;
        }
    }
    return false;
}

static bool find_word(const char *word, const char *const *choices, guint *index)
{
    for (guint i = 0; choices[i]; i++) {
        if (g_ascii_strcasecmp(word, choices[i]) == 0) {
            *index = i;
            return true;
        }
    }
    return false;
}

static bool read_choice(const xmlNode *element, const char *name, const char *const *choices, guint *index,
                        GError **error)
{
    const char *word = xml_attribute(element, name);
    if (word && find_word(word, choices, index))
        return true;
    g_autofree char *advice = describe_choices(word ? word : "", choices);
    return word ? xml_fail(element, error, "<%s> has no %s '%s'; %s", element->name, name, word, advice)
                : xml_fail(element, error, "<%s> needs a %s; %s", element->name, name, advice);
}

static bool read_length(const xmlNode *element, const char *name, int least, int most, double *points,
                        GError **error)
{
    const char *text = xml_attribute(element, name);
    if (!text || (length_parse(text, points) && *points >= least && *points <= most))
        return true;
    return xml_fail(element, error, "%s cannot be '%s'; give a length from %dpt to %dpt, in pt, mm, cm or in",
                    name, text, least, most);
}

static bool read_page(Theme *theme, const xmlNode *element, GError **error)
{
    return xml_check_names(element, WORDS("size", "orientation", "margin", "font-size"), no_words, error) &&
           (!xml_attribute(element, "size") ||
            read_choice(element, "size", paper_names, &theme->paper, error)) &&
           (!xml_attribute(element, "orientation") ||
            read_choice(element, "orientation", WORDS("portrait", "landscape"), &theme->orientation,
                        error)) &&
           read_length(element, "margin", 28, 120, &theme->margin, error) &&
           read_length(element, "font-size", 8, 14, &theme->font_size, error);
}

/* "#rrggbb" or "#rgb". */
static bool colour_parse(const char *word, guint32 *colour)
{
    size_t digits = strlen(word) - 1;
    if (word[0] != '#' || (digits != 3 && digits != 6) ||
        strspn(word + 1, "0123456789abcdefABCDEF") != digits)
        return false;
    *colour = 0;
    for (size_t i = 0; i < 6; i++)
        *colour = *colour << 4 | (guint32)g_ascii_xdigit_value(word[1 + i * digits / 6]);
    return true;
}

static bool read_shades(const xmlNode *element, const char *list, Shades *shades, GError **error)
{
    g_auto(GStrv) words = g_strsplit_set(list, " ,\t\r\n", -1);
    shades->count = 0;
    for (char **word = words; *word; word++) {
        if (!**word)
            continue;
        if (shades->count == SHADE_LIMIT)
            return xml_fail(element, error, "a list may hold at most %d colours", SHADE_LIMIT);
        if (!colour_parse(*word, &shades->colours[shades->count++]))
            return xml_fail(element, error, "'%s' is not a colour; write #rrggbb or #rgb, such as #2f6db3",
                            *word);
    }
    return shades->count > 0 || xml_fail(element, error, "the colour is empty; write one such as #2f6db3");
}

static bool read_colour(Theme *theme, const xmlNode *element, GError **error)
{
    guint ink = 0;
    if (!xml_check_names(element, WORDS("name", "light", "dark"), no_words, error) ||
        !read_choice(element, "name", ink_names, &ink, error))
        return false;
    if (!xml_attribute(element, "light") && !xml_attribute(element, "dark"))
        return xml_fail(element, error, "<colour> sets nothing; give it light, dark or both");
    for (int dark = 0; dark < 2; dark++) {
        const char *list = xml_attribute(element, scheme_names[dark]);
        if (list && !read_shades(element, list, &theme->inks[dark][ink], error))
            return false;
    }
    return true;
}

/* `signatures` are the first four bytes of the formats that will do. */
static const char *find_font(Theme *theme, const char *folder, const xmlNode *element, const char *name,
                             const char *const *signatures, GError **error)
{
    g_autoptr(GError) cause = nullptr;
    g_autofree char *path = template_file_find(folder, name, &cause);
    g_autoptr(GMappedFile) file = path ? g_mapped_file_new(path, false, &cause) : nullptr;
    if (!file) {
        xml_fail(element, error, "%s", cause->message);
        return nullptr;
    }
    for (; *signatures && g_mapped_file_get_length(file) > 4; signatures++) {
        if (memcmp(g_mapped_file_get_contents(file), *signatures, 4) == 0)
            return g_string_chunk_insert(theme->strings, path);
    }
    xml_fail(element, error, "'%s' is not a font of the right kind; file takes TTF or OTF, and web also WOFF",
             name);
    return nullptr;
}

static bool read_font(Theme *theme, const char *folder, const xmlNode *element, GError **error)
{
    static const char *const signatures[] = {"wOF2", "wOFF", "\0\1\0\0", "true", "OTTO", nullptr};
    guint role = 0;
    if (!xml_check_names(element, WORDS("role", "file", "web"), no_words, error) ||
        !read_choice(element, "role", face_names, &role, error))
        return false;
    const char *file = xml_attribute(element, "file"), *web = xml_attribute(element, "web");
    if (!file)
        return xml_fail(element, error, "<font> needs a file; name a TTF or OTF in the template's folder");
    FontFace *face = &theme->faces[role];
    face->file = find_font(theme, folder, element, file, signatures + 2, error);
    face->web_file =
        face->file && web ? find_font(theme, folder, element, web, signatures, error) : face->file;
    return face->web_file &&
           (font_file_is_usable(face->file) ||
            xml_fail(element, error, "'%s' is damaged, or has no outlines; use a plain TTF or OTF font",
                     file));
}

static bool read_theme(Theme *theme, const char *folder, GError **error)
{
    g_autoptr(xmlDoc) document = template_file_parse(folder, "theme.xml", error);
    if (!document)
        return false;
    const xmlNode *root = xmlDocGetRootElement(document);
    if (!xml_is(root, "theme"))
        return xml_fail(root, error, "the file begins with <%s>; a theme begins with <theme>", root->name);
    if (!xml_check_names(root, no_words, WORDS("page", "font", "colour"), error))
        return false;
    for (const xmlNode *node = root->children; node; node = node->next) {
        if ((xml_is(node, "page") && !read_page(theme, node, error)) ||
            (xml_is(node, "font") && !read_font(theme, folder, node, error)) ||
            (xml_is(node, "colour") && !read_colour(theme, node, error)))
            return false;
    }
    return true;
}

static bool check_complete(const Theme *theme, const char *defaults, GError **error)
{
    bool is_complete = theme->margin > 0 && theme->font_size > 0;
    for (guint ink = 0; ink < INK_COUNT; ink++)
        is_complete &= theme->inks[0][ink].count > 0 && theme->inks[1][ink].count > 0;
    for (guint face = 0; face < FACE_COUNT; face++)
        is_complete &= theme->faces[face].file != nullptr;
    return is_complete ||
           fail(error, "%s/theme.xml: the default theme must set everything; restore it, and change a copy",
                defaults);
}

Theme *theme_load(const char *folder, GError **error)
{
    g_autoptr(Theme) theme = g_new(Theme, 1);
    *theme = (Theme){
        .faces = {{.family = "Report Text", .weight = 400},
                  {.family = "Report Text", .weight = 600},
                  {.family = "Report Code", .weight = 400}},
        .strings = g_string_chunk_new(512),
    };
    g_autofree char *defaults = data_folder_path("templates/default");
    if (!read_theme(theme, defaults, error) || !check_complete(theme, defaults, error) ||
        !read_theme(theme, folder, error))
        return nullptr;
    return g_steal_pointer(&theme);
}

void theme_free(Theme *theme)
{
    if (!theme)
        return;
    fonts_free(theme->fonts);
    g_string_chunk_free(theme->strings);
    g_free(theme);
}

bool theme_set_paper(Theme *theme, const char *paper, GError **error)
{
    if (find_word(paper, paper_names, &theme->paper))
        return true;
    g_autofree char *advice = describe_choices(paper, paper_names);
    return fail(error, "there is no paper size '%s'; %s", paper, advice);
}

PageStyle theme_page(const Theme *theme)
{
    const double *size = paper_sizes[theme->paper];
    return (PageStyle){size[theme->orientation], size[!theme->orientation], theme->margin, theme->font_size};
}

guint32 theme_colour(const Theme *theme, Paint paint, bool dark)
{
    /* Towards the paper, or below zero towards the text, for each further round through the list. */
    static const double fades[] = {0, 0.45, 0.72, -0.35, 0.24, -0.6};
    const Shades *inks = theme->inks[dark != false], *shades = &inks[paint.ink];
    double fade = fades[paint.variant / shades->count % G_N_ELEMENTS(fades)];
    return colour_mix(shades->colours[paint.variant % shades->count],
                      inks[fade > 0 ? INK_PAPER : INK_TEXT].colours[0], fabs(fade));
}

static void append_properties(const Theme *theme, GString *css, bool dark)
{
    for (guint ink = 0; ink < INK_COUNT; ink++)
        g_string_append_printf(css, "--%s:#%06x;", ink_names[ink], theme->inks[dark][ink].colours[0]);
}

void theme_append_css(const Theme *theme, GString *css)
{
    g_string_append(css, ":root{");
    append_properties(theme, css, false);
    g_string_append_printf(
        css, "--font-text:\"%s\",system-ui,sans-serif;--font-code:\"%s\",ui-monospace,monospace}\n",
        theme->faces[FACE_TEXT].family, theme->faces[FACE_CODE].family);
    g_string_append(css, ".plot{font-family:var(--font-text);font-variant-ligatures:none;"
                         "text-rendering:geometricPrecision}\n"
                         ".plot [font-family]{font-family:var(--font-code)}\n"
                         ".plot text{white-space:pre}\n"
                         "@media screen and (prefers-color-scheme:dark){:root{");
    append_properties(theme, css, true);
    g_string_append(css,
                    "}\n.plot [fill][style]{fill:var(--dark)}\n.plot [stroke][style]{stroke:var(--dark)}}\n");
}

const FontFace *theme_face(const Theme *theme, Face face)
{
    return &theme->faces[face];
}

Fonts *theme_fonts(Theme *theme)
{
    if (!theme->fonts)
        theme->fonts = fonts_new(theme->faces);
    return theme->fonts;
}
