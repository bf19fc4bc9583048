#include "cli/cli.h"

const Command snapshot_command = {"snapshot", "", "PLACEHOLDER", NULL};
