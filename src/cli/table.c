#include "cli/cli.h"

const Command table_command = {"table", "", "PLACEHOLDER", NULL};
