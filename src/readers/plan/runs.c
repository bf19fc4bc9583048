/* An execution takes the name that the user gave, else the one in its file, else one from its path. Two of
 * those are joined where one alone would make repeats of different runs. */
#include "readers/plan/runs.h"

#include "readers/plan/run_names.h"

/* The executions of one request that share a label, or all of them if the request has a name. */
typedef struct {
    Request *request;
    guint first, end;
    bool has_several_runs;
} Source;

static GArray *list_sources(const Plan *plan)
{
    GArray *sources = g_array_new(false, false, sizeof(Source));
    for (guint i = 0; i < plan->requests->len; i++) {
        Request *request = plan_request(plan, i);
        for (guint at = 0; at < request->loaded->len;) {
            Source source = {.request = request, .first = at};
            const Loaded *first = request_loaded(request, at);
            for (; at < request->loaded->len &&
                   (request->name || request_loaded(request, at)->label == first->label);
                 at++)
                source.has_several_runs |= request_loaded(request, at)->own_name != first->own_name;
            source.end = at;
            g_array_append_val(sources, source);
        }
    }
    return sources;
}

/* The own names that more than one source has, or that the user has given to something else. */
static GHashTable *find_contested_names(const GArray *sources)
{
    g_autoptr(GHashTable) owners = g_hash_table_new(g_str_hash, g_str_equal);
    GHashTable *contested = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < sources->len; i++) {
        Source *source = &g_array_index(sources, Source, i);
        for (guint at = source->first; at < source->end; at++) {
            const char *name =
                source->request->name ? source->request->name : request_loaded(source->request, at)->own_name;
            if (!name)
                continue;
            const Source *owner = g_hash_table_lookup(owners, name);
            if (owner && owner != source)
                g_hash_table_add(contested, (char *)name);
            g_hash_table_insert(owners, (char *)name, source);
        }
    }
    return contested;
}

static const char *claim_name(Study *study, GHashTable *taken, const char *wanted)
{
    const char *name = study_text(study, wanted);
    for (guint number = 2; g_hash_table_contains(taken, name); number++) {
        g_autofree char *numbered = g_strdup_printf("%s (%u)", wanted, number);
        name = study_text(study, numbered);
    }
    g_hash_table_add(taken, (char *)name);
    return name;
}

static void name_source(Study *study, const Source *source, const char *stem, GHashTable *contested,
                        GHashTable *taken)
{
    g_autoptr(GHashTable) by_own_name = g_hash_table_new(nullptr, nullptr);
    bool needs_stem = source->request->name != nullptr;
    for (guint at = source->first; at < source->end; at++) {
        const char *own = request_loaded(source->request, at)->own_name;
        needs_stem |= !own || g_hash_table_contains(contested, own);
    }
    for (guint at = source->first; at < source->end; at++) {
        Loaded *loaded = request_loaded(source->request, at);
        loaded->run_name = g_hash_table_lookup(by_own_name, loaded->own_name);
        if (loaded->run_name)
            continue;
        const char *own = source->has_several_runs ? loaded->own_name : nullptr;
        g_autofree char *name = needs_stem ? g_strjoin("/", stem, own, nullptr) : g_strdup(loaded->own_name);
        loaded->run_name = source->request->name ? study_text(study, name) : claim_name(study, taken, name);
        g_hash_table_insert(by_own_name, (char *)loaded->own_name, (char *)loaded->run_name);
    }
}

static void name_executions(const Plan *plan)
{
    g_autoptr(GArray) sources = list_sources(plan);
    g_autoptr(GHashTable) contested = find_contested_names(sources);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    for (guint i = 0; i < sources->len; i++) {
        const Source *source = &g_array_index(sources, Source, i);
        if (source->request->name)
            g_hash_table_add(taken, (char *)source->request->name);
        else
            g_ptr_array_add(labels, (char *)request_loaded(source->request, source->first)->label);
    }
    g_autoptr(GPtrArray) stems = shortest_names(labels);
    for (guint i = 0, unnamed = 0; i < sources->len; i++) {
        const Source *source = &g_array_index(sources, Source, i);
        const char *stem = source->request->name ? source->request->name : stems->pdata[unnamed++];
        name_source(plan->study, source, stem, contested, taken);
    }
}

static void describe_run(Run *run, const Request *request)
{
    run->threads = request->threads ? request->threads : run->threads;
    run->ranks = request->ranks ? request->ranks : run->ranks;
    for (guint i = 0; i < request->facts->len; i++) {
        const Fact *fact = &g_array_index(request->facts, Fact, i);
        guint at = 0;
        while (at < run->facts->len && !g_str_equal(g_array_index(run->facts, Fact, at).key, fact->key))
            at++;
        if (at == run->facts->len)
            g_array_append_val(run->facts, *fact);
    }
}

void plan_make_runs(Plan *plan)
{
    name_executions(plan);
    for (guint i = 0; i < plan->requests->len; i++) {
        const Request *request = plan_request(plan, i);
        for (guint at = 0; at < request->loaded->len; at++) {
            Loaded *loaded = request_loaded(request, at);
            describe_run(study_add_repeat(plan->study, loaded->run_name, g_steal_pointer(&loaded->profile)),
                         request);
        }
    }
}
