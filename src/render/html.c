#include "render/html.h"

#include "render/html/markup.h"
#include "render/html/matrix_data.h"
#include "render/html/sections.h"
#include "render/html/template.h"

#include <string.h>

/* Tables give up their lightest rows to keep a page about this small. */
constexpr int PAGE_BUDGET = 8000000;

/* The style sheet and the script. */
typedef struct {
    GString *css, *script;
} Assets;

static void assets_clear(Assets *assets)
{
    g_string_free(assets->css, true);
    g_string_free(assets->script, true);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Assets, assets_clear)

/* A shared file is named by its content, so that a site's old pages keep what they were made for. */
static char *shared_name(const GString *content, const char *extension)
{
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_MD5, content->str, (gssize)content->len);
    return g_strdup_printf("page-%.10s.%s", hash, extension);
}

static char *shared_font_name(Face face, const char *path)
{
    static const char *const roles[FACE_COUNT] = {"text", "strong", "code"};
    const char *extension = strrchr(path, '.');
    bool is_plain = extension && !extension[strspn(extension, "." G_CSET_a_2_z G_CSET_DIGITS)];
    return g_strconcat(roles[face], is_plain ? extension : nullptr, nullptr);
}

static GBytes *read_font(const FontFace *font, GError **error)
{
    char *data;
    size_t size;
    return g_file_get_contents(font->web_file, &data, &size, error) ? g_bytes_new_take(data, size) : nullptr;
}

static bool append_font_face(GString *css, Theme *theme, Face face, bool is_shared, GError **error)
{
    const FontFace *font = theme_face(theme, face);
    g_autofree char *name = shared_font_name(face, font->web_file);
    g_string_append_printf(css, "@font-face{font-family:\"%s\";font-weight:%d;src:url(", font->family,
                           font->weight);
    if (is_shared) {
        g_string_append(css, name);
    } else {
        g_autoptr(GBytes) bytes = read_font(font, error);
        if (!bytes)
            return false;
        data_url_append(css, name, bytes);
    }
    g_string_append(css, ")}\n");
    return true;
}

static bool assets_load(Assets *assets, Theme *theme, const char *folder, bool is_shared, GError **error)
{
    *assets = (Assets){g_string_new(nullptr), g_string_new(nullptr)};
    for (Face face = 0; face < FACE_COUNT; face++) {
        if (!append_font_face(assets->css, theme, face, is_shared, error))
            return false;
    }
    theme_append_css(theme, assets->css);
    return template_append_style(assets->css, folder, error) &&
           template_append_script(assets->script, folder, error);
}

GHashTable *render_html_assets(Theme *theme, const char *template_folder, GError **error)
{
    g_auto(Assets) assets;
    if (!assets_load(&assets, theme, template_folder, true, error))
        return nullptr;
    g_autoptr(GHashTable) files =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    g_hash_table_insert(files, shared_name(assets.css, "css"), g_bytes_new(assets.css->str, assets.css->len));
    g_hash_table_insert(files, shared_name(assets.script, "js"),
                        g_bytes_new(assets.script->str, assets.script->len));
    for (Face face = 0; face < FACE_COUNT; face++) {
        GBytes *font = read_font(theme_face(theme, face), error);
        if (!font)
            return nullptr;
        g_hash_table_insert(files, shared_font_name(face, theme_face(theme, face)->web_file), font);
    }
    return g_steal_pointer(&files);
}

/* The start of the <head>. Under its policy the page runs its own script alone, and nothing in it can load
 * anything but a site's shared files. */
static char *make_policy(const GString *script, bool is_shared)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    guint8 digest[32];
    size_t size = sizeof digest;
    g_checksum_update(checksum, (const guchar *)script->str, (gssize)script->len);
    g_checksum_get_digest(checksum, digest, &size);
    g_autofree char *hash = g_base64_encode(digest, size);
    const char *self = is_shared ? " 'self'" : "";
    return g_strdup_printf(
        "\n<meta charset=\"utf-8\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
        "script-src 'sha256-%s'%s; style-src 'unsafe-inline'%s; font-src data:%s; img-src data:; "
        "base-uri 'none'; form-action 'none'\">\n"
        "<link rel=\"icon\" href=\"data:,\">",
        hash, self, self, self);
}

static void append_style(GString *html, const Assets *assets, HtmlOptions options)
{
    g_autofree char *name = options.assets_url ? shared_name(assets->css, "css") : nullptr;
    if (name)
        markup_append(html, "<link rel=\"stylesheet\" href=\"%s%s\">", options.assets_url, name);
    else
        markup_append(html, "<style>%m</style>", assets->css->str);
    if (options.feed_url)
        markup_append(html, "\n<link rel=\"alternate\" type=\"application/atom+xml\" href=\"%s\">",
                      options.feed_url);
}

static void append_script(GString *html, const Assets *assets, HtmlOptions options, const GPtrArray *views,
                          size_t used)
{
    g_string_append(html, "<script type=\"application/json\" id=\"page-data\">");
    matrix_data_append(html, views, PAGE_BUDGET - MIN(PAGE_BUDGET, used));
    g_string_append(html, "</script>\n");
    g_autofree char *name = options.assets_url ? shared_name(assets->script, "js") : nullptr;
    if (name)
        markup_append(html, "<script src=\"%s%s\"></script>", options.assets_url, name);
    else
        markup_append(html, "<script>%m</script>", assets->script->str);
}

static void append_logo(GString *html, GBytes *logo)
{
    g_string_append(html, "<img class=\"logo\" alt=\"\" src=\"");
    data_url_append(html, "logo.png", logo);
    g_string_append(html, "\">");
}

GBytes *render_html(const Document *document, Theme *theme, HtmlOptions options, GError **error)
{
    g_auto(Assets) assets;
    if (!assets_load(&assets, theme, options.template_folder, options.assets_url != nullptr, error))
        return nullptr;
    g_autoptr(GString) title = g_string_new(nullptr), subtitle = g_string_new(nullptr),
                       logo = g_string_new(nullptr), navigation = g_string_new(nullptr),
                       links = g_string_new(nullptr), sections = g_string_new(nullptr),
                       style = g_string_new(nullptr), script = g_string_new(nullptr),
                       html = g_string_new(nullptr);
    markup_append(title, "%s", document->title ? document->title : "");
    markup_append(subtitle, "%s", document->subtitle ? document->subtitle : "");
    if (document->logo)
        append_logo(logo, document->logo);
    sections_append_links(navigation, document);
    for (guint i = 0; i < document->links->len; i++) {
        markup_append_span(links, &g_array_index(document->links, Span, i));
        g_string_append_c(links, '\n');
    }
    g_autoptr(GPtrArray) views = g_ptr_array_new_with_free_func(matrix_view_free);
    sections_append(sections, document, theme, views);
    append_style(style, &assets, options);
    append_script(script, &assets, options, views, sections->len + style->len + logo->len);

    const Slot slots[] = {{"title", title},           {"subtitle", subtitle}, {"logo", logo},
                          {"navigation", navigation}, {"links", links},       {"sections", sections},
                          {"style", style},           {"script", script},     {nullptr, nullptr}};
    g_autofree char *policy = make_policy(assets.script, options.assets_url != nullptr);
    if (!template_append_shell(html, options.template_folder, policy, slots, error))
        return nullptr;
    return g_string_free_to_bytes(g_steal_pointer(&html));
}
