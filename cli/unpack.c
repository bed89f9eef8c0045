#include "cli/commands.h"

#include "client/unpack.h"

static bool run(char **operands, GError **error)
{
    g_autoptr(PfResult) result = pf_result_open(operands[0], error);
    g_autofree char *job = result == NULL ? NULL : pf_unpack(result, operands[1], error);
    if (job != NULL)
        puts(job);
    return job != NULL;
}

const PfCommand pf_unpack_command = {
    .name = "unpack",
    .operands = "RESULT DIR",
    .summary = "Write a result's job and files into a new folder.\n"
               "It prints the job's path. Running that makes the same result.",
    .example = "playfarm unpack result.h5 last-week",
    .min_operands = 2,
    .max_operands = 2,
    .run = run,
};
