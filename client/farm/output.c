#include "client/farm/output.h"

#include "common/base/size.h"
#include "common/result/output_kind.h"
#include "common/result/write/plan.h"

#include <sys/statvfs.h>

char *pf_output_default(const char *job_path)
{
    g_autofree char *name = g_path_get_basename(job_path);
    char *extension = strrchr(name, '.');
    if (extension != NULL && extension != name)
        *extension = '\0';
    return g_strconcat(name, ".h5", NULL);
}

PfAtomicFile *pf_output_open(const char *path, const PfLayout *layout, GError **error)
{
    g_autoptr(PfAtomicFile) file = pf_atomic_file_new(path, &pf_result_kind, error);
    struct statvfs disk;
    if (file == NULL || layout == NULL || statvfs(file->temporary, &disk) != 0)
        return g_steal_pointer(&file);

    /* The journal takes about as much again, but the estimate may be that much too high. */
    const double needed = pf_plan_bytes(layout, layout->runs.min);
    const double available = (double)disk.f_bavail * (double)disk.f_frsize;
    if (needed <= available)
        return g_steal_pointer(&file);
    pf_refuse(error, pf_place(path, 0),
              "the result would take about %s, and the disk has %s free; shorten an axis, "
              "list fewer measures or write elsewhere",
              pf_size_text(needed).text, pf_size_text(available).text);
    return NULL;
}

bool pf_output_check(const char *path, const PfLayout *layout, GError **error)
{
    g_autoptr(PfAtomicFile) trial = pf_output_open(path, layout, error);
    return trial != NULL;
}
