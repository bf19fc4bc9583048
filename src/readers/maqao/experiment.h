/* What the files of the MAQAO reader share. An experiment folder holds, for each run K, LProf's tables in
 * shared/lprof_npsu_run_K (shared/lprof in 2.12) and its description in shared/run_K. */
#pragma once

#include "readers/delimited.h"
#include "readers/reader.h"

#define FUNCTIONS_FILE "lprof_functions.csv"

/* One run being read. */
typedef struct {
    Load *load;
    Builder *builder;
    const char *lprof_folder;
    GHashTable *module_paths;              /* by name */
    GHashTable *functions;                 /* positions plus one, by module, number and name */
    double samples;                        /* of the whole run, or ABSENT */
    double listed_seconds, listed_samples; /* of the threads that the categorisation lists */
} MaqaoRun;

/* One of MAQAO's CSV files. */
typedef struct {
    Input *input;
    Delimited *rows; /* nullptr if there is no such file */
} MaqaoTable;

/* A file that is missing or empty is no fault, since versions differ in what they write. */
bool maqao_table_open(MaqaoTable *table, Load *load, const char *folder, const char *name, GError **error);
void maqao_table_clear(MaqaoTable *table);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MaqaoTable, maqao_table_clear)
/* The row's cell under this heading, or "". */
const char *maqao_cell(const Delimited *rows, const char *heading);
/* The rows of a file that is open already. */
Delimited *maqao_open_rows(Input *input, GError **error);

/* Reads lprof_functions.csv, whose figures are those of the whole run. */
bool maqao_read_functions(MaqaoRun *run, Delimited *rows, GError **error);
/* Reads all of the run's LProf folder. */
bool maqao_read_profile(MaqaoRun *run, GError **error);
/* Adds ranges and the function's own position from "file:first-last,file:first-last". */
void maqao_read_source_info(Builder *builder, guint32 function, const char *info);
/* Adds the name, times, machine and compiler of a run whose profile is read. `number` is its K. */
bool maqao_describe_run(MaqaoRun *run, const char *experiment, const char *number, GError **error);
