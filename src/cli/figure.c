#include "cli/cli.h"

const Command figure_command = {"figure", "", "PLACEHOLDER", NULL};
