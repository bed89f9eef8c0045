#include "models/combat/tools/encounter/fit/train.h"

#include "common/base/digest.h"
#include "common/base/process.h"

/** Changes whenever the same matrix would give another fit. */
enum { FIT_VERSION = 3 };

static bool digest_source(const PfEncounterMatrixSource *source, uint64_t seed, PfDigest *digest,
                          GError **error)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(source->path, FALSE, error);
    if (file == NULL)
        return false;
    g_autofree char *contents =
        g_compute_checksum_for_data(G_CHECKSUM_SHA256, (guchar *)g_mapped_file_get_contents(file),
                                    g_mapped_file_get_length(file));
    g_autofree char *key =
        g_strdup_printf("%d %s %" G_GUINT64_FORMAT " %s", FIT_VERSION, contents, seed,
                        source->selection != NULL ? pf_selection_text(source->selection) : "");
    *digest = pf_digest(key, strlen(key));
    return true;
}

PfEncounterModel *pf_model_fit(PfEncounterMatrixSource *source, uint64_t seed, GError **error)
{
    PfDigest digest;
    if (!digest_source(source, seed, &digest, error))
        return NULL;
    g_autofree char *path = g_strconcat(source->path, ".fit", NULL);
    PfEncounterModel *model;
    if (pf_encounter_load_file(path, &model) == PF_ENCOUNTER_OK &&
        memcmp(model->header->source, digest.bytes, sizeof digest.bytes) == 0)
        return model;
    pf_encounter_free(model);

    g_autoptr(PfEncounterFights) matrix = pf_fights_to_fit(source, error);
    model = matrix != NULL ? pf_model_outline(source, matrix, error) : NULL;
    if (model == NULL)
        return NULL;
    pf_model_train(model, matrix, seed);
    memcpy(model->header->source, digest.bytes, sizeof digest.bytes);
    pf_model_seal(model);
    g_autoptr(GError) trouble = NULL;
    if (!pf_file_write(path, &pf_saved_file, model->header, model->size, &trouble))
        pf_caution("the fit is not kept for next time: %s", trouble->message);
    return model;
}
