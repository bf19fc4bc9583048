#include "symbols/names/category.h"

#include "symbols/names/libc_aliases.h"
#include "symbols/names/module_names.h"
#include "symbols/names/outlined.h"
#include "symbols/names/signature.h"
#include "symbols/names/word_list.h"

typedef struct {
    Category category;
    const char *words;
} CategoryRule;

/* By file name, up to its first dot. In each table the first rule that fits wins. */
static const CategoryRule module_rules[] = {
    {CATEGORY_MPI,
     " libmpi libmpi_* libmpi-* libmpich* libmpifort* libmpicxx* libmpigf libmpl libmvapich* mca_* libmca_*"
     " libopen-pal* libopen-rte* libompi* libpmi* libprrte libucp libucs libuct libuct_* libucm libucc*"
     " libhcoll libocoms libfabric* libpsm* libpami* libibverbs* libmlx* librdmacm libxpmem libcxi libugni"
     " libsharp* libmxm msmpi impi"},
    {CATEGORY_OPENMP, " libgomp libgomp-* libomp libomp-* libomp5 libomp140 libomptarget* libiomp* libnvomp"
                      " libpgmp libcraymp libxlsmp libxlomp* libfjomp* vcomp*"},
    {CATEGORY_MATH,
     " libm libm-* libmvec* libmkl* mkl_* libblas* libcblas* libopenblas* libscipy_openblas* libblis*"
     " libflexiblas* liblapack* libscalapack* libflame libatlas libsatlas libtatlas libfftw* libimf libsvml"
     " libquadmath* libamath* libarmpl* libnvcpumath libpgmath libnvpl* libsci_* libcraymath libamdlibm"
     " libalm libessl* libmass* libsleef* libgsl* libcublas* libcufft* libcusparse* libcusolver* librocblas"
     " libsystem_m libgmp libmpfr"},
    {CATEGORY_MEMORY, " libtcmalloc* libjemalloc* libmimalloc* libtbbmalloc* libhoard libmemkind libastring*"
                      " libsystem_malloc"},
    {CATEGORY_IO, " libhdf5* libnetcdf* libpnetcdf libadios* liblustre* libdarshan libaio liburing libgpfs"},
    {CATEGORY_KERNEL, " [vdso] [vsyscall] [vectors] linux-vdso linux-gate"},
    {CATEGORY_APPLICATION, " [anon* [heap] [stack* [JIT* [jit* anon perf-* jitted-*"},
    {CATEGORY_LIBRARY,
     " libc libc-* ld ld-* ld64 libpthread* libdl libdl-* librt librt-* libstdc++* libc++* libgcc_s*"
     " libgfortran* libflang* libifcore* libifport libintlc libirc libirng libnvc libnvf libnvhpc* libacc*"
     " libpgc libatomic libunwind* libz libzstd liblzma libbz2 libcrypto libssl libnuma libhwloc* libevent*"
     " libnl-* libtbb libcuda* libnvidia* libamdhip* libhsa* libpython* libjvm libglib-* libboost_* libpapi"
     " libpfm libscorep* libTAU* libhpcrun* libmonitor libcaliper libsystem_* libdyld ntdll kernel32 KERNEL32"
     " KERNELBASE KernelBase ucrtbase msvcrt msvcp* MSVCP* vcruntime* VCRUNTIME*"},
};

static const char system_folders[] = " /lib/* /lib32/* /lib64/* /usr/lib/* /usr/lib32/* /usr/lib64/*"
                                     " /usr/local/lib/* /usr/local/lib64/* /System/* /system/* /opt/cray/*"
                                     " /opt/intel/* /opt/nvidia/* /opt/rocm* /opt/arm/*";

/* Names that only a runtime has, so they hold wherever it is linked. Leading underscores do not count. */
static const CategoryRule runtime_rules[] = {
    {CATEGORY_MPI,
     " MPI_* PMPI_* MPIR_* MPID* MPIC_* MPII_* MPIU_* MPL_* pmpi_* mpi_wait* mpi_allreduce_ mpi_allgather* "
     "mpi_alltoall* mpi_barrier_ mpi_bcast_ mpi_reduce_ mpi_recv_ mpi_send_ mpi_sendrecv_ mpi_irecv_ "
     "mpi_isend_ ompi_* opal_* orte_* mca_btl_*"
     " mca_pml_* mca_coll_* mca_osc_* mca_part_* ucp_* uct_* ucs_* psm2_* psm3_* psmi_* psm_progress* mv2_*"
     " MV2_* pmix_* PMIx_* PMI_* PAMI_* ofi_* ibv_* mlx5_* I_MPI_*"},
    {CATEGORY_OPENMP, " kmpc_* GOMP_* gomp_* omp_get_* omp_set_* omp_unset_*"
                      " omp_test_* omp_in_* nvomp_* hxiExecuteHostTree* hxiHostTree* hxiEnterHost* hxLaunch*"
                      " waitForNeighborThreads* cray$mt_* xlsmp*"},
    {CATEGORY_MATH, " ieee754_* svml_* libm_* mkl_* cblas_* LAPACKE_* fftw_* fftwf_* ZGV* dgemm_* sgemm_*"
                    " zgemm_* cgemm_* dgemv_* sgemv_* daxpy_* ddot_* dtrsm_* dgetrf_* bli_*"},
    {CATEGORY_MEMORY, " int_malloc int_free* int_realloc int_memalign malloc_consolidate intel_fast_mem*"
                      " intel_avx_rep_mem* intel_ssse3_rep_mem* intel_sse2_str* tc_malloc tc_free"
                      " je_* runtime.malloc* runtime.mem* runtime.gc* runtime.scanobject runtime.findObject"
                      " runtime.duff* runtime.madvise"},
    {CATEGORY_IO, " IO_file_* IO_new_* IO_default_* gfortran_st_* gfortran_transfer_* H5D* H5F*"},
    {CATEGORY_LIBRARY, " runtime.* pthread_* mcount* moncount dl_relocate_object dl_lookup_symbol_x"
                       " do_lookup_x libc_start_* cuLaunch* cuDevice* cuCtx* cuMem* cudaLaunch* cudaMem*"
                       " cudaDevice* cudaStream*"},
};

/* The C and C++ libraries' own names, which a program is not free to use either. */
static const CategoryRule standard_rules[] = {
    {CATEGORY_MEMORY,
     " memcpy memmove memset memcmp memchr memrchr mempcpy rawmemchr bcmp bzero strlen strnlen"
     " strcmp strncmp strcasecmp strcpy strncpy stpcpy strcat strchr strchrnul strrchr strstr"
     " strspn strcspn strdup wmemcmp wmemcpy wmemset wcslen malloc calloc realloc free cfree"
     " posix_memalign aligned_alloc mmap munmap"},
    {CATEGORY_MATH, " sin cos tan asin acos atan atan2 sinh cosh tanh sincos exp exp2 expm1 log2 log10 log1p"
                    " pow sqrt cbrt hypot erf fmod sinf cosf tanf sincosf expf logf powf sqrtf"},
    {CATEGORY_IO, " read write pread pread64 pwrite pwrite64 readv writev fread fwrite fopen fclose fflush"
                  " fgets fputs fsync printf fprintf vfprintf fscanf vfscanf"},
};

/* Looser, for functions that are known to lie in those libraries. */
static const CategoryRule libc_rules[] = {
    {CATEGORY_LIBRARY, " strto* strftime* strptime* strerror*"},
    {CATEGORY_MEMORY,
     " mem* str* stp* wmem* wcs* malloc* sysmalloc* systrim tcache* unlink_chunk munmap* mremap*"
     " mid_memalign alloc_perturb default_morecore brk sbrk madvise explicit_bzero"},
    {CATEGORY_IO,
     " IO_* open* close* read* write* lseek* fseek* fstat* stat stat64 puts putc* getc* fputc fgetc"
     " getline getdelim printf* vprintf vfprintf* vfscanf* uflow overflow underflow send* recv*"},
};

/* What is work within a runtime. The rest of its time is waiting, which includes its nameless code and the
 * wrong nearest names of a stripped one: nearly all of that is a spin loop. */
static const char runtime_work[] =
    " MPI_File_* PMPI_File_* MPI_Pack"
    " MPI_Unpack MPI_Type_* MPI_Info_* MPI_Comm_rank MPI_Comm_size MPI_Get_* MPI_Wtime MPIR_SUM "
    "MPIR_Localcopy"
    " MPIR_Typerep_* MPIR_Segment_* ompi_op_* opal_convertor_* opal_generic_simple_* opal_datatype_*"
    " kmpc_for_static_* kmp_for_static_* kmpc_dispatch_* kmp_dispatch_* kmp_invoke_* kmpc_omp_task_alloc"
    " kmp_task_alloc kmpc_atomic_* gomp_iter_* gomp_loop_* omp_get_thread_num omp_get_num_threads"
    " gomp_ialias_* omp_get_wtime";

/* Instrumenting profilers name OpenMP's constructs. Those not listed here hold the program's own code. */
static const struct {
    const char *text;
    bool is_waiting;
} runtime_constructs[] = {
    {"barrier", true},       {"BARRIER", true},        {"taskwait", true},      {"TASKWAIT", true},
    {"_WAIT", true},         {"_Wait", true},          {"_IDLE", true},         {"_Idle", true},
    {"Sync_Region", true},   {"critical enter", true}, {"ordered enter", true}, {"!$omp critical", true},
    {"!$omp ordered", true}, {"idle>", true},          {"wait>", true},         {"fork/join", false},
    {"!$omp create", false}, {"!$omp flush", false},   {"overhead>", false},    {"OpenMP_Thread_Type", true},
};

const char *category_name(Category category)
{
    static const char *const names[CATEGORY_COUNT] = {
        "unstated", "application",     "MPI",    "OpenMP", "math", "memory and string",
        "I/O",      "other libraries", "kernel",
    };
    return names[category];
}

typedef struct {
    const char *text;
    size_t length;
} Word;

#define apply(rules, word) apply_rules(rules, G_N_ELEMENTS(rules), word)

static Category apply_rules(const CategoryRule *rules, size_t count, Word word)
{
    for (size_t i = 0; i < count; i++) {
        if (word_list_has(rules[i].words, word.text, word.length))
            return rules[i].category;
    }
    return CATEGORY_UNSTATED;
}

/* The name alone, without underscores before it. */
static Word leading_word(const char *name)
{
    if (strchr(name, ' '))
        name = signature_split(name).name;
    const char *scope = g_str_has_prefix(name, "_INTERNAL") ? strstr(name, "::") : nullptr;
    name = scope ? scope + 2 : name;
    name += strspn(name, "_");
    return (Word){name, strcspn(name, " <(@[")};
}

static bool is_construct(const char *name)
{
    return g_str_has_prefix(name, "!$omp ") || g_str_has_prefix(name, "OpenMP_") ||
           g_str_has_prefix(name, "<omp ") || (g_str_has_suffix(name, "]") && strstr(name, "[OpenMP"));
}

/* Its position in runtime_constructs, or NONE. The file name that follows a construct says nothing. */
static guint32 find_runtime_construct(const char *name)
{
    g_autofree char *construct = g_strndup(name, strcspn(name, "@[:"));
    /* Score-P gives the code within a construct as its "sblock". */
    for (guint32 i = 0; i < G_N_ELEMENTS(runtime_constructs) && !strstr(construct, "sblock"); i++) {
        if (strstr(construct, runtime_constructs[i].text))
            return i;
    }
    return NONE;
}

Category category_of_module(const Module *module)
{
    if (module->is_main || module_name_is_unknown(module->name) || module_name_is_program(module->name))
        return CATEGORY_APPLICATION;
    if (module_name_is_kernel(module->name))
        return CATEGORY_KERNEL;
    Category category = apply(module_rules, ((Word){module->name, strcspn(module->name, ".")}));
    if (category)
        return category;
    /* perf puts a kernel module's name in brackets. */
    if (*module->name == '[')
        return CATEGORY_KERNEL;
    return word_list_has(system_folders, module->path, strlen(module->path)) ||
                   strstr(module->path, "\\Windows\\")
               ? CATEGORY_LIBRARY
               : CATEGORY_APPLICATION;
}

/* The few runtimes that are written in C++. A prefix "kmp_" alone may be a Knuth-Morris-Pratt search. */
static Category category_by_scope(const char *name)
{
    for (const char *at = name; (at = strchr(at, 'k')); at++) {
        if (at[1] == 'm' &&
            (g_str_has_prefix(at, "kmp_flag") || (at - name >= 2 && g_str_has_prefix(at - 2, "__kmp_"))))
            return CATEGORY_OPENMP;
    }
    if (g_str_has_prefix(name, "MPI::"))
        return CATEGORY_MPI;
    return g_str_has_prefix(name, "tcmalloc::") ? CATEGORY_MEMORY : CATEGORY_UNSTATED;
}

static Category category_by_name(const char *name, bool is_in_libc)
{
    if (g_str_has_suffix(name, "_[k]"))
        return CATEGORY_KERNEL;
    if (g_str_has_prefix(name, "operator new") || g_str_has_prefix(name, "operator delete"))
        return CATEGORY_MEMORY;
    Category by_scope = category_by_scope(name);
    const char *colon = strchr(name, ':');
    if (by_scope || (colon && colon[1] == ':'))
        return by_scope;
    g_autofree char *alias = libc_alias_fold(name, is_in_libc);
    Word word = leading_word(alias ? alias : name);
    Category category = apply(runtime_rules, word);
    /* Parameters mark a C++ overload, such as exp(Matrix const&). */
    if (!category && (word.text[word.length] != '(' || word.text[word.length + 1] == ')'))
        category = apply(standard_rules, word);
    return !category && is_in_libc ? apply(libc_rules, word) : category;
}

Category category_of_function(Category module_category, const Module *module, const Function *function)
{
    if (is_construct(function->name))
        return find_runtime_construct(function->name) == NONE ? CATEGORY_APPLICATION : CATEGORY_OPENMP;
    if (function->category)
        return function->category;
    if (module_category != CATEGORY_APPLICATION && module_category != CATEGORY_LIBRARY)
        return module_category;
    if (outlined_is_body(function->name))
        return module_category;
    Category category = category_by_name(function->name, module_category == CATEGORY_LIBRARY &&
                                                             module_name_is_libc(module->name));
    return category ? category : module_category;
}

Category category_of(const Module *module, const Function *function)
{
    return category_of_function(category_of_module(module), module, function);
}

bool category_is_waiting(Category category, const Function *function)
{
    if (category != CATEGORY_MPI && category != CATEGORY_OPENMP)
        return false;
    if (is_construct(function->name)) {
        guint32 construct = find_runtime_construct(function->name);
        return construct != NONE && runtime_constructs[construct].is_waiting;
    }
    Word word = leading_word(function->name);
    return !outlined_is_body(function->name) && !word_list_has(runtime_work, word.text, word.length) &&
           category_by_name(function->name, false) != CATEGORY_MEMORY;
}
