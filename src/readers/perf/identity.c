#include "readers/perf/identity.h"

#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

gint64 identity_time_of_writing(const char *path)
{
    struct stat status;
    if ((stat(path, &status) != 0 && fstat(STDIN_FILENO, &status) != 0) || !S_ISREG(status.st_mode))
        return g_get_real_time();
    return microseconds_of(status.st_mtim);
}

static bool is_from_this_system(const Header *header)
{
    struct utsname system;
    return uname(&system) == 0 && g_strcmp0(header->host, system.nodename) == 0 &&
           g_strcmp0(header->release, system.release) == 0;
}

/* A recording that was copied or piped no longer shows when it was made, but its records count from the boot,
 * which was no later than this system's last. The slack is for the drift between the two clocks. */
static gint64 latest_time_by_boot(const Header *header, guint64 time)
{
    if (!time || !is_from_this_system(header) || header_attribute(header, 0)->has_own_clock)
        return G_MAXINT64;
    gint64 since_boot = (gint64)(time / 1000), slack = G_USEC_PER_SEC / 2 + since_boot / 5000;
    return g_get_real_time() - g_get_monotonic_time() + since_boot + slack;
}

/* perf reads build ids from the files as it ends, so one that was rebuilt meanwhile gets the new build's.
 * Ending takes perf a moment, for which only another inode shows the change. */
static bool was_rebuilt_while_recorded(const BinaryIdentity *identity, gint64 written)
{
    const gint64 longest_ending = 10 * G_USEC_PER_SEC;
    struct stat status;
    if (!identity->is_from_this_system || stat(identity->path, &status) != 0)
        return false;
    bool is_another = identity->inode && identity->inode != status.st_ino;
    gint64 changed = microseconds_of(status.st_mtim);
    return changed > identity->mapped_before - (is_another ? longest_ending : 0) && changed <= written;
}

BinaryIdentity identity_of_file(const Header *header, gint64 written, const MappingRecord *mapping)
{
    guint64 last = header->last_sample_time, time = mapping->time;
    BinaryIdentity identity = {
        .path = mapping->path,
        .build_id = mapping->build_id,
        .inode = mapping->inode,
        .generation = mapping->generation,
        .is_from_this_system = is_from_this_system(header),
        /* The recording was written after its last sample. */
        .mapped_before = written - (gint64)(time && time < last ? (last - time) / 1000 : 0),
        .mapped_offset = mapping->offset,
        .mapped_size = mapping->size,
    };
    if (!identity.build_id && !was_rebuilt_while_recorded(&identity, written))
        identity.build_id = g_hash_table_lookup(header->build_ids, mapping->path);
    identity.mapped_before = MIN(identity.mapped_before, latest_time_by_boot(header, time));
    return identity;
}

/* The mapping's name ends with a symbol, and its offset is that symbol's address. */
KernelIdentity identity_of_kernel(const Header *header, const MappingRecord *mapping)
{
    KernelIdentity identity = {.is_from_this_system = is_from_this_system(header)};
    const char *bracket = mapping ? strchr(mapping->path, ']') : nullptr;
    if (bracket) {
        identity.build_id =
            mapping->build_id ? mapping->build_id : g_hash_table_lookup(header->build_ids, KERNEL_NAME);
        identity.anchor = bracket + 1;
        identity.anchor_address = mapping->offset;
    }
    return identity;
}
