#include "cli/cli.h"

const Command publish_command = {"publish", "", "PLACEHOLDER", NULL};
