#include "site/archive.h"

#include "analysis/history/gate.h"
#include "base/error.h"
#include "site/store.h"

#include <sys/stat.h>

typedef struct {
    Archive *archive;
    const char *site;
    ArchiveOptions options;
    GHashTable *index;
    struct timespec index_time;
    const Study *rules; /* to measure by in place of each night's own, or nullptr */
    guint32 rules_checksum;
} Scan;

void archive_free(Archive *archive)
{
    if (!archive)
        return;
    history_free(archive->history);
    g_array_unref(archive->origins);
    g_ptr_array_unref(archive->damaged);
    g_ptr_array_unref(archive->warnings);
    g_free(archive);
}

static guint32 checksum_of_bytes(GBytes *bytes)
{
    return checksum_of(0, g_bytes_get_data(bytes, nullptr), g_bytes_get_size(bytes));
}

/* A view of `runs` under the rules, and those settings of `rules` that figures depend on. It owns nothing. */
static Study under_rules(const Study *rules, const Study *runs)
{
    Study view = *runs;
    view.regions = rules->regions;
    view.categories = rules->categories;
    view.sames = rules->sames;
    view.limits = rules->limits;
    view.settings = (Settings){.metric = rules->settings.metric,
                               .top = -1,
                               .exact_names = rules->settings.exact_names,
                               .inlined = rules->settings.inlined};
    return view;
}

static guint32 checksum_of_rules(const Study *rules)
{
    g_autoptr(Study) empty = study_new();
    Study view = under_rules(rules, empty);
    g_autoptr(GBytes) bytes = snapshot_of_study(&view, nullptr);
    return checksum_of_bytes(bytes);
}

static bool stat_in_site(const char *site, const char *name, struct stat *status)
{
    g_autofree char *path = g_build_filename(site, name, nullptr);
    return stat(path, status) == 0;
}

/* A file that is older than the index is taken on trust. After a fresh checkout none may be, and the checksum
 * decides. */
static bool is_unchanged(const Scan *scan, const char *key, const Origin *origin)
{
    g_autofree char *name = store_file_name(key);
    struct stat status;
    if (!stat_in_site(scan->site, name, &status) || (guint64)status.st_size != origin->size)
        return false;
    struct timespec file = status.st_ctim, index = scan->index_time;
    bool is_older = file.tv_sec != index.tv_sec ? file.tv_sec < index.tv_sec : file.tv_nsec < index.tv_nsec;
    if (is_older && g_strcmp0(key, scan->options.fresh_key) != 0)
        return true;
    g_autoptr(GBytes) bytes = site_file_read(scan->site, name, nullptr);
    return bytes && checksum_of_bytes(bytes) == origin->checksum;
}

static Night *measure_stored(Scan *scan, const char *key, Origin *origin, bool *is_newer, GError **error)
{
    SnapshotEntry entry = {};
    g_autofree char *name = store_file_name(key);
    g_autoptr(Study) study = store_load(scan->site, key, &entry, is_newer, error);
    g_autoptr(GBytes) bytes = study ? site_file_read(scan->site, name, error) : nullptr;
    if (!bytes)
        return nullptr;
    Study view = under_rules(scan->rules ? scan->rules : study, study);
    g_autoptr(Analysis) analysis = analysis_new(&view, error);
    if (!analysis) {
        g_prefix_error(error, "%s/%s: ", scan->site, name);
        return nullptr;
    }
    *origin = (Origin){g_bytes_get_size(bytes), checksum_of_bytes(bytes), checksum_of_rules(&view), 0};
    Night *night = night_new(scan->archive->history, key, entry.date, entry.label);
    night_measure(night, scan->archive->history, analysis);
    return night;
}

/* Adds the entry's night, or a warning. */
static bool add_night(Scan *scan, const StoredEntry *entry, GError **error)
{
    IndexedNight *indexed = g_hash_table_lookup(scan->index, entry->key), found = {};
    g_autoptr(GError) cause = nullptr;
    bool is_newer = false;
    if (indexed && (!scan->rules || indexed->origin.rules == scan->rules_checksum) &&
        is_unchanged(scan, entry->key, &indexed->origin))
        found = (IndexedNight){g_steal_pointer(&indexed->night), indexed->origin};
    else
        found.night = measure_stored(scan, entry->key, &found.origin, &is_newer, &cause);
    if (cause && is_newer)
        return fail(error, "%s", cause->message);
    if (cause) {
        g_ptr_array_add(scan->archive->damaged, store_file_name(entry->key));
        g_ptr_array_add(scan->archive->warnings,
                        g_strdup_printf("%s (this night is left out)", cause->message));
        return true;
    }
    found.night->is_accepted = entry->is_accepted;
    g_ptr_array_add(scan->archive->history->nights, found.night);
    g_array_append_val(scan->archive->origins, found.origin);
    return true;
}

static Scan scan_start(const char *site, ArchiveOptions options)
{
    Archive *archive = g_new(Archive, 1);
    *archive = (Archive){history_new(), g_array_new(false, false, sizeof(Origin)),
                         g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free)};
    Scan scan = {.archive = archive, .site = site, .options = options};
    struct stat status;
    bool has_index = !options.ignores_index && stat_in_site(site, INDEX_FILE, &status);
    scan.index = has_index ? index_file_read(site, archive->history) : g_hash_table_new(nullptr, nullptr);
    if (has_index)
        scan.index_time = status.st_mtim;
    return scan;
}

static Archive *scan_finish(Scan *scan, bool is_whole)
{
    g_hash_table_unref(scan->index);
    if (!is_whole)
        g_clear_pointer(&scan->archive, archive_free);
    return scan->archive;
}

Archive *archive_open(const char *site, ArchiveOptions options, GError **error)
{
    g_autoptr(GArray) entries = store_list(site, error);
    Scan scan = scan_start(site, options);
    bool is_whole = entries != nullptr;
    for (guint i = 0; is_whole && i < entries->len; i++) {
        if (options.progress)
            options.progress("reading nights", i, entries->len);
        is_whole = add_night(&scan, &g_array_index(entries, StoredEntry, i), error);
    }
    return scan_finish(&scan, is_whole);
}

/* Whether a night has a run of which more nights are wanted. One that is not indexed may have any. */
static bool is_wanted(const Night *tonight, const guint *counts, const IndexedNight *indexed)
{
    for (guint run = 0; run < tonight->runs->len; run++) {
        if (counts[run] <= GATE_NIGHTS &&
            (!indexed || night_find_run(indexed->night, night_run(tonight, run)->name)))
            return true;
    }
    return false;
}

/* Takes the nights newest first, and leaves them oldest first with tonight last. If tonight was published
 * already, it must not count as its own witness. */
static void put_in_order(History *history, Night *tonight)
{
    GPtrArray *nights = history->nights;
    guint same = 0;
    while (same < nights->len && !night_is_within(tonight, nights->pdata[same]))
        same++;
    /* A night that is the normal itself stays: an accepted one, or the first of exact counts, which do
     * repeat. */
    bool is_normal = same < nights->len && (history_night(history, same)->is_accepted ||
                                            (same + 1 == nights->len && night_run(tonight, 0)->is_exact));
    if (same < nights->len && !is_normal)
        g_ptr_array_remove_index(nights, same);
    for (guint i = 0; i < nights->len / 2; i++) {
        void *swapped = nights->pdata[i];
        nights->pdata[i] = nights->pdata[nights->len - 1 - i];
        nights->pdata[nights->len - 1 - i] = swapped;
    }
    g_ptr_array_add(nights, tonight);
}

Archive *archive_open_for_gate(const char *site, Analysis *tonight, const char *date, GError **error)
{
    g_autoptr(GArray) entries = store_list(site, error);
    Scan scan = scan_start(site, (ArchiveOptions){});
    scan.rules = tonight->study;
    scan.rules_checksum = checksum_of_rules(scan.rules);
    History *history = scan.archive->history;
    Night *night = night_new(history, nullptr, date, nullptr);
    night_measure(night, history, tonight);

    g_autofree guint *counts = g_new0(guint, night->runs->len);
    bool is_whole = entries != nullptr;
    for (guint i = entries ? entries->len : 0; is_whole && i-- > 0;) {
        const StoredEntry *entry = &g_array_index(entries, StoredEntry, i);
        guint added = history->nights->len;
        if ((date && store_is_after(entry->key, date)) ||
            !is_wanted(night, counts, g_hash_table_lookup(scan.index, entry->key)))
            continue;
        is_whole = add_night(&scan, entry, error);
        for (guint run = 0; added < history->nights->len && run < night->runs->len; run++)
            counts[run] +=
                night_find_run(history_night(history, added), night_run(night, run)->name) != nullptr;
    }
    put_in_order(history, night);
    g_array_set_size(scan.archive->origins, 0);
    return scan_finish(&scan, is_whole);
}
