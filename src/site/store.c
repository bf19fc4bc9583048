#include "site/store.h"

#include "base/error.h"
#include "base/files.h"
#include "model/scrub.h"

#include <unistd.h>

#define KEY_PATTERN "^\\d{4}-\\d\\d-\\d\\d(T\\d{6})?_[1-9]\\d{0,8}(_[0-9a-f]{8})?(?=\\.psheet$)"
#define DATE_PATTERN                                                                                         \
    "^\\s*(\\d{4})[-/.]?(\\d\\d)[-/.]?(\\d\\d)(?:[T ](\\d\\d):?(\\d\\d)(?::?([0-5]\\d)(?:\\.\\d+)?)?"        \
    " ?(?:Z|UTC|([-+]\\d\\d(?::?\\d\\d)?))?)?\\s*$"

#define DATE_IN_NAME_PATTERN                                                                                 \
    "[-_./"                                                                                                  \
    "]?(?<!\\d)20\\d\\d([-_.]?)(0[1-9]|1[0-2])\\1[0-3]\\d([-_T]?\\d\\d([-_.:]?[0-5]\\d){1,2}Z?)?(?!\\d)"

static char *today(void)
{
    const char *epoch = g_getenv("SOURCE_DATE_EPOCH");
    g_autoptr(GDateTime) now =
        epoch && *epoch ? g_date_time_new_from_unix_utc(g_ascii_strtoll(epoch, nullptr, 10)) : nullptr;
    if (!now)
        now = g_date_time_new_now_utc();
    return g_date_time_format(now, "%Y-%m-%d");
}

char *store_parse_date(const char *text, GError **error)
{
    if (!text)
        return today();
    g_autoptr(GRegex) pattern = g_regex_new(DATE_PATTERN, G_REGEX_RAW, 0, nullptr);
    g_autoptr(GMatchInfo) match = nullptr;
    g_autoptr(GDateTime) moment = nullptr;
    bool has_time = false;
    if (g_regex_match(pattern, text, 0, &match)) {
        int groups = g_match_info_get_match_count(match) - 1;
        g_autofree char *seconds = g_match_info_fetch(match, 6);
        has_time = groups > 3;
        g_autofree char *form = g_strconcat(
            "\\1-\\2-\\3T", has_time ? "\\4:\\5:" : "00:00:", seconds && *seconds ? seconds : "00",
            groups > 6 ? "\\7" : "Z", nullptr);
        g_autofree char *strict = g_match_info_expand_references(match, form, nullptr);
        moment = g_date_time_new_from_iso8601(strict, nullptr);
    }
    g_autoptr(GDateTime) utc = moment ? g_date_time_to_utc(moment) : nullptr;
    if (utc && g_date_time_get_year(utc) >= 1000)
        return g_date_time_format(utc, has_time ? "%Y-%m-%d %H:%M:%S" : "%Y-%m-%d");
    fail(error, "--date cannot be '%s'; give the year first, as in 2026-03-14 or 2026-03-14T02:30:00Z", text);
    return nullptr;
}

static bool is_from_path(const char *name, const char *const *arguments)
{
    for (; *arguments; arguments++) {
        const char *found = strstr(*arguments, name);
        if (found && (found != *arguments || found[strlen(name)] != '='))
            return true;
    }
    return false;
}

bool store_undate_runs(Study *study, const char *const *arguments)
{
    g_autoptr(GRegex) date = g_regex_new(DATE_IN_NAME_PATTERN, G_REGEX_RAW, 0, nullptr);
    bool is_any_renamed = false;
    for (guint i = 0; i < study->runs->len; i++) {
        Run *run = study_run(study, i);
        g_autofree char *rest = g_regex_replace_literal(date, run->name, -1, 0, "", 0, nullptr);
        const char *name = rest + strspn(rest, "-_./");
        name = *name ? name : "run";
        if (g_str_equal(rest, run->name) || !is_from_path(run->name, arguments) ||
            study_find_run(study, name) != NONE)
            continue;
        if (g_strcmp0(study->settings.baseline, run->name) == 0)
            study->settings.baseline = study_string(study, name);
        run->name = study_string(study, name);
        is_any_renamed = true;
    }
    return is_any_renamed;
}

/* The first part of a key. */
static char *date_part(const char *date)
{
    return strchr(date, ' ') ? g_strdup_printf("%.10sT%.2s%.2s%.2s", date, date + 11, date + 14, date + 17)
                             : g_strdup(date);
}

/* The last part, with its underscore. A label never becomes a path, but tells two machines' entries apart. */
static char *label_part(const char *label)
{
    if (!label)
        return g_strdup("");
    g_autofree char *scrubbed = scrub_text(label);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, scrubbed ? scrubbed : label, -1);
    return g_strdup_printf("_%.8s", hash);
}

static guint place_of(const char *key)
{
    return (guint)g_ascii_strtoull(strchr(key, '_') + 1, nullptr, 10);
}

static const char *label_part_of(const char *key)
{
    return strchrnul(strchr(key, '_') + 1, '_');
}

bool store_is_after(const char *key, const char *date)
{
    g_autofree char *part = date_part(date);
    return strncmp(key, part, MIN(strlen(part), strcspn(key, "_"))) > 0;
}

static int compare_entries(gconstpointer first, gconstpointer second)
{
    const char *a = ((const StoredEntry *)first)->key, *b = ((const StoredEntry *)second)->key;
    size_t length_a = strcspn(a, "_"), length_b = strcspn(b, "_");
    int order = strncmp(a, b, MIN(length_a, length_b));
    if (order || length_a != length_b)
        return order ? order : (int)length_a - (int)length_b;
    return place_of(a) != place_of(b) ? (int)place_of(a) - (int)place_of(b) : strcmp(a, b);
}

static void entry_clear(void *entry)
{
    g_free(((StoredEntry *)entry)->key);
}

GArray *store_list(const char *site, GError **error)
{
    g_autofree char *path = g_build_filename(site, STORE_FOLDER, nullptr);
    g_autoptr(GPtrArray) names =
        site_file_exists(site, STORE_FOLDER) ? folder_list(path, error) : g_ptr_array_new();
    if (!names)
        return nullptr;
    g_autoptr(GHashTable) present = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < names->len; i++)
        g_hash_table_add(present, names->pdata[i]);
    GArray *entries = g_array_new(false, false, sizeof(StoredEntry));
    g_array_set_clear_func(entries, entry_clear);
    g_autoptr(GRegex) pattern = g_regex_new(KEY_PATTERN, G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0, nullptr);
    for (guint i = 0; i < names->len; i++) {
        g_autoptr(GMatchInfo) match = nullptr;
        if (!g_regex_match(pattern, names->pdata[i], 0, &match))
            continue;
        StoredEntry entry = {.key = g_match_info_fetch(match, 0)};
        g_autofree char *mark = g_strconcat(entry.key, ".accepted", nullptr);
        entry.is_accepted = g_hash_table_contains(present, mark);
        g_array_append_val(entries, entry);
    }
    g_array_sort(entries, compare_entries);
    return entries;
}

char *store_file_name(const char *key)
{
    return g_strconcat(STORE_FOLDER "/", key, ".psheet", nullptr);
}

static char *accepted_name(const char *key)
{
    return g_strconcat(STORE_FOLDER "/", key, ".accepted", nullptr);
}

Study *store_load(const char *site, const char *key, SnapshotEntry *entry, bool *is_newer, GError **error)
{
    g_autofree char *name = store_file_name(key);
    g_autofree char *path = g_build_filename(site, name, nullptr);
    g_autoptr(Input) input = input_open(path, error);
    if (!input)
        return nullptr;
    g_autoptr(Study) study = study_new();
    SnapshotEntry stored = {};
    if (is_newer)
        *is_newer = !snapshot_check_version(input, nullptr);
    if (!snapshot_read_study(input, study, &stored, error))
        return nullptr;
    /* The key orders the nights, so it has the last word on the date. */
    g_autofree char *date = key[10] == 'T'
                                ? g_strdup_printf("%.10s %.2s:%.2s:%.2s", key, key + 11, key + 13, key + 15)
                                : g_strndup(key, 10);
    stored.date = study_string(study, date);
    if (entry)
        *entry = stored;
    return g_steal_pointer(&study);
}

/* Written by this release, and without what only says how the inputs were found or are to be shown. */
static GBytes *essence_of(const Study *study, const char *label)
{
    g_autoptr(GPtrArray) no_notices = g_ptr_array_new();
    Study bare = *study;
    bare.notices = no_notices;
    bare.settings.title = nullptr;
    bare.settings.top = -1;
    return snapshot_of_study(&bare, &(SnapshotEntry){nullptr, label});
}

static bool is_stored_as(const char *site, const char *key, const Study *study, const char *label)
{
    SnapshotEntry entry = {};
    g_autoptr(Study) stored = store_load(site, key, &entry, nullptr, nullptr);
    g_autoptr(GBytes) old = stored ? essence_of(stored, entry.label) : nullptr;
    g_autoptr(GBytes) new = stored ? essence_of(study, label) : nullptr;
    return stored && g_bytes_equal(old, new);
}

static bool set_aside(SiteFolder *folder, const char *key, GError **error)
{
    const char *site = site_folder_path(folder);
    g_autofree char *name = store_file_name(key);
    g_autoptr(GBytes) old = site_file_read(site, name, error);
    if (!old)
        return false;
    g_autofree char *hash = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, old);
    g_autofree char *aside = g_strdup_printf(STORE_FOLDER "/replaced/%s_%.16s.psheet", key, hash);
    if (!site_folder_keep(folder, aside, old, error))
        return false;
    /* What was accepted was the old data. */
    g_autofree char *mark = accepted_name(key);
    g_autofree char *mark_path = g_build_filename(site, mark, nullptr);
    unlink(mark_path);
    return true;
}

/* The key that the entry has, or would get. */
static char *choose_key(const GArray *entries, SnapshotEntry entry)
{
    g_autofree char *date = date_part(entry.date);
    g_autofree char *label = label_part(entry.label);
    guint place = 0;
    for (guint i = 0; i < entries->len; i++) {
        const char *key = g_array_index(entries, StoredEntry, i).key;
        if (!g_str_has_prefix(key, date) || key[strlen(date)] != '_')
            continue;
        if (g_str_equal(label_part_of(key), label))
            return g_strdup(key);
        place = place_of(key);
    }
    return g_strdup_printf("%s_%u%s", date, place + 1, label);
}

static bool reads_back(GBytes *snapshot, const char *name, GError **error)
{
    g_autoptr(Input) input =
        input_from_memory(name, g_bytes_get_data(snapshot, nullptr), g_bytes_get_size(snapshot));
    g_autoptr(Study) study = study_new();
    return snapshot_read_study(input, study, nullptr, error);
}

char *store_add(SiteFolder *folder, const Study *study, SnapshotEntry entry, bool replace, bool *is_new,
                GError **error)
{
    const char *site = site_folder_path(folder);
    g_autoptr(GArray) entries = store_list(site, error);
    if (!entries)
        return nullptr;
    g_autofree char *key = choose_key(entries, entry);
    g_autofree char *name = store_file_name(key);
    bool exists = site_file_exists(site, name);
    *is_new = !exists || !is_stored_as(site, key, study, entry.label);
    if (!*is_new)
        return g_steal_pointer(&key);
    if (exists && !replace) {
        fail(error, "%s/%s: different data is stored for %s %s%s; give another --label, or --replace", site,
             name, entry.date, entry.label ? "with the label " : "with no label",
             entry.label ? entry.label : "");
        return nullptr;
    }
    g_autoptr(GBytes) snapshot = snapshot_of_study(study, &entry);
    bool is_kept = reads_back(snapshot, name, error) && (!exists || set_aside(folder, key, error)) &&
                   site_folder_keep(folder, name, snapshot, error);
    return is_kept ? g_steal_pointer(&key) : nullptr;
}

char *store_find(const char *site, SnapshotEntry wanted, GError **error)
{
    g_autoptr(GArray) entries = store_list(site, error);
    if (!entries)
        return nullptr;
    g_autofree char *date = date_part(wanted.date ? wanted.date : "");
    g_autofree char *label = label_part(wanted.label);
    for (guint i = entries->len; i-- > 0;) {
        const char *key = g_array_index(entries, StoredEntry, i).key;
        if (g_str_has_prefix(key, date) && (!wanted.label || g_str_equal(label_part_of(key), label)))
            return g_strdup(key);
    }
    fail_at_line(error, site, 0, "no stored night has that date and label; nights.html lists them");
    return nullptr;
}

bool store_accept(SiteFolder *folder, const char *key, GError **error)
{
    static const char text[] = "This night is the gate's new normal. Delete this file to take that back.\n";
    g_autoptr(GBytes) content = g_bytes_new_static(text, strlen(text));
    g_autofree char *name = accepted_name(key);
    return site_folder_keep(folder, name, content, error);
}
