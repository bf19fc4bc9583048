#include "cli/cli.h"

const Command record_command = {"record", "", "PLACEHOLDER", NULL};
