#include "cli/commands.h"

#include "common/net/keys.h"

#include <stdio.h>

static bool run(char **operands, GError **error)
{
    char *usual[] = {"coordinator", "worker", "client", NULL};
    for (char **name = operands[0] != NULL ? operands : usual; *name != NULL; name++) {
        if (!pf_keys_generate(*name, error))
            return false;
        printf("%s.key\n%s.pub\n", *name, *name);
    }
    return true;
}

const PfCommand pf_keygen_command = {
    .name = "keygen",
    .operands = "[NAME...]",
    .summary = "Make keys for a farm that spans machines.\n"
               "Each NAME gets a secret NAME.key and a public NAME.pub; the default names are\n"
               "coordinator, worker and client. The coordinator takes its own --key, and files of\n"
               "public keys as --allow-workers and --allow-clients. Everyone else takes their own\n"
               "--key and --coordinator-key coordinator.pub.",
    .example = "playfarm keygen coordinator worker client",
    .max_operands = G_MAXUINT,
    .run = run,
};
