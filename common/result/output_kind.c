#include "common/result/output_kind.h"

#include "common/result/reader.h"

static bool is_result(const char *path)
{
    g_autoptr(PfResult) result = pf_result_open(path, NULL);
    return result != NULL;
}

const PfOutputKind pf_result_kind = {"a result", .recognises = is_result};
