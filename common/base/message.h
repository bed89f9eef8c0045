/* Building protobuf messages on the heap, so that one call frees a built or an unpacked one. */
#pragma once

#include <glib.h>
#include <protobuf-c/protobuf-c.h>

void *pf_message_new(const ProtobufCMessageDescriptor *descriptor);

/** Frees the message and all that it points to. Accepts NULL. */
void pf_message_free(void *message);

/** Marks a pointer to a message that is freed at the end of its scope. */
#define pf_automessage __attribute__((cleanup(pf_message_clear)))

static inline void pf_message_clear(void *pointer)
{
    pf_message_free(*(void **)pointer);
}

GBytes *pf_message_pack(const void *message);
void *pf_message_copy(const void *message);

/** Returns NULL for bytes that are malformed, or that would unpack to many times their size. */
void *pf_message_unpack(const ProtobufCMessageDescriptor *descriptor, const void *data,
                        size_t size);

/** Makes room for one more item in an array that only PF_APPEND has grown. */
void *pf_repeated_grow(void *items, size_t count, size_t item_size);

/** Appends to the repeated @field of @message, which then owns @item. */
#define PF_APPEND(message, field, item)                                                      \
    ((message)->field =                                                                      \
         pf_repeated_grow((message)->field, (message)->n_##field, sizeof *(message)->field), \
     (message)->field[(message)->n_##field++] = (item))

/** Returns a copy of @text for a string field; NULL stands for "". */
char *pf_message_text(const char *text);

/** Replaces a string field with a copy of @text. */
void pf_message_set_text(char **field, const char *text);

/** Returns a copy of @size bytes for a bytes field. */
ProtobufCBinaryData pf_message_bytes(const void *data, size_t size);
