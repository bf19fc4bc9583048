#include "fuzz/targets.h"

#include "base/files.h"
#include "readers/manifest/manifest.h"
#include "readers/registry.h"
#include "render/html.h"
#include "render/tables.h"
#include "report/item_matrix.h"
#include "report/report.h"
#include "site/index_file.h"
#include "snapshot/snapshot.h"
#include "symbols/names/short_names.h"
#include "symbols/symbol_lists.h"
#include "symbols/symbolizer.h"

#include <ftw.h>
#include <glib/gstdio.h>

/* `folder` is empty at first, and removed afterwards. */
typedef struct {
    const char *data;
    size_t size;
    const char *folder;
} Sample;

static const char file_mark[] = "\n--- ";

static void write_file(const char *folder, const char *name, const char *data, size_t size)
{
    g_autofree char *path = g_build_filename(folder, name, nullptr);
    g_autofree char *parent = g_path_get_dirname(path);
    FILE *file = folder_make(parent, nullptr) ? fopen(path, "wb") : nullptr;
    if (file) {
        fwrite(data, 1, size, file);
        fclose(file);
    }
}

static bool unpack_folder(Sample sample)
{
    size_t mark_length = strlen(file_mark);
    if (sample.size < mark_length || memcmp(sample.data, file_mark + 1, mark_length - 1) != 0)
        return false;
    const char *end = sample.data + sample.size, *body = nullptr;
    for (const char *at = sample.data + mark_length - 1; (body = memchr(at, '\n', (size_t)(end - at)));) {
        const char *next = memmem(body + 1, (size_t)(end - body - 1), file_mark, mark_length);
        g_autofree char *name = g_strndup(at, (size_t)(body - at));
        if (!strstr(name, ".."))
            write_file(sample.folder, name, body + 1, (size_t)((next ? next : end) - body - 1));
        at = next ? next + mark_length : end;
    }
    return true;
}

/* A failure must say why, and success must not. */
static bool settle(bool is_done, GError **error)
{
    g_assert_true(!is_done == (*error != nullptr));
    g_clear_error(error);
    return is_done;
}

static bool analyse(const Study *study, const Template *template)
{
    static Template *usual;
    static FILE *sink;
    usual = usual ? usual : template_load("brief", nullptr);
    g_assert_nonnull(usual);
    sink = sink ? sink : fopen("/dev/null", "w");
    GError *error = nullptr;
    g_autoptr(Analysis) analysis = analysis_new(study, &error);
    if (!settle(analysis != nullptr, &error))
        return false;
    g_autoptr(View) view = view_new(analysis);
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        const TableFormat *format = &table_formats[level % 3];
        MatrixOptions options = {
            .level = level, .use = format->is_data ? MATRIX_FOR_DATA : MATRIX_FOR_TEXT, .top = 5};
        g_autoptr(Matrix) matrix = item_matrix_new(view, options);
        if (matrix->row_count)
            format->write(sink, matrix);
    }
    g_autoptr(Document) document = report_build(analysis, template ? template : usual, &error);
    if (!settle(document != nullptr, &error) || !template)
        return document != nullptr;
    g_autoptr(GBytes) page =
        render_html(document, template->theme, (HtmlOptions){.template_folder = template->folder}, &error);
    return settle(page != nullptr, &error);
}

static GPtrArray *load(Sample sample, bool is_folder)
{
    /* The recordings' own program lies there, so that their stacks are unwound and named. */
    g_autofree char *binaries = g_build_filename(g_getenv("SOURCE_ROOT"), "tests/data/perf-data", nullptr);
    const char *const symbol_paths[] = {binaries, nullptr};
    const LoadOptions options = {.needs = NEED_EVERYTHING, .symbol_paths = symbol_paths, .jobs = 1};
    GError *error = nullptr;
    g_autoptr(Input) input = input_from_memory("input", sample.data, sample.size);
    GPtrArray *profiles = is_folder ? registry_load_path(sample.folder, &options, nullptr, &error)
                                    : registry_load_input(input, &options, nullptr, &error);
    settle(profiles != nullptr, &error);
    return profiles;
}

/* Takes the profiles, which may be nullptr. Returns whether any has data. */
static bool add_runs(Study *study, const char *name, GPtrArray *profiles)
{
    bool has_data = false;
    for (guint i = 0; profiles && i < profiles->len; i++) {
        Profile *profile = profiles->pdata[i];
        if (!profile_has_data(profile))
            continue;
        study_add_repeat(study, profile->run_name ? profile->run_name : name,
                         g_steal_pointer(&profiles->pdata[i]));
        has_data = true;
    }
    g_clear_pointer(&profiles, g_ptr_array_unref);
    return has_data;
}

static void add_plain_runs(Study *study)
{
    static const char table[] = "run,function,module,file,line,thread,time\n"
                                "gcc,solve(int),app,app.c,5,0,4\ngcc,memset,libc.so.6,,,1,1\n"
                                "clang,solve(int),app,app.c,5,0,3\nclang,MPI_Wait,libmpi.so,,,1,2\n";
    g_assert_true(add_runs(study, "plain", load((Sample){table, strlen(table), nullptr}, false)));
}

/* Whatever a reader accepts, a snapshot must keep. */
static bool fuzz_profile(Sample sample)
{
    g_autoptr(Study) study = study_new();
    study->settings.jobs = 1;
    if (!add_runs(study, "read", load(sample, unpack_folder(sample))))
        return false;
    g_autoptr(GBytes) snapshot = snapshot_of_profile(run_repeat(study_run(study, 0), 0));
    Sample stored = {g_bytes_get_data(snapshot, nullptr), g_bytes_get_size(snapshot), nullptr};
    g_assert_true(add_runs(study, "stored", load(stored, false)));
    return analyse(study, nullptr);
}

/* Unpacked, a snapshot has no checksum but the count of its lines, which this supplies. */
static bool fuzz_snapshot(Sample sample)
{
    const char *end = memmem(sample.data, sample.size, "\nend\t", strlen("\nend\t"));
    sample.size = end ? (size_t)(end - sample.data) : sample.size;
    guint lines = 2;
    for (size_t i = 0; i < sample.size; i++)
        lines += sample.data[i] == '\n';
    g_autoptr(GString) text = g_string_new_len(sample.data, (gssize)sample.size);
    g_string_append_printf(text, "\nend\t%u\n", lines);
    g_autoptr(Input) input = input_from_memory("input", text->str, text->len);
    g_autoptr(Study) study = study_new();
    GError *error = nullptr;
    bool has_data = settle(snapshot_read_study(input, study, nullptr, &error), &error) && study->runs->len;
    for (guint run = 0; run < study->runs->len; run++) {
        for (guint repeat = 0; repeat < study_run(study, run)->repeats->len; repeat++)
            has_data &= profile_has_data(run_repeat(study_run(study, run), repeat));
    }
    study->settings.jobs = 1;
    return has_data && analyse(study, nullptr) && fuzz_profile((Sample){text->str, text->len, sample.folder});
}

/* The paths that it names are never opened: its rules and settings meet runs of our own. */
static bool fuzz_manifest(Sample sample)
{
    g_autoptr(Input) input = input_from_memory("input", sample.data, sample.size);
    g_autoptr(Study) study = study_new();
    g_autoptr(Plan) plan = plan_new(study);
    GError *error = nullptr;
    if (!manifest_probe(input) || !settle(manifest_read(input, plan, &error), &error))
        return false;
    study->settings.jobs = 1;
    add_plain_runs(study);
    return analyse(study, nullptr);
}

static bool fuzz_template(Sample sample)
{
    GError *error = nullptr;
    unpack_folder(sample);
    g_autoptr(Template) template = template_load(sample.folder, &error);
    if (!settle(template != nullptr, &error))
        return false;
    g_autoptr(Study) study = study_new();
    study->settings.jobs = 1;
    add_plain_runs(study);
    return analyse(study, template);
}

/* Each line is a function and, after a tab, its module. The lines go to two runs in turn. */
static bool fuzz_names(Sample sample)
{
    g_autofree char *text = g_strndup(sample.data, sample.size);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(Study) study = study_new();
    for (guint run = 0; run < MIN(2, g_strv_length(lines)); run++) {
        Builder *builder = builder_new();
        guint32 event = builder_event(builder, (EventKind){.name = "time", .unit = "s"});
        for (guint i = 0; lines[i]; i++) {
            if (i % 2 != run)
                continue;
            g_auto(GStrv) fields = g_strsplit(lines[i], "\t", 4);
            guint count = g_strv_length(fields);
            guint32 function =
                builder_function(builder, builder_module(builder, count > 1 ? fields[1] : "app"), fields[0],
                                 count > 3 ? fields[3] : nullptr);
            builder_locate(builder, function, count > 2 ? fields[2] : nullptr, i / 4);
            builder_add_cost(builder, event, NONE, function, 1 + i * i);
        }
        study_add_repeat(study, run ? "odd" : "even", builder_finish(builder));
    }
    Matching *matching = matching_new(study);
    const GArray *items = matching_grouping(matching, LEVEL_FUNCTION)->items;
    g_autofree const char **names = g_new(const char *, items->len);
    for (guint i = 0; i < items->len; i++) {
        names[i] = g_array_index(items, Item, i).name;
        g_free(matching_lasting_key(matching, LEVEL_FUNCTION, i));
    }
    g_autoptr(GPtrArray) labels = short_function_names(names, items->len);
    g_autoptr(GHashTable) name_of_label = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < items->len; i++) {
        const char *other = g_hash_table_lookup(name_of_label, labels->pdata[i]);
        g_assert_true(*(char *)labels->pdata[i] && g_utf8_validate(labels->pdata[i], -1, nullptr));
        g_assert_true(!other || g_str_equal(other, names[i]));
        g_hash_table_insert(name_of_label, labels->pdata[i], (char *)names[i]);
    }
    g_ptr_array_unref(short_run_names(names, items->len));
    matching_grouping(matching, LEVEL_REGION);
    matching_free(matching);
    return true;
}

/* An ELF file with its DWARF, or else a JIT's list of symbols. */
static bool fuzz_binary(Sample sample)
{
    constexpr int STEP = 5;
    constexpr int LAST_OFFSET = 4096;
    g_autofree char *path = g_build_filename(sample.folder, "perf-1.map", nullptr);
    write_file(sample.folder, "perf-1.map", sample.data, sample.size);
    GStatBuf status;
    g_assert_cmpint(g_stat(path, &status), ==, 0);
    const char *const folders[] = {sample.folder, nullptr};
    Binary *binary = binary_open(
        &(BinaryIdentity){.path = path, .inode = status.st_ino, .is_from_this_system = true}, folders);
    g_autoptr(Builder) builder = builder_new();
    g_autoptr(Symbolizer) symbolizer = symbolizer_new(builder, builder_module(builder, "app"),
                                                      binary ? binary : jit_open(1, false, folders), true);
    for (guint64 offset = 0; offset < LAST_OFFSET; offset += STEP)
        symbolizer_site(symbolizer, offset);
    return builder_profile(builder)->functions->len > 1;
}

/* A site's index, with a right checksum. */
static bool fuzz_index(Sample sample)
{
    guint32 checksum = checksum_of(0, sample.data, sample.size);
    g_autoptr(GString) bytes = g_string_new_len(sample.data, (gssize)sample.size);
    g_string_append_len(bytes, (const char *)&checksum, sizeof checksum);
    write_file(sample.folder, INDEX_FILE, bytes->str, bytes->len);
    g_autoptr(History) history = history_new();
    g_autoptr(GHashTable) nights = index_file_read(sample.folder, history);
    return g_hash_table_size(nights) > 0;
}

static int remove_entry(const char *path, const struct stat *, int, struct FTW *)
{
    return remove(path);
}

bool fuzz_target(const char *target, const char *data, size_t size)
{
    static const struct {
        const char *name;
        bool (*fuzz)(Sample);
    } targets[] = {
        {"psheet", fuzz_snapshot}, {"manifest", fuzz_manifest}, {"template", fuzz_template},
        {"names", fuzz_names},     {"binary", fuzz_binary},     {"index", fuzz_index},
    };
    /* The other targets are profile formats, which their inputs lead to. */
    bool (*fuzz)(Sample) = fuzz_profile;
    for (size_t i = 0; i < G_N_ELEMENTS(targets); i++)
        fuzz = g_str_equal(target, targets[i].name) ? targets[i].fuzz : fuzz;
    g_autofree char *folder = g_dir_make_tmp("profsheet-fuzz-XXXXXX", nullptr);
    g_assert_nonnull(folder);
    bool is_accepted = fuzz((Sample){data, size, folder});
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    return is_accepted;
}
