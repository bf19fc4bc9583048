#include "cli/cli.h"

const Command gate_command = {"gate", "", "PLACEHOLDER", NULL};
