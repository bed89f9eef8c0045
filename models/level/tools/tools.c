/* What the level folder adds to the program. */
#include "models/tools.h"

#include "models/level/tools/mesh/bake.h"

#ifdef PF_MESHES
/** Any program that links the tools can bake meshes, and a worker links none of that. */
__attribute__((constructor)) static void offer_baker(void)
{
    pf_set_mesh_baker(pf_bake_mesh);
}
#endif

extern const PfCommand pf_level_command;

const PfModelTools pf_level_tools = {.commands =
                                         (const PfCommand *const[]){&pf_level_command, NULL}};
