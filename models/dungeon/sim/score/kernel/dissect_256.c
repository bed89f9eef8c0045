#define PF_BITS 256
#include "models/dungeon/sim/score/kernel/dissect.h"

void pf_dissect_256(const PfDungeonFrame *frame, const uint8_t *tiles, unsigned wanted,
                    PfDungeonStructure *structure)
{
    dissect(frame, tiles, wanted, structure);
}
