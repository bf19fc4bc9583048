/* MAQAO lists the lines that a function's code comes from, inlined files included, and does not say which
 * file is its own. That is taken to be the file that covers most lines, a header only if there is nothing
 * else. */
#include "readers/maqao/experiment.h"

#include <stdlib.h>

typedef struct {
    const char *file;
    guint64 lines;
    guint32 lowest;
    bool is_header;
} FileShare;

static bool is_header(const char *file)
{
    static const char *const extensions[] = {".h",   ".hh",  ".hpp", ".hxx", ".h++", ".H",   ".tcc",
                                             ".tpp", ".ipp", ".inl", ".inc", ".cuh", ".def", nullptr};
    const char *extension = strrchr(file, '.');
    return !extension || g_strv_contains(extensions, extension);
}

static bool is_likelier(const FileShare *share, const FileShare *other)
{
    return share->is_header != other->is_header ? other->is_header : share->lines > other->lines;
}

static guint32 scan_line(char *text, char **end)
{
    guint64 line = g_ascii_strtoull(text, end, 10);
    return line <= G_MAXINT32 ? (guint32)line : 0;
}

void maqao_read_source_info(Builder *builder, guint32 function, const char *info)
{
    if (!*info)
        return;
    g_auto(GStrv) ranges = g_strsplit(info, ",", -1);
    g_autoptr(GHashTable) shares = g_hash_table_new_full(g_str_hash, g_str_equal, nullptr, g_free);
    const FileShare *own = nullptr;
    for (char **file = ranges; *file; file++) {
        char *end = strrchr(*file, ':');
        if (!end || end == *file)
            continue;
        *end = '\0';
        guint32 first = scan_line(end + 1, &end), last = *end == '-' ? scan_line(end + 1, nullptr) : first;
        if (!first)
            continue;
        builder_add_range(builder, function, *file, first, last);
        FileShare *share = g_hash_table_lookup(shares, *file);
        if (!share) {
            share = g_new(FileShare, 1);
            *share = (FileShare){*file, 0, first, is_header(*file)};
            g_hash_table_insert(shares, *file, share);
        }
        share->lines += MAX(first, last) - first + 1;
        share->lowest = MIN(share->lowest, first);
        own = !own || is_likelier(share, own) ? share : own;
    }
    if (own)
        builder_locate(builder, function, own->file, own->lowest);
}
