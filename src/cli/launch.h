/* Starting a program on the drop-in. */
#ifndef WEFT_CLI_LAUNCH_H
#define WEFT_CLI_LAUNCH_H

#include "src/cli/command.h"

/* Becomes the program that `argv` names, with the drop-in preloaded, so its exit status and its
 * signals are this process's. Warns if the drop-in cannot take hold. Returns only on a failure,
 * which it has reported. */
ExitCode launch_on_dropin(char **argv);

#endif
