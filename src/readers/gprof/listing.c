#include "readers/gprof/listing.h"

#include "base/number.h"

#include <string.h>

#define BLANKS " \t"
#define DIGITS "0123456789"
#define SAMPLE_SENTENCE "Each sample counts as "

constexpr double LARGEST_OWN_LOSS = 2; /* percent */

typedef enum { IN_PROSE, IN_FLAT, IN_GRAPH } Section;

typedef struct {
    GprofListing *listing;
    Section section;
    bool is_bsd; /* or AIX, whose layout is the same */

    double percent, cumulative; /* of the flat profile so far */
    double percent_slack;

    bool is_in_entry; /* past a primary line, and before the dashes that end its entry */
    guint32 caller;   /* that entry's index; 0 for a whole cycle */
    guint32 highest_index, highest_callee;
} Parser;

/* Whether the line's words begin with these, however they are spaced. */
static bool begins_with_words(const char *line, const char *words)
{
    for (; *words; words++, line++) {
        line += strspn(line, BLANKS);
        if (*line != *words)
            return false;
    }
    return true;
}

static Section section_begun_by(const char *line)
{
    return begins_with_words(line, "timesecondsseconds") ? IN_FLAT
           : begins_with_words(line, "index%timeself")   ? IN_GRAPH
                                                         : IN_PROSE;
}

bool gprof_listing_probe(const char *head, size_t size)
{
    for (const char *line = head; line; line = memchr(line, '\n', size - (size_t)(line - head))) {
        line += *line == '\n';
        if (section_begun_by(line) != IN_PROSE)
            return true;
    }
    return g_str_has_prefix(head, "Flat profile:");
}

/* Reads up to `most` numbers that blanks follow. Of "3/4" or "3+4", the first counts. */
static guint scan_numbers(char **text, double *numbers, guint most)
{
    guint count = 0;
    for (; count < most; count++) {
        const char *at = *text += strspn(*text, BLANKS);
        if (!g_ascii_isdigit(*at) || !number_scan(&at, &numbers[count]) || numbers[count] > 1e100)
            break;
        at += strspn(at, "/+" DIGITS);
        if (*at != ' ' && *at != '\t')
            break;
        *text += at - *text;
    }
    *text += strspn(*text, BLANKS);
    return count;
}

/* Cuts " [12]" or " (12)" off the end. Returns 0 if there is neither. */
static guint32 cut_index(char *name, const char *brackets)
{
    char *open = strrchr(name, ' ');
    size_t digits = open && open[1] == brackets[0] ? strspn(open + 2, DIGITS) : 0;
    if (!digits || open[digits + 2] != brackets[1] || open[digits + 3])
        return 0;
    *open = '\0';
    g_strchomp(name);
    return (guint32)g_ascii_strtoull(open + 2, nullptr, 10);
}

static bool cut_cycle(char *name)
{
    char *mark = g_str_has_suffix(name, ">") ? g_strrstr(name, "<cycle ") : nullptr;
    if (mark)
        *mark = '\0';
    g_strchomp(name);
    return mark != nullptr;
}

/* "name (file:12)", or for one line "name (file:12 @ 401136)". */
static void cut_location(GprofListing *listing, char *name, GprofEntry *entry)
{
    char *open = g_str_has_suffix(name, ")") ? g_strrstr(name, " (") : nullptr;
    char *colon = open ? strrchr(open, ':') : nullptr;
    const char *end = colon ? colon + 1 + strspn(colon + 1, DIGITS) : nullptr;
    if (!end || end == colon + 1 || (!g_str_equal(end, ")") && !g_str_has_prefix(end, " @ ")))
        return;
    listing->is_by_line |= *end == ' ';
    entry->line = (guint32)g_ascii_strtoull(colon + 1, nullptr, 10);
    *open = *colon = '\0';
    entry->file = g_string_chunk_insert_const(listing->strings, open + 2);
}

static void add_entry(Parser *parser, GArray *entries, char *name, GprofEntry entry)
{
    cut_location(parser->listing, name, &entry);
    /* AIX puts a dot before the name of a function's code. */
    name += parser->is_bsd && name[0] == '.' && name[1];
    entry.name = g_string_chunk_insert_const(parser->listing->strings, name);
    g_array_append_val(entries, entry);
}

/* percent cumulative self [calls self/call total/call] name */
static bool read_flat_row(Parser *parser, char *line)
{
    double numbers[6];
    guint count = scan_numbers(&line, numbers, G_N_ELEMENTS(numbers));
    /* Three figures are rounded to hundredths. */
    if (count < 3 || !*line || fabs(numbers[1] - parser->cumulative - numbers[2]) > 0.016)
        return false;
    parser->percent += numbers[0];
    parser->cumulative = numbers[1];
    bool has_index = cut_index(line, "[]") || cut_index(line, "()");
    parser->is_bsd |= has_index;
    parser->percent_slack += numbers[2] > 0 ? (has_index ? 0.05 : 0.005) : 0;
    cut_cycle(line);
    add_entry(parser, parser->listing->flat, line, (GprofEntry){.own = numbers[2], .inclusive = ABSENT});
    return true;
}

/* [index] percent self children [calls] name [index] */
static bool read_primary_line(Parser *parser, char *line)
{
    double numbers[4];
    line += strcspn(line, "]");
    line += *line == ']';
    guint32 index = scan_numbers(&line, numbers, G_N_ELEMENTS(numbers)) >= 3 ? cut_index(line, "[]") : 0;
    bool is_whole_cycle = g_str_has_prefix(line, "<cycle ");
    bool is_in_cycle = cut_cycle(line);
    parser->is_in_entry = true;
    parser->caller = is_whole_cycle ? 0 : index;
    parser->highest_index = MAX(parser->highest_index, index);
    if (index && !is_whole_cycle)
        add_entry(parser, parser->listing->graph, line,
                  (GprofEntry){.index = index,
                               .own = numbers[1],
                               .inclusive = is_in_cycle ? ABSENT : numbers[1] + numbers[2]});
    return index > 0;
}

/* [self children] calls name [index]. Callers are skipped, since their own entries list the same calls. */
static void read_call(Parser *parser, char *line)
{
    double numbers[3];
    guint count = scan_numbers(&line, numbers, G_N_ELEMENTS(numbers));
    GprofCall call = {parser->caller, cut_index(line, "[]"), 0, 0};

    if (!count || !parser->is_in_entry || !call.caller || !call.callee)
        return;
    call.cost = count == 3 ? numbers[0] + numbers[1] : 0;
    call.count = numbers[count - 1];
    g_array_append_val(parser->listing->calls, call);
    /* Every function that was called has an entry. */
    if (call.count > 0)
        parser->highest_callee = MAX(parser->highest_callee, call.callee);
}

static bool read_graph_line(Parser *parser, char *line)
{
    if (*line == '[')
        return read_primary_line(parser, line);
    if (g_str_has_prefix(line, "-----"))
        parser->is_in_entry = false;
    else if (g_ascii_isdigit(*line))
        read_call(parser, line);
    else if (*line && *line != '<' && !g_str_has_prefix(line, "called/total") && !parser->is_in_entry)
        parser->section = IN_PROSE;
    return true;
}

static bool read_line(Parser *parser, char *line)
{
    Section begun = section_begun_by(g_strstrip(line));
    if (begun != IN_PROSE) {
        parser->section = begun;
        parser->is_bsd |= strstr(line, "descend") != nullptr;
        /* A second listing would count the same functions again. */
        return !(begun == IN_FLAT ? parser->listing->flat : parser->listing->graph)->len;
    }
    if (parser->section == IN_GRAPH)
        return read_graph_line(parser, line);
    if (parser->section == IN_FLAT && g_ascii_isdigit(*line))
        return read_flat_row(parser, line);
    if (*line)
        parser->section = IN_PROSE;
    if (g_str_has_prefix(line, SAMPLE_SENTENCE))
        parser->listing->seconds_per_sample = g_ascii_strtod(line + strlen(SAMPLE_SENTENCE), nullptr);
    return true;
}

GprofListing *gprof_listing_read(Input *input, GError **error)
{
    g_autoptr(GprofListing) listing = g_new(GprofListing, 1);
    *listing = (GprofListing){.flat = g_array_new(false, false, sizeof(GprofEntry)),
                              .graph = g_array_new(false, false, sizeof(GprofEntry)),
                              .calls = g_array_new(false, false, sizeof(GprofCall)),
                              .strings = g_string_chunk_new(16 << 10)};
    Parser parser = {.listing = listing, .percent_slack = 0.1};
    for (char *line; (line = input_line(input, nullptr));) {
        if (!read_line(&parser, line)) {
            input_fail(input, error,
                       "this row does not follow from those above it; save one whole output of gprof");
            return nullptr;
        }
    }
    if (parser.cumulative > 0 && parser.percent < 100 - parser.percent_slack)
        listing->missing_percent = 100 - parser.percent;
    /* gprof itself leaves a little out: samples outside any symbol, and rounding between its bins. */
    bool lacks_rows = listing->missing_percent > LARGEST_OWN_LOSS && parser.section == IN_FLAT &&
                      g_array_index(listing->flat, GprofEntry, listing->flat->len - 1).own > 0;
    bool lacks_entries = parser.is_in_entry || parser.highest_callee > parser.highest_index;
    if (!lacks_rows && !lacks_entries)
        return g_steal_pointer(&listing);
    input_fail(input, error, "the %s is cut short; save the whole output of gprof",
               lacks_rows ? "flat profile" : "call graph");
    return nullptr;
}

void gprof_listing_free(GprofListing *listing)
{
    g_array_unref(listing->flat);
    g_array_unref(listing->graph);
    g_array_unref(listing->calls);
    g_string_chunk_free(listing->strings);
    g_free(listing);
}
