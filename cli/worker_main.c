/* playfarm-worker: the worker command alone, with few libraries, for copying to cluster nodes. */
#include "cli/commands.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    if (argc == 2 && g_str_equal(argv[1], "--version")) {
        puts("playfarm-worker " PF_VERSION);
        return 0;
    }
    PfCommand command = pf_worker_command;
    command.name = NULL;
    command.example = "playfarm-worker --connect tcp://127.0.0.1:7700 -j 8";
    return pf_command_main(&command, "playfarm-worker", argv);
}
