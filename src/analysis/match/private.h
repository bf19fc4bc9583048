/* What the steps of matching share. docs/matching.md gives their rules.
 *
 * Each distinct name is a symbol, so that it is parsed once however many profiles have it. Symbols with one
 * key are a family. Most families are simply one row. In the others, each build's functions are gathered into
 * units (a source function with its clones), and units of different builds are paired. */
#pragma once

#include "analysis/match/matching.h"
#include "analysis/match/tables.h"
#include "symbols/names/canonical.h"

typedef enum {
    CODE_NAMED,
    CODE_UNKNOWN,
    CODE_LOCAL,  /* its name mentions a lambda, whose number holds only within one build */
    CODE_BODY,   /* of an OpenMP construct */
    CODE_ORPHAN, /* a body whose parent is not known */
} CodeKind;

/* Why functions are one row: a Fold, or one of these. */
enum {
    JOINED_UNKNOWN = FOLD_MARK << 1,
    JOINED_ONLY_CANDIDATE = FOLD_MARK << 2,
    JOINED_ORDER = FOLD_MARK << 3,
    JOINED_PLACE = FOLD_MARK << 4,
    JOINED_RULE = FOLD_MARK << 5
};

typedef struct {
    const char *spelling, *stated_parent; /* as its first function has them */
    guint32 module, family;
    const char *canonical;
    const char *subject; /* what its keys are made from: a body's parent, else `canonical` */
    const char *variant; /* its KEY_VARIANT; made on first use */
    CodeKind kind;
    guint folds;
    guint scheme;  /* the way of naming bodies and lambdas, which shows the compiler */
    guint ordinal; /* of the lambda that it mentions, or 0 */
    guint line;    /* that its name gives, or 0 */
    bool is_inner; /* see Outlined */
} Symbol;

typedef struct {
    guint32 profile, function;
} Member;

/* A function item, as matching sees it. */
typedef struct {
    Member leader; /* gives the item its name and place */
    guint joined;
    bool is_unpaired;
    bool has_siblings;      /* other rows of its family */
    bool is_spelt_apart;    /* its members have different names */
    guint rank, rank_count; /* from 1, in source order among the siblings of any weight; else 0 */
    const char *rule_name;  /* of the <same> that made it, or nullptr */
} Row;

typedef struct {
    const Profile *profile;
    Profile *adjusted; /* with inlined code's cost moved, or nullptr */
    guint run;
    guint32 *module_items;   /* by module */
    guint32 *builds;         /* by module. Equal numbers are one binary, or one table */
    guint32 *symbols;        /* by function */
    GHashTable *file_labels; /* from each function's `file` pointer */
    GHashTable *label_set;
    float *shares; /* by function; made on first use */
} Column;

struct Matching {
    const Study *study;
    Column *columns; /* by profile */
    guint column_count;
    GArray *symbols, *rows;
    Grouping groupings[LEVEL_CATEGORY + 1];
    guint32 *region_rules, *category_rules; /* see rules_pick */
    GPtrArray *module_keys;                 /* by item; nullptr for the executable */
    TextPool texts;
    GPtrArray *notices;
};

#define matching_symbol(matching, at) (&g_array_index((matching)->symbols, Symbol, at))
#define matching_row(matching, at) (&g_array_index((matching)->rows, Row, at))
#define matching_item(matching, level, at) (&g_array_index((matching)->groupings[level].items, Item, at))
/* By function: the row that each belongs to. */
#define matching_rows_of(matching, profile) ((matching)->groupings[LEVEL_FUNCTION].item_of_function[profile])

/* For a loop over every function of every profile: moves on to the next profile at the end of one. */
static inline bool member_exists(const Matching *matching, Member *member)
{
    while (member->profile < matching->column_count &&
           member->function >= matching->columns[member->profile].profile->functions->len)
        *member = (Member){member->profile + 1, 0};
    return member->profile < matching->column_count;
}

static inline guint32 *member_row(const Matching *matching, Member member)
{
    return &matching_rows_of(matching, member.profile)[member.function];
}

static inline const Function *member_function(const Matching *matching, Member member)
{
    return profile_function(matching->columns[member.profile].profile, member.function);
}

static inline const Module *member_module(const Matching *matching, Member member)
{
    return profile_module(matching->columns[member.profile].profile,
                          member_function(matching, member)->module);
}

static inline const Symbol *member_symbol(const Matching *matching, Member member)
{
    return matching_symbol(matching, matching->columns[member.profile].symbols[member.function]);
}

/* The file's base name, with folders where two files clash; equal labels are equal pointers. nullptr for
 * none.
 */
static inline const char *member_file(const Matching *matching, Member member)
{
    const char *file = member_function(matching, member)->file;
    return file ? g_hash_table_lookup(matching->columns[member.profile].file_labels, file) : nullptr;
}

/* matching.c */
const char *matching_printf(Matching *matching, const char *format, ...) G_GNUC_PRINTF(2, 3);
void matching_add_notice(Matching *matching, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* A function item's short name, for a notice. */
const char *matching_quote(Matching *matching, guint32 row);
/* Adds an item that has no module or function, and gives its position. */
guint32 matching_add_item(Matching *matching, Level level, Item item);
/* The event that shows where a profile's cost lies, whichever is analysed. nullptr if none has data. */
const Event *matching_main_event(const Profile *profile);
/* The function's part of its profile's cost, from 0 to 1. */
double member_share(Matching *matching, Member member);

/* The steps, in order; each is a file of that name. */
void match_modules(Matching *matching);
void match_files(Matching *matching);
/* Returns the count of families. */
guint32 match_symbols(Matching *matching);
void match_families(Matching *matching, guint32 family_count);
void match_items(Matching *matching);
void match_inlining(Matching *matching);
void inlining_free_profile(Profile *adjusted);
/* groups.c. These give each row's item. */
guint32 *match_regions(Matching *matching);
guint32 *match_categories(Matching *matching);

/* items.c */
const char *row_name(Matching *matching, const Row *row);

/* rules.c: for each row, the position of the first rule that picks one of its members, or NONE. `element` is
 * the manifest's name for such rules. nullptr if there are none. */
guint32 *rules_pick(Matching *matching, const GArray *rules, const char *element);
