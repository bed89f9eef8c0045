#include "client/compile/remote_model.h"

#include "client/compile/compile.h"
#include "common/base/message.h"
#include "common/base/process.h"

enum { POLL_MICROSECONDS = 100000 };

/* Returns NULL, without an error, while there is none. */
static PfOffer *ask(PfRemote *remote, PfWantOffer *wanted, GError **error)
{
    pf_automessage PfEnvelope *reply = pf_remote_ask(
        remote, &PF_ENVELOPE(WANT_OFFER, want_offer, wanted), PF_ENVELOPE__BODY_OFFER, error);
    return reply == NULL || reply->offer->hello[0] == '\0' ? NULL : g_steal_pointer(&reply->offer);
}

/* A name that no worker knows, and that is close to a known one, is not worth waiting for. */
static PfOffer *await_offer(PfRemote *remote, PfWantOffer *wanted, const GError *unknown,
                            GError **error)
{
    GError *trouble = NULL;
    PfOffer *offer = ask(remote, wanted, &trouble);
    if (offer == NULL && trouble == NULL) {
        if (g_str_has_suffix(unknown->message, "?"))
            trouble = g_error_copy(unknown);
        else
            pf_remark("Job %s is waiting for a worker with the simulator '%s', which will describe "
                      "it.\nLeave this running, and start one with: playfarm worker --simulator "
                      "%s=COMMAND",
                      pf_job_id_text(wanted->job).text, wanted->model, wanted->model);
    }
    while (offer == NULL && trouble == NULL) {
        g_usleep(POLL_MICROSECONDS);
        offer = ask(remote, wanted, &trouble);
    }
    if (trouble != NULL)
        g_propagate_error(error, trouble);
    return offer;
}

bool pf_borrow_simulator(PfRemote *remote, const PfNode *document, const PfModel *const *models,
                         const char *name, uint64_t id, PfSimulator **stand_in, GError **error)
{
    const PfNode *model = pf_node_get(document, "model");
    g_autoptr(GError) unknown = NULL;
    if (model == NULL || model->text == NULL || model->text[0] == '\0' ||
        pf_model_find(models, model->text, model->place, &unknown) != NULL)
        return true;
    const PfNode *version = pf_node_get(document, "version");
    PfWantOffer wanted = {PROTOBUF_C_MESSAGE_INIT(&pf_want_offer__descriptor), id, (char *)name,
                          model->text,
                          version != NULL && version->text != NULL ? version->text : ""};
    pf_automessage PfOffer *offer = await_offer(remote, &wanted, unknown, error);
    if (offer != NULL)
        *stand_in = pf_stand_in_new(offer, error);
    return *stand_in != NULL;
}
