/*
 * CRC-32 of what HDF5 keeps under no checksum: labels, lone numbers and the job. It is an attribute
 * of their dataset, or of the file. Results of the first release lack it.
 */
#pragma once

#include <stdint.h>
#include <string.h>
#include <zlib.h>

#define PF_CHECKSUM_ATTRIBUTE "crc32"

/** Goes on from @checksum, which starts at 0, over @text and its NUL. */
static inline uint32_t pf_checksum_text(uint32_t checksum, const char *text)
{
    return (uint32_t)crc32_z(checksum, (const Bytef *)text, strlen(text) + 1);
}

static inline uint32_t pf_checksum_number(double number)
{
    return (uint32_t)crc32_z(0, (const Bytef *)&number, sizeof number);
}
