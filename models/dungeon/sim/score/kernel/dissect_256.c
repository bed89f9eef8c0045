#define PF_BITS 256
#include "models/dungeon/sim/score/kernel/dissect.h"

void pf_dissect_256(const PfFrame *frame, const uint8_t *tiles, unsigned wanted, PfAnatomy *anatomy)
{
    dissect(frame, tiles, wanted, anatomy);
}
