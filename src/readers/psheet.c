/* profsheet's own snapshots. */
#include "readers/reader.h"
#include "snapshot/snapshot.h"

static bool load_snapshot(Load *load, Input *input, GError **error)
{
    return snapshot_read_profiles(input, load->builders, error);
}

const Reader psheet_reader = {.name = "snapshot", .probe_file = snapshot_probe, .load_file = load_snapshot};
