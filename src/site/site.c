#include "site/site.h"

#include "base/error.h"
#include "model/scrub.h"
#include "render/html.h"
#include "render/pdf.h"
#include "site/night_page.h"
#include "site/pages.h"
#include "site/side_files.h"
#include "site/store.h"

#define SETTINGS_FILE STORE_FOLDER "/site.ini"
#define ASSETS_FOLDER "assets/profsheet/"
#define MARK "<!-- Written by profsheet publish, which will replace it. -->\n"

/* In the order in which they replace the old ones, so that no link ever leads to what is not there yet. */
static const struct {
    const char *name;
    const char *sign; /* tells it from a user's file of that name */
    void (*write)(GString *out, const Overview *overview);
    Document *(*build)(const Overview *overview);
} top_files[] = {
    {"latest.html", MARK, write_latest, nullptr},
    {"latest.pdf", "%PDF", nullptr, nullptr},
    {"runs.csv", RUNS_HEADING, write_runs_csv, nullptr},
    {"functions.csv", FUNCTIONS_HEADING, write_functions_csv, nullptr},
    {"badge.svg", MARK, write_badge, nullptr},
    {"feed.atom", MARK, write_feed, nullptr},
    {"nights.html", MARK, nullptr, list_page},
    {"index.html", MARK, nullptr, front_page},
};

typedef struct {
    const Publication *publication;
    SiteFolder *folder;
    Archive *archive;
    SiteStyle style;
    GBytes *latest_pdf; /* if it was written now */
} Update;

void published_clear(Published *published)
{
    g_free(published->key);
    g_clear_pointer(&published->warnings, g_ptr_array_unref);
}

static bool check_top_files(const char *site, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(top_files); i++) {
        g_autoptr(GBytes) bytes = site_file_read(site, top_files[i].name, nullptr);
        size_t size = bytes ? g_bytes_get_size(bytes) : 0;
        bool is_pdf = !top_files[i].write && !top_files[i].build;
        if (!size ||
            (memmem(g_bytes_get_data(bytes, nullptr), size, top_files[i].sign, strlen(top_files[i].sign)) &&
             (!is_pdf || site_file_exists(site, STORE_FOLDER))))
            continue;
        return fail(error,
                    "%s/%s: profsheet did not write this file, and would replace it; move it, or give "
                    "--site a folder of its own",
                    site, top_files[i].name);
    }
    return true;
}

static bool check_commit_url(const char *url, GError **error)
{
    if (!url || g_regex_match_simple("^https?://[^/@\\s{]+/[!-~]*\\{\\}[!-~]*$", url,
                                     G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0))
        return true;
    /* The URL is not repeated, since it may hold a token. */
    return fail(error,
                "--commit-url needs an http or https address with {} for the label and with no login, such "
                "as https://example.org/solver/commit/{}");
}

/* Reads what the site remembers, and adds what is given now. An empty text forgets. */
static GKeyFile *update_settings(const Publication *publication, SiteFolder *folder, GError **error)
{
    g_autoptr(GKeyFile) settings = g_key_file_new();
    g_autofree char *path = g_build_filename(publication->site, SETTINGS_FILE, nullptr);
    if (site_file_exists(publication->site, SETTINGS_FILE) &&
        !g_key_file_load_from_file(settings, path, G_KEY_FILE_KEEP_COMMENTS, error)) {
        g_prefix_error(error, "%s: ", path);
        return nullptr;
    }
    const char *given[][2] = {{"title", publication->title}, {"commit-url", publication->commit_url}};
    for (size_t i = 0; i < G_N_ELEMENTS(given); i++) {
        g_autofree char *scrubbed = given[i][1] && i == 0 ? scrub_text(given[i][1]) : nullptr;
        if (given[i][1])
            g_key_file_set_string(settings, "site", given[i][0], scrubbed ? scrubbed : given[i][1]);
    }
    if (!publication->title && !publication->commit_url)
        return g_steal_pointer(&settings);
    size_t size = 0;
    char *text = g_key_file_to_data(settings, &size, nullptr);
    g_autoptr(GBytes) content = g_bytes_new_take(text, size);
    return site_folder_keep(folder, SETTINGS_FILE, content, error) ? g_steal_pointer(&settings) : nullptr;
}

static GBytes *render_page(const Update *update, const Document *document, const char *top, GError **error)
{
    const Template *template = update->publication->template;
    g_autofree char *assets = g_strconcat(top, ASSETS_FOLDER, nullptr);
    g_autofree char *feed = g_strconcat(top, "feed.atom", nullptr);
    return render_html(document, template->theme, (HtmlOptions){template->folder, assets, feed}, error);
}

static bool stage_assets(const Update *update, GError **error)
{
    const Template *template = update->publication->template;
    g_autoptr(GHashTable) assets = render_html_assets(template->theme, template->folder, error);
    GHashTableIter files;
    if (assets)
        g_hash_table_iter_init(&files, assets);
    for (void *name, *content; assets && g_hash_table_iter_next(&files, &name, &content);) {
        g_autofree char *path = g_strconcat(ASSETS_FOLDER, name, nullptr);
        if (!site_folder_stage(update->folder, path, content, error))
            return false;
    }
    return assets != nullptr;
}

static bool stage_night(Update *update, guint position, const guint *earlier, GError **error)
{
    const History *history = update->archive->history;
    const Template *template = update->publication->template;
    g_autoptr(NightPage) page =
        night_page_new(update->publication->site, history, position, earlier, template, update->style, error);
    g_autoptr(GBytes) pdf = page ? render_pdf(night_page_document(page), template->theme, error) : nullptr;
    if (!pdf)
        return false;
    night_page_add_links(page);
    g_autoptr(GBytes) html = render_page(update, night_page_document(page), NIGHT_TO_TOP, error);
    g_autofree char *html_name = night_path(history_night(history, position), NIGHT_PAGE);
    g_autofree char *pdf_name = night_path(history_night(history, position), NIGHT_PDF);
    if (position + 1 == history->nights->len)
        update->latest_pdf = g_bytes_ref(pdf);
    return html && site_folder_stage(update->folder, pdf_name, pdf, error) &&
           site_folder_stage(update->folder, html_name, html, error);
}

static guint32 chain_text(guint32 checksum, const char *text)
{
    return checksum_of(checksum, text ? text : "", text ? strlen(text) + 1 : 1);
}

static guint32 chain_night(guint32 checksum, const Archive *archive, guint position)
{
    if (position == NONE)
        return chain_text(checksum, nullptr);
    const guint32 *content = &g_array_index(archive->origins, Origin, position).checksum;
    return chain_text(checksum_of(checksum, content, sizeof *content),
                      history_night(archive->history, position)->key);
}

static bool has_pages(const char *site, const Night *night)
{
    g_autofree char *html = night_path(night, NIGHT_PAGE);
    g_autofree char *pdf = night_path(night, NIGHT_PDF);
    return site_file_exists(site, html) && site_file_exists(site, pdf);
}

/* A night's pages depend on its snapshot and on those of the nights before, and are written when these
 * change. */
static bool stage_nights(Update *update, const char *site_title, GError **error)
{
    const Archive *archive = update->archive;
    g_autoptr(GHashTable) last_night_of_run = g_hash_table_new(nullptr, nullptr);
    for (guint position = 0; position < archive->history->nights->len; position++) {
        const Night *night = history_night(archive->history, position);
        g_autofree guint *earlier = g_new(guint, night->runs->len);
        guint32 pages =
            chain_text(chain_text(chain_night(0, archive, position), site_title), update->style.commit_url);
        pages = chain_night(pages, archive, position - 1);
        for (guint run = 0; run < night->runs->len; run++) {
            char *name = (char *)night_run(night, run)->name;
            earlier[run] = GPOINTER_TO_UINT(g_hash_table_lookup(last_night_of_run, name)) - 1;
            g_hash_table_insert(last_night_of_run, name, GUINT_TO_POINTER(position + 1));
            pages = chain_night(pages, archive, earlier[run]);
        }
        Origin *origin = &g_array_index(archive->origins, Origin, position);
        if (origin->pages == pages && has_pages(update->publication->site, night))
            continue;
        if (update->publication->progress)
            update->publication->progress("writing nights", position, archive->history->nights->len);
        if (!stage_night(update, position, earlier, error))
            return false;
        origin->pages = pages;
    }
    return true;
}

static GBytes *make_top_file(const Update *update, const Overview *overview, size_t which, GError **error)
{
    if (!top_files[which].write && !top_files[which].build) {
        g_autofree char *name = night_path(overview->latest, NIGHT_PDF);
        return update->latest_pdf ? g_bytes_ref(update->latest_pdf)
                                  : site_file_read(update->publication->site, name, error);
    }
    g_autoptr(Document) document = top_files[which].build ? top_files[which].build(overview) : nullptr;
    g_autoptr(GBytes) page = document ? render_page(update, document, "", error) : nullptr;
    if (document && !page)
        return nullptr;
    GString *out = g_string_new(nullptr);
    if (page)
        g_string_append_len(out, g_bytes_get_data(page, nullptr), (gssize)g_bytes_get_size(page));
    else if (top_files[which].write)
        top_files[which].write(out, overview);
    if (g_str_equal(top_files[which].sign, MARK))
        g_string_append(out, MARK);
    return g_string_free_to_bytes(out);
}

static bool stage_top_files(const Update *update, GError **error)
{
    const History *history = update->archive->history;
    g_autoptr(Study) latest =
        store_load(update->publication->site, history_night(history, history->nights->len - 1)->key, nullptr,
                   nullptr, error);
    if (!latest)
        return false;
    SiteStyle style = update->style;
    style.title = style.title ? style.title : latest->settings.title ? latest->settings.title : UNTITLED_SITE;
    g_autoptr(Overview) overview = overview_new(update->archive, style, latest->limits);
    for (size_t i = 0; i < G_N_ELEMENTS(top_files); i++) {
        g_autoptr(GBytes) content = make_top_file(update, overview, i, error);
        if (!content || !site_folder_stage(update->folder, top_files[i].name, content, error))
            return false;
    }
    return true;
}

static bool update_pages(const Publication *publication, SiteFolder *folder, Archive *archive, GError **error)
{
    g_autoptr(GKeyFile) settings = update_settings(publication, folder, error);
    if (!settings)
        return false;
    g_autofree char *title = g_key_file_get_string(settings, "site", "title", nullptr);
    g_autofree char *url = g_key_file_get_string(settings, "site", "commit-url", nullptr);
    Update update = {publication,
                     folder,
                     archive,
                     {title && *title ? title : nullptr, check_commit_url(url, nullptr) ? url : nullptr},
                     nullptr};
    bool is_staged = stage_assets(&update, error) && stage_nights(&update, update.style.title, error) &&
                     stage_top_files(&update, error);
    g_clear_pointer(&update.latest_pdf, g_bytes_unref);
    /* The index goes last, since it says that the pages are written. */
    g_autoptr(GBytes) index =
        is_staged ? index_file_write(archive->history, (Origin *)(void *)archive->origins->data) : nullptr;
    return index && site_folder_stage(folder, INDEX_FILE, index, error) && site_folder_commit(folder, error);
}

static bool update_store(const Publication *publication, SiteFolder *folder, Published *published,
                         GError **error)
{
    SnapshotEntry entry = {publication->date, publication->label};
    if (!publication->study && !publication->accept)
        return true;
    published->key = publication->study ? store_add(folder, publication->study, entry, publication->replace,
                                                    &published->is_new, error)
                                        : store_find(publication->site, entry, error);
    return published->key && (!publication->accept || store_accept(folder, published->key, error));
}

bool site_publish(const Publication *publication, Published *published, GError **error)
{
    const char *site = publication->site, *url = publication->commit_url;
    if (!publication->study && !site_file_exists(site, STORE_FOLDER))
        return fail_at_line(error, site, 0, "no site is stored here; give an INPUT to begin one");
    if (!check_commit_url(url && *url ? url : nullptr, error) || !check_top_files(site, error))
        return false;
    g_autoptr(SiteFolder) folder = site_folder_open(site, error);
    if (!folder || !update_store(publication, folder, published, error))
        return false;
    ArchiveOptions options = {!publication->study && !publication->accept, published->key,
                              publication->progress};
    g_autoptr(Archive) archive = archive_open(site, options, error);
    if (!archive)
        return false;
    published->warnings = g_ptr_array_ref(archive->warnings);
    published->night_count = archive->history->nights->len;
    if (!published->night_count)
        return fail_at_line(error, site, 0, "no night that can be read is stored here; give an INPUT");
    return update_pages(publication, folder, archive, error);
}
