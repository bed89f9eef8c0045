#include "common/base/message.h"

#include <stdbool.h>
#include <stdlib.h>

enum { UNPACK_BASE_BYTES = 1 << 20, UNPACK_GROWTH = 32 };

void *pf_message_new(const ProtobufCMessageDescriptor *descriptor)
{
    void *message = g_malloc(descriptor->sizeof_message);
    protobuf_c_message_init(descriptor, message);
    return message;
}

void pf_message_free(void *message)
{
    protobuf_c_message_free_unpacked(message, NULL);
}

GBytes *pf_message_pack(const void *message)
{
    uint8_t *data = g_malloc(protobuf_c_message_get_packed_size(message) + 1);
    return g_bytes_new_take(data, protobuf_c_message_pack(message, data));
}

void *pf_message_copy(const void *message)
{
    g_autoptr(GBytes) packed = pf_message_pack(message);
    return protobuf_c_message_unpack(((const ProtobufCMessage *)message)->descriptor, NULL,
                                     g_bytes_get_size(packed), g_bytes_get_data(packed, NULL));
}

static void *allocate_within(void *budget, size_t size)
{
    size_t *left = budget;
    if (size > *left)
        return NULL;
    *left -= size;
    return malloc(size);
}

static void release(void *budget, void *memory)
{
    (void)budget;
    free(memory);
}

void *pf_message_unpack(const ProtobufCMessageDescriptor *descriptor, const void *data, size_t size)
{
    size_t budget = UNPACK_BASE_BYTES + UNPACK_GROWTH * size;
    ProtobufCAllocator allocator = {allocate_within, release, &budget};
    return protobuf_c_message_unpack(descriptor, &allocator, size, data);
}

void *pf_repeated_grow(void *items, size_t count, size_t item_size)
{
    const bool full = (count & (count - 1)) == 0;
    return full ? g_realloc_n(items, MAX(2 * count, 1), item_size) : items;
}

char *pf_message_text(const char *text)
{
    return g_strdup(text == NULL ? "" : text);
}

ProtobufCBinaryData pf_message_bytes(const void *data, size_t size)
{
    return (ProtobufCBinaryData){size, g_memdup2(data, size)};
}

void pf_message_set_text(char **field, const char *text)
{
    char *before = *field;
    *field = pf_message_text(text);
    if (before != protobuf_c_empty_string)
        g_free(before);
}
