/* What names say: their canonical and short forms, their keys, and their categories. */
#include "symbols/names/canonical.h"
#include "symbols/names/category.h"
#include "symbols/names/module_names.h"
#include "symbols/names/name_key.h"
#include "symbols/names/outlined.h"
#include "symbols/names/short_names.h"

static void test_canonical(void)
{
    static const char *const cases[][2] = {
        {"solve.isra.0", "solve"},
        {"solve.constprop.3.part.1.cold", "solve"},
        {"solve.lto_priv.0", "solve"},
        {"solve.llvm.1234567890", "solve"},
        {"solve(int) [clone .isra.0] [clone .cold]", "solve(int)"},
        {"solve(int) (.llvm.42)", "solve(int)"},
        {"_Z5solvei..0", "solve(int)"},
        {"name[abi:cxx11](int)", "name(int)"},
        {"f(int) [clone ._omp_fn.1] [clone .cold]", "f(int) [clone ._omp_fn.1]"},
        {"__GI_memcpy", "memcpy"},
        {"__GI___libc_malloc", "malloc"},
        {"__memcpy_avx_unaligned_erms", "memcpy"},
        {"__GI___memset_generic", "memset"},
        {"__ieee754_exp_fma", "exp"},
        {"exp@@GLIBC_2.29", "exp"},
        {"__grid_MOD_step", "grid::step"},
        {"grid_mp_step_", "grid::step"},
        {"step$grid_", "grid::step"},
        {"a::_$LT$T$GT$::f::h0123456789abcdef", "a::<T>::f"},
        {"heat::walk(heat::_ZN4heat4walkEl.Frame*) [clone .actor]", "heat::walk(long)"},
        {"_ZN4heat4walkEPNS_21_ZN4heat4walkEl.FrameE.actor", "heat::walk(long)"},
        {"heat::walk(long) [clone .resume]", "heat::walk(long)"},
        {"fib'2", "fib"},
        {"Map.get_[j]", "Map.get"},
        {"solve (md.py:12)", "solve (md.py)"},
        {"int f(int) C [{f.c} {3,1}-{7,1}]", "int f(int) C"},
        /* These stay. */
        {"Loop: int f(int) C [{f.c} {4,1}-{6,1}]", nullptr},
        {"solve.12", nullptr},
        {"main.part", nullptr},
        {"sort.coldest", nullptr},
        {".omp_outlined..12", nullptr},
        {"memcpy@plt", nullptr},
        {"read_[k]", nullptr},
        {"__kernel_generic", nullptr},
        {"__random", nullptr},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        guint folds = 0;
        g_autofree char *name = canonical_name(cases[i][0], false, &folds);
        g_assert_cmpstr(name, ==, cases[i][1]);
        g_assert_true(!folds == !name);
    }
}

static void test_bodies(void)
{
    static const struct {
        const char *name, *parent;
        guint line;
    } cases[] = {
        {"step._omp_fn.2", "step", 0},
        {"step(int) [clone ._omp_fn.0]", "step(int)", 0},
        {".omp_outlined..12", "", 0},
        {"step(int) (.omp_outlined_debug__.3)", "step(int)", 0},
        {"step.extracted.7", "step", 0},
        {"L_step_38__par_loop0_2_5", "step", 38},
        {"step$omp$parallel_for@64", "step", 64},
        {"__nv_step_F1L38_2", "step", 38},
        {"__nv_grid_step__PARALLEL_F1L67_1_", "grid_step_", 67},
        {"step$grid_$ck_L12_1", "step$grid_", 12},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Outlined body;
        g_assert_true(outlined_parse(cases[i].name, &body));
        g_autofree char *parent = g_strndup(body.parent, body.parent_length);
        g_assert_cmpstr(parent, ==, cases[i].parent);
        g_assert_cmpuint(body.line, ==, cases[i].line);
    }
    g_assert_false(outlined_is_body("__nv_cudaEntityRegisterCallback"));
    g_assert_false(outlined_is_body("archive.extractedFiles"));
}

static void test_keys(void)
{
    static const struct {
        const char *a, *b;
        KeyKind kind;
        bool is_equal;
    } cases[] = {
        {"f(std::vector<std::vector<int> >)", "f(std::__1::vector<std::__1::vector<int>>)", KEY_VARIANT,
         true},
        {"f(unsigned int)", "f(unsignedint)", KEY_VARIANT, false},
        {"main::{lambda(int)#2}::operator()(int)", "main::$_0::operator()(int)", KEY_FAMILY, true},
        {"main::{lambda(int)#2}::operator()(int)", "main::{lambda(int)#1}::operator()(int)", KEY_VARIANT,
         false},
        {"f<std::vector<long int>, main(int, char**)::<lambda(int)> >()",
         "void f<std::vector<long, std::allocator<long> >, main::$_1>()", KEY_FAMILY, true},
        {"f(int, std::allocator<int> const&)", "f(int)", KEY_FAMILY, false},
        {"int sum<int>(int)", "sum<int>(int)", KEY_FAMILY, true},
        {"sum<int>(int)", "sum<long>(int)", KEY_BARE, false},
        {"f(int)", "f(long)", KEY_FAMILY, false},
        {"f(int) const", "f(int)", KEY_FAMILY, false},
        {"int main(int, char **) C", "main", KEY_BARE, true},
        {"read level(1)", "write level(1)", KEY_BARE, false},
        {"grid::step", "grid_step_", KEY_FAMILY, true},
    };
    g_autoptr(GString) a = g_string_new(nullptr), b = g_string_new(nullptr);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        name_key(a, cases[i].a, cases[i].kind);
        name_key(b, cases[i].b, cases[i].kind);
        if (g_string_equal(a, b) != cases[i].is_equal)
            g_error("'%s' and '%s'", a->str, b->str);
    }
}

static void test_modules(void)
{
    static const char *const cases[][2] = {
        {"libc-2.31.so", "libc.so"},
        {"libc.so.6", "libc.so"},
        {"ld-linux-x86-64.so.2", "ld.so"},
        {"ld-2.31.so", "ld.so"},
        {"libgcc_s-11-20240719.so.1", "libgcc_s.so"},
        {"libgomp-a34b3233.so.1", "libgomp.so"},
        {"libopen-pal.so.80.0.5", "libopen-pal.so"},
        {"_C.cpython-39-x86_64-linux-gnu.so", "_C.so"},
        {"libfoo.1.2.dylib", "libfoo.dylib"},
        {"libgrid-3d.so", "libgrid-3d.so"},
        {"libiomp5.so", "libiomp5.so"},
        {"vmlinux", "[kernel]"},
        {"lulesh-2.0", "lulesh-2.0"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *name = module_name_fold(cases[i][0]);
        g_assert_cmpstr(name, ==, cases[i][1]);
    }
}

static void test_categories(void)
{
    static const struct {
        const char *module, *function;
        Category category;
        bool is_waiting;
    } cases[] = {
        {"libgomp.so.1.0.0", "gomp_team_barrier_wait_end", CATEGORY_OPENMP, true},
        {"libgomp.so.1.0.0", "omp_get_num_procs", CATEGORY_OPENMP, true},
        {"libgomp.so.1.0.0", "[unknown]", CATEGORY_OPENMP, true},
        {"libomp.so", "__kmpc_for_static_init_4", CATEGORY_OPENMP, false},
        {"libnvomp.so", "hxiExecuteHostTreeBarrierWithTasks", CATEGORY_OPENMP, true},
        {"app", "bool _INTERNAL8e::__kmp_wait_template<kmp_flag_64<false> >(kmp_info*)", CATEGORY_OPENMP,
         true},
        {"app", "kmp_flag_64<false, true>::wait(kmp_info*, int, void*)", CATEGORY_OPENMP, true},
        {"app", "kmp_search", CATEGORY_APPLICATION, false},
        {"app", "main._omp_fn.1", CATEGORY_APPLICATION, false},
        {"", ".omp_outlined..6", CATEGORY_APPLICATION, false},
        {"", "!$omp do @barrier.f90:51", CATEGORY_APPLICATION, false},
        {"", "!$omp critical sblock @a.c:5", CATEGORY_APPLICATION, false},
        {"", "!$omp implicit barrier @z.f90:427", CATEGORY_OPENMP, true},
        {"", "for (loop body) [OpenMP location: file:p.c <1, 2>]", CATEGORY_APPLICATION, false},
        {"", "for (barrier enter/exit) [OpenMP location: file:p.c <1, 2>]", CATEGORY_OPENMP, true},
        {"", "OpenMP_Implicit_Task", CATEGORY_APPLICATION, false},
        {"", "MPI_Waitall", CATEGORY_MPI, true},
        {"", "MPI_Allreduce()", CATEGORY_MPI, true},
        {"", "MPI_File_write", CATEGORY_MPI, false},
        {"", "mpi_waitall_", CATEGORY_MPI, true},
        {"", "mpi_setup_", CATEGORY_APPLICATION, false},
        {"app", "MPIDI_POSIX_progress", CATEGORY_MPI, true},
        {"libmpi.so.40", "mca_part_persist_progress", CATEGORY_MPI, true},
        {"libmpi.so.40", "ompi_op_base_2buff_sum_double", CATEGORY_MPI, false},
        {"libuct_ib.so.0", "[unknown]", CATEGORY_MPI, true},
        {"libamath.so", "_ZGVsMxvv_pow", CATEGORY_MATH, false},
        {"app", "__svml_exp4", CATEGORY_MATH, false},
        {"app", "power", CATEGORY_APPLICATION, false},
        {"app", "read_mesh", CATEGORY_APPLICATION, false},
        {"app", "free::energy(int)", CATEGORY_APPLICATION, false},
        {"app", "exp(Matrix const&)", CATEGORY_APPLICATION, false},
        {"", "__memmove_ssse3_back", CATEGORY_MEMORY, false},
        {"libstdc++.so.6", "operator new(unsigned long)", CATEGORY_MEMORY, false},
        {"libc.so.6", "_IO_file_xsputn", CATEGORY_IO, false},
        {"libc.so.6", "__GI_____strtold_l_internal", CATEGORY_LIBRARY, false},
        {"libiPIC3Dlib.so", "Particles3D::mover()", CATEGORY_APPLICATION, false},
        {"/usr/lib/libpng.so.16", "png_read", CATEGORY_LIBRARY, false},
        {"[kernel.kallsyms]", "memcpy", CATEGORY_KERNEL, false},
        {"", "tcp_sendmsg_[k]", CATEGORY_KERNEL, false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *slash = strrchr(cases[i].module, '/');
        Module module = {.name = slash ? slash + 1 : cases[i].module, .path = cases[i].module};
        Function function = {.name = cases[i].function};
        Category category = category_of(&module, &function);
        if (category != cases[i].category || category_is_waiting(category, &function) != cases[i].is_waiting)
            g_error("%s: %s", function.name, category_name(category));
    }
}

/* Both lists are parted by "|". */
static void check_short(GPtrArray *(*shorten)(const char *const *, guint), const char *names,
                        const char *wanted)
{
    g_auto(GStrv) list = g_strsplit(names, "|", -1);
    g_autoptr(GPtrArray) shown = shorten((const char *const *)list, g_strv_length(list));
    g_ptr_array_add(shown, nullptr);
    g_autofree char *joined = g_strjoinv("|", (char **)shown->pdata);
    g_assert_cmpstr(joined, ==, wanted);
}

#define LONG_ARGUMENT "Policy<AVeryLongNameOfATypeThatNoOneWouldWantToReadInATableOfFunctionsAtAll"

static void test_short_names(void)
{
    static const char *const functions[][2] = {
        {"std::vector<int> md::step<3>(int) const|main", "md::step|main"},
        {"sum<int>(int)|sum<long>(int)|mean<int>(int)", "sum<int>|sum<long>|mean"},
        {"f(int)|f(std::vector<int> const&)|f", "f(int)|f(std::vector const&)|f"},
        {"f(int)|f(int)", "f|f"},
        {"bool operator< <char>(A, A)|A::operator()(int)", "operator<|A::operator()"},
        {"(anonymous namespace)::f(int)|big.(*Int).Add", "(anonymous namespace)::f|big.(*Int).Add"},
        {"step<3> [parallel at md.cpp:38]", "step [parallel at md.cpp:38]"},
        {"github.com/user/store.Load", "store.Load"},
        {"for (loop body) <1, 2>|n<10", "for (loop body) <1, 2>|n<10"},
        {"run<" LONG_ARGUMENT ", Sweep> >()|run<" LONG_ARGUMENT ", Source> >()", "run …Sweep|run …Source"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(functions); i++)
        check_short(short_function_names, functions[i][0], functions[i][1]);
    static const char *const runs[][2] = {
        {"out/gcc/perf.data|out/clang/perf.data", "gcc|clang"},
        {"gcc-9.1|gcc-12.1", "gcc-9.1|gcc-12.1"},
        {"sve2.13952.all|neon.13952.all", "sve2|neon"},
        {"4 threads|16 threads", "4 threads|16 threads"},
        {"gcc.data", "gcc.data"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(runs); i++)
        check_short(short_run_names, runs[i][0], runs[i][1]);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, nullptr);
    g_test_add_func("/names/canonical", test_canonical);
    g_test_add_func("/names/bodies", test_bodies);
    g_test_add_func("/names/keys", test_keys);
    g_test_add_func("/names/modules", test_modules);
    g_test_add_func("/names/categories", test_categories);
    g_test_add_func("/names/short", test_short_names);
    return g_test_run();
}
