#define PF_BITS 128
#include "models/dungeon/sim/score/kernel/dissect.h"

void pf_dissect_128(const PfDungeonFrame *frame, const uint8_t *tiles, unsigned wanted,
                    PfDungeonStructure *structure)
{
    dissect(frame, tiles, wanted, structure);
}
