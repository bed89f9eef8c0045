#include "web/server/address.h"

#include <errno.h>
#include <string.h>
#include <sys/random.h>

static char *path_of(const char *purpose, int rank)
{
    g_autofree char *folder = g_get_current_dir();
    g_autofree char *whole = g_strdup_printf("%s\n%s\n%d", folder, purpose, rank);
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA256, whole, -1);
    return g_build_filename(g_get_user_runtime_dir(), "playfarm", "addresses", name, NULL);
}

bool pf_web_address_recall(const char *purpose, int rank, PfWebAddress *address, GError **error)
{
    g_autofree char *path = path_of(purpose, rank);
    g_autofree char *kept = NULL;
    gsize size = 0;
    if (g_file_get_contents(path, &kept, &size, NULL) && size == sizeof *address) {
        memcpy(address, kept, size);
        address->token[PF_WEB_TOKEN_LETTERS] = '\0';
        if (strspn(address->token, "0123456789abcdef") == PF_WEB_TOKEN_LETTERS)
            return true;
    }
    uint64_t halves[2];
    if (getentropy(halves, sizeof halves) != 0)
        return pf_fail(error, "cannot draw a random token: %s", g_strerror(errno));
    memset(address, 0, sizeof *address);
    g_snprintf(address->token, sizeof address->token,
               "%016" G_GINT64_MODIFIER "x%016" G_GINT64_MODIFIER "x", halves[0], halves[1]);
    return true;
}

void pf_web_address_keep(const char *purpose, int rank, const PfWebAddress *address)
{
    g_autofree char *path = path_of(purpose, rank);
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    g_file_set_contents_full(path, (const char *)address, sizeof *address,
                             G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL);
}
