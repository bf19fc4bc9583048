/* Which functions become one row. Each run is a list of functions whose costs are sums of distinct powers of
 * two, or the like, so that the figures show what was joined. */
#include "unit/studies.h"

typedef struct {
    const char *name;
    double cost;
    const char *file;
    guint32 line;
    const char *id, *parent, *module;
} Code;

static guint32 add_code(Builder *builder, const Code *code)
{
    guint32 event = builder_event(builder, (EventKind){.name = "time", .unit = "s"});
    guint32 module = builder_module(builder, code->module ? code->module : "app");
    guint32 function = builder_function(builder, module, code->name, code->id);
    builder_locate(builder, function, code->file, code->line);
    profile_function(builder_profile(builder), function)->parent = builder_text(builder, code->parent);
    if (code->cost > 0)
        builder_add_cost(builder, event, NONE, function, code->cost);
    return function;
}

static Profile *add_run(Study *study, const char *name, const Code *codes)
{
    Builder *builder = builder_new();
    for (; codes->name; codes++)
        add_code(builder, codes);
    Profile *profile = builder_finish(builder);
    study_add_repeat(study, name, profile);
    return profile;
}

#define RUN(study, name, ...) add_run(study, name, (const Code[]){__VA_ARGS__, {}})
#define CODE(...) {.name = __VA_ARGS__}
#define AT(text, seconds, path, number) {.name = (text), .cost = (seconds), .file = (path), .line = (number)}
#define IN(path, text, seconds) {.name = (text), .cost = (seconds), .module = (path)}
#define PLAIN(text, seconds) {.name = (text), .cost = (seconds)}

static int compare_texts(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* `wanted` has each row's name and costs, sorted. A "?" marks a row that could not be paired. */
static void check_rows(const Study *study, Level level, const char *wanted)
{
    g_autoptr(Analysis) analysis = analysis_new(study, nullptr);
    const Breakdown *breakdown = analysis_breakdown(analysis, level);
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(g_free);
    for (guint32 i = 0; i < breakdown->order_count; i++) {
        const Item *item = &breakdown->items[breakdown->order[i]];
        GString *row = g_string_append(g_string_new(item->name), item->is_unpaired ? "?" : "");
        for (guint run = 0; run < analysis->run_count; run++) {
            double cost = breakdown_value(breakdown, MEASURE_COST, breakdown->order[i], run);
            g_string_append_printf(row, is_absent(cost) ? " -" : " %g", cost);
        }
        g_ptr_array_add(rows, g_string_free(row, false));
    }
    g_ptr_array_sort(rows, compare_texts);
    g_ptr_array_add(rows, nullptr);
    g_autofree char *joined = g_strjoinv("; ", (char **)rows->pdata);
    g_assert_cmpstr(joined, ==, wanted);
}

static void test_modules(void)
{
    g_autoptr(Study) study = study_new();
    RUN(study, "a", IN("md-gcc", "f", 1), IN("libc-2.31.so", "__GI_memcpy", 2),
        IN("libc-2.31.so", "__random", 4));
    RUN(study, "b", IN("md-icx", "f", 8), IN("libc.so.6", "__memcpy_evex", 16),
        IN("libc.so.6", "random", 32));
    check_rows(study, LEVEL_MODULE, "libc.so 6 48; md 1 8");
    check_rows(study, LEVEL_FUNCTION, "f 1 8; memcpy 2 16; random 4 32");
    study->settings.exact_names = true;
    check_rows(study, LEVEL_MODULE, "libc-2.31.so 6 -; libc.so.6 - 48; md-gcc 1 -; md-icx - 8");
}

static void test_false_modules(void)
{
    g_autoptr(Study) study = study_new();
    RUN(study, "a", IN("md", "main", 1), IN("libstage-1.so", "f", 2), IN("libstage-2.so", "f", 4));
    RUN(study, "b", IN("bash", "main", 16), IN("md", "main", 8));
    check_rows(study, LEVEL_FUNCTION, "f 2 -; f 4 -; main - 16; main 1 8");
}

static void test_other_profilers(void)
{
    g_autoptr(Study) study = study_new();
    RUN(study, "a", PLAIN("md::step(int)", 1), PLAIN("f(int)", 2), PLAIN("f(long)", 4),
        PLAIN("__m_MOD_g", 8));
    RUN(study, "b", IN("", "md::step", 16), IN("", "f", 32), IN("", "m_g_", 64));
    check_rows(study, LEVEL_FUNCTION, "f - 32; f(int) 2 -; f(long) 4 -; m::g 8 64; md::step(int) 1 16");
}

static void test_clones(void)
{
    g_autoptr(Study) study = study_new();
    RUN(study, "a", CODE("f.isra.0", 1, .id = "1"), CODE("f.cold", 2, .id = "2"), PLAIN("g.llvm.11", 4),
        PLAIN("g.llvm.22", 8), PLAIN("0x4010", 16), PLAIN("unknown_function", 32));
    RUN(study, "b", CODE("f", 64, .id = "2"));
    check_rows(study, LEVEL_FUNCTION, "[unknown] 48 -; f 3 64; g 4 -; g 8 -");
}

static void test_namesakes(void)
{
    g_autoptr(Study) study = study_new();
    RUN(study, "a", CODE("f", 1, "/a/x/util.c", 5, .id = "1"), CODE("f", 2, "/a/y/util.c", 5, .id = "2"),
        AT("f.part.0", 4, "/a/y/util.c", 9), CODE("g", 8, .id = "3"), CODE("g", 16, .id = "4"),
        AT("moved", 1, "old.c", 1));
    RUN(study, "b", CODE("f", 32, "/b/y/util.c", 7, .id = "1"), CODE("f", 64, "/b/x/util.c", 5, .id = "2"),
        CODE("g", 8, .id = "3"), AT("moved", 2, "new.c", 1));
    check_rows(study, LEVEL_FUNCTION, "f 1 64; f 6 32; g? - 8; g? 16 -; g? 8 -; moved 1 2");
    check_rows(study, LEVEL_REGION,
               "[no source position] 24 8; old.c:1 1 2; x/util.c:5 1 64; y/util.c:5 6 32");
}

static void test_one_build_without_places(void)
{
    g_autoptr(Study) study = study_new();
    RUN(study, "a", AT("gemm", 1, "c.c", 1), AT("gemm_", 2, "f.f", 1), CODE("f", 4, "a.c", 1, .id = "1"),
        CODE("f", 8, "b.c", 1, .id = "2"));
    RUN(study, "b", PLAIN("gemm", 16), PLAIN("gemm_", 32), PLAIN("f", 64));
    check_rows(study, LEVEL_FUNCTION, "f? - 64; f? 4 -; f? 8 -; gemm 1 16; gemm_ 2 32");
}

static void test_ids_hold_within_a_run_or_table(void)
{
    g_autoptr(Study) repeats = study_new(), table = study_new();
    RUN(repeats, "a", CODE("g", 2, .id = "1"), CODE("g", 20, .id = "2"), CODE("f", 1, .id = "3"));
    RUN(repeats, "a", CODE("g", 40, .id = "2"), CODE("g", 4, .id = "1"), CODE("f", 1, .id = "9"));
    check_rows(repeats, LEVEL_FUNCTION, "f 1; g 3; g 30");

    RUN(table, "a", CODE("g", 1, .id = "1"), CODE("g", 2, .id = "2"), CODE("h...", 4, .id = "3"),
        CODE("f._omp_fn.0", 8, .id = "5"))
        ->table_key = "t";
    RUN(table, "b", CODE("g", 16, .id = "2"), CODE("h...", 32, .id = "4"), CODE("f.extracted", 64, .id = "6"))
        ->table_key = "t";
    check_rows(table, LEVEL_FUNCTION, "f [parallel] 8 64; g 1 -; g 2 16; h... - 32; h... 4 -");
}

#define BODY(number, seconds, at, holder)                                                                    \
    CODE(".omp_outlined.." #number, seconds, "md.cpp", at, .parent = (holder))

/* clang's build has another region above, which shifts the lines and the counters onto their neighbours'. */
static void test_six_bodies(void)
{
    g_autoptr(Study) study = study_new();
    RUN(study, "gcc", AT("step() [clone ._omp_fn.1]", 1, "md.cpp", 10),
        AT("step() [clone ._omp_fn.0]", 2, "md.cpp", 14),
        AT("int sum<int>() [clone ._omp_fn.0]", 3, "md.cpp", 20),
        AT("long sum<long>() [clone ._omp_fn.0]", 4, "md.cpp", 20),
        AT("void each<main::{lambda()#1}>() [clone ._omp_fn.0]", 5, "md.cpp", 30),
        AT("void each<main::{lambda()#2}>() [clone ._omp_fn.0]", 6, "md.cpp", 30));
    RUN(study, "clang", BODY(1, 70, 10, "added()"), BODY(2, 10, 14, "step()"), BODY(3, 20, 18, "step()"),
        BODY(4, 40, 24, "long sum<long>()"), BODY(5, 30, 24, "int sum<int>()"),
        BODY(6, 60, 34, "void each<main::$_3>()"), BODY(7, 50, 34, "void each<main::$_2>()"));
    check_rows(study, LEVEL_FUNCTION,
               "added [parallel at md.cpp:10] - 70; each<main::{lambda()#1}> [parallel at md.cpp:30] 5 50; "
               "each<main::{lambda()#2}> [parallel at md.cpp:30] 6 60; step [parallel at md.cpp:10] 1 10; "
               "step [parallel at md.cpp:14] 2 20; sum<int> [parallel at md.cpp:20] 3 30; "
               "sum<long> [parallel at md.cpp:20] 4 40");
    check_rows(study, LEVEL_REGION,
               "md.cpp:10 (in clang) - 70; md.cpp:10 1 10; md.cpp:14 2 20; md.cpp:20 7 70; md.cpp:30 11 110");
}

static void test_doubtful_bodies(void)
{
    g_autoptr(Study) added = study_new(), unsampled = study_new(), orphans = study_new(), same = study_new();
    RUN(added, "a", AT("f._omp_fn.0", 1, "f.c", 10));
    RUN(added, "b", AT("f._omp_fn.0", 2, "f.c", 10), AT("f._omp_fn.1", 4, "f.c", 13));
    check_rows(added, LEVEL_FUNCTION,
               "f [parallel at f.c:10]? - 2; f [parallel at f.c:10]? 1 -; f [parallel at f.c:13]? - 4");

    RUN(unsampled, "a", AT("f._omp_fn.1", 100, "f.c", 13));
    RUN(unsampled, "b", AT("f.extracted", 1, "f.c", 10), AT("f.extracted.4", 200, "f.c", 13));
    check_rows(unsampled, LEVEL_FUNCTION, "f [parallel at f.c:10] - 1; f [parallel at f.c:13] 100 200");

    RUN(orphans, "a", PLAIN(".omp_outlined..6", 1), PLAIN(".omp_outlined..12", 2));
    RUN(orphans, "b", PLAIN(".omp_outlined..12", 1), PLAIN(".omp_outlined..18", 2));
    check_rows(
        orphans, LEVEL_FUNCTION,
        ".omp_outlined..12? - 1; .omp_outlined..12? 2 -; .omp_outlined..18? - 2; .omp_outlined..6? 1 -");

    RUN(same, "a", PLAIN("f._omp_fn.0", 1), PLAIN("f._omp_fn.1", 2));
    RUN(same, "b", PLAIN("f._omp_fn.1", 8), PLAIN("f._omp_fn.0", 4));
    check_rows(same, LEVEL_FUNCTION, "f [parallel #0] 1 4; f [parallel #1] 2 8");
}

static void test_lambdas_and_halves(void)
{
    g_autoptr(Study) study = study_new();
    RUN(study, "gcc", AT("main::{lambda(int)#1}::operator()(int) const", 1, "m.cpp", 5),
        AT("main::{lambda(int)#2}::operator()(int) const [clone .isra.0]", 2, "m.cpp", 8),
        AT("f._omp_fn.0", 4, "m.cpp", 20));
    RUN(study, "clang", AT("main::$_7::operator()(int) const", 16, "m.cpp", 9),
        AT("main::$_6::operator()(int) const", 8, "m.cpp", 6), AT("f.omp_outlined", 32, "m.cpp", 21),
        AT("f.omp_outlined_debug__", 64, "m.cpp", 22));
    check_rows(study, LEVEL_FUNCTION,
               "f [parallel at m.cpp:20] 4 96; main [lambda at m.cpp:5] 1 8; main [lambda at m.cpp:8] 2 16");
}

static void add_rule(Study *study, GArray *rules, const char *name, Selector selector)
{
    g_array_append_val(study_add_rule(study, rules, name)->selectors, selector);
}

static void test_rules(void)
{
    g_autoptr(Study) study = study_new();
    RUN(study, "a", IN("libc.so.6", "__GI_memset", 1), AT("void Sweep::run<3>(int)", 2, "/s/a.cpp", 5),
        AT("edge", 4, "/s/sweep.cpp", 90), AT("rest", 8, "/s/sweep.cpp", 120));
    RUN(study, "b", IN("libfast.so", "fast_memset", 16), AT("edge", 32, "/s/sweep.cpp", 110));
    add_rule(study, study->sames, "fill", (Selector){.kind = SELECT_FUNCTION, .glob = "*memset"});
    add_rule(study, study->regions, "sweep", (Selector){.kind = SELECT_FUNCTION, .glob = "Sweep::*"});
    add_rule(study, study->regions, "sweep", (Selector){SELECT_SOURCE, "sweep.cpp", 88, 106});
    add_rule(study, study->categories, "base", (Selector){.kind = SELECT_MODULE, .glob = "libc.so"});
    check_rows(study, LEVEL_FUNCTION, "edge 4 32; fill 1 16; rest 8 -; void Sweep::run<3>(int) 2 -");
    check_rows(study, LEVEL_MODULE, "app 14 32; libc.so.6 1 -; libfast.so - 16");
    check_rows(study, LEVEL_REGION, "[no source position] 1 16; sweep 6 32; sweep.cpp:120 8 -");
    check_rows(study, LEVEL_CATEGORY, "application 14 32; base 1 16");
}

/* `host` has 7 s: 1 of its own, 2 in `always` and, if that is inlined too, 4 in `sometimes`. */
static void add_inlining_run(Study *study, const char *name, bool inlines_both)
{
    Builder *builder = builder_new();
    guint32 host = add_code(builder, &(Code)PLAIN("host", inlines_both ? 7 : 3));
    guint32 always = add_code(builder, &(Code)PLAIN("always", 0));
    guint32 sometimes = add_code(builder, &(Code)PLAIN("sometimes", inlines_both ? 0 : 4));
    guint32 call = builder_site(builder, (Site){nullptr, 1, host, NONE});
    builder_add_line(builder, 0, NONE, call, 1);
    builder_add_line(builder, 0, NONE, builder_site(builder, (Site){nullptr, 2, always, call}), 2);
    builder_add_line(builder, 0, NONE,
                     builder_site(builder, (Site){nullptr, 3, sometimes, inlines_both ? call : NONE}), 4);
    builder_add_samples(builder, 0, host, inlines_both ? 700 : 300);
    study_add_repeat(study, name, builder_finish(builder));
}

static void test_inlining(void)
{
    g_autoptr(Study) study = study_new();
    add_inlining_run(study, "a", true);
    check_rows(study, LEVEL_FUNCTION, "host 7");
    add_inlining_run(study, "b", false);
    check_rows(study, LEVEL_FUNCTION, "host 3 3; sometimes 4 4");
    g_autoptr(Analysis) analysis = analysis_new(study, nullptr);
    assert_near(figure_of(analysis, "sometimes", MEASURE_SAMPLES, 0), 400, 1e-9);
    study->settings.exact_names = true;
    check_rows(study, LEVEL_FUNCTION, "host 7 3; sometimes - 4");
    study->settings.inlined = true;
    check_rows(study, LEVEL_FUNCTION, "always 2 2; host 1 1; sometimes 4 4");
}

static char *lasting_key(const Study *study, const char *name)
{
    g_autoptr(Analysis) analysis = analysis_new(study, nullptr);
    return matching_lasting_key(analysis->matching, LEVEL_FUNCTION, item_named(analysis, name));
}

static void test_lasting_keys(void)
{
    g_autoptr(Study) before = study_new(), after = study_new();
    RUN(before, "a", AT("f._omp_fn.0", 1, "md.cpp", 10), AT("f._omp_fn.1", 1, "md.cpp", 14));
    RUN(after, "a", BODY(3, 1, 14, "f"), BODY(5, 1, 18, "f"));
    g_autofree char *first = lasting_key(before, "f [parallel at md.cpp:10]");
    g_autofree char *second = lasting_key(before, "f [parallel at md.cpp:14]");
    g_autofree char *shifted = lasting_key(after, "f [parallel at md.cpp:14]");
    g_assert_cmpstr(first, ==, shifted);
    g_assert_cmpstr(second, !=, shifted);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, nullptr);
    g_test_add_func("/matching/modules", test_modules);
    g_test_add_func("/matching/false-modules", test_false_modules);
    g_test_add_func("/matching/other-profilers", test_other_profilers);
    g_test_add_func("/matching/clones", test_clones);
    g_test_add_func("/matching/namesakes", test_namesakes);
    g_test_add_func("/matching/without-places", test_one_build_without_places);
    g_test_add_func("/matching/ids", test_ids_hold_within_a_run_or_table);
    g_test_add_func("/matching/six-bodies", test_six_bodies);
    g_test_add_func("/matching/doubtful-bodies", test_doubtful_bodies);
    g_test_add_func("/matching/lambdas", test_lambdas_and_halves);
    g_test_add_func("/matching/rules", test_rules);
    g_test_add_func("/matching/inlining", test_inlining);
    g_test_add_func("/matching/lasting-keys", test_lasting_keys);
    return g_test_run();
}
