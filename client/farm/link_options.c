#include "client/farm/link_options.h"

static PfLinkOptions options;

const GOptionEntry pf_link_options[] = {
    {"connect", 0, 0, G_OPTION_ARG_FILENAME, &options.address,
     "The coordinator, or @FILE that holds it ($PLAYFARM_CONNECT)", "ADDRESS"},
    {"key", 0, 0, G_OPTION_ARG_FILENAME, &options.key, "Your secret key ($PLAYFARM_KEY)", "FILE"},
    {"coordinator-key", 0, 0, G_OPTION_ARG_FILENAME, &options.coordinator_key,
     "Its public key ($PLAYFARM_COORDINATOR_KEY)", "FILE"},
    {"insecure", 0, 0, G_OPTION_ARG_NONE, &options.insecure,
     "Connect to another machine or user without keys", NULL},
    {0},
};

static void default_to(const char **option, const char *variable)
{
    const char *value = g_getenv(variable);
    if (*option == NULL && value != NULL && value[0] != '\0')
        *option = value;
}

const PfLinkOptions *pf_chosen_link(void)
{
    default_to(&options.address, "PLAYFARM_CONNECT");
    default_to(&options.key, "PLAYFARM_KEY");
    default_to(&options.coordinator_key, "PLAYFARM_COORDINATOR_KEY");
    return &options;
}
