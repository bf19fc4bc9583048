#include "snapshot/snapshot.h"

#include "base/error.h"
#include "cli/cli.h"

static bool write_snapshot(Invocation *invocation, GError **error)
{
    g_autofree char *output = nullptr;
    const GOptionEntry options[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "The snapshot to write", "FILE.psheet"}, {}};
    if (!cli_parse(invocation, OPTIONS_LOADING | OPTIONS_COMPARING, options, nullptr, error))
        return false;
    if (!output)
        return fail(error, "no output; give -o FILE.psheet");
    if (!cli_analyse(invocation, NEED_EVERYTHING, error))
        return false;
    g_autoptr(GBytes) snapshot = snapshot_of_study(invocation->study, nullptr);
    return cli_write(invocation, output, snapshot, error);
}

static Status run_snapshot(Invocation *invocation, GError **error)
{
    return write_snapshot(invocation, error) ? STATUS_DONE : STATUS_BAD_INPUT;
}

const Command snapshot_command = {"snapshot", "INPUT... -o FILE.psheet",
                                  "Keep profiles as one small, symbolised, portable file", run_snapshot};
