#include "cli/cli.h"

const Command init_command = {"init", "", "PLACEHOLDER", NULL};
