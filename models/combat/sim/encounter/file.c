/* Models and players, to and from their files. */
#include "models/combat/sim/encounter/model.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the files are little-endian");

enum { FORMAT = 1, MAX_FILE_BYTES = 16 << 20 };

static const char MODEL_MAGIC[] = "PFENCMOD", PLAYER_MAGIC[] = "PFENCPLR";

typedef struct {
    PfEncounterSeal seal;
    uint32_t game; /* A checksum of the model's names. */
    uint32_t reserved;
    PfEncounterPlayer player;
} PlayerFile;

_Static_assert(sizeof(PlayerFile) == PF_ENCOUNTER_PLAYER_BYTES, "the header states this size");

const char *pf_encounter_status_text(PfEncounterStatus status)
{
    static const char *const texts[] = {
        [PF_ENCOUNTER_OK] = "no error",
        [PF_ENCOUNTER_UNREADABLE] = "the file cannot be read",
        [PF_ENCOUNTER_FOREIGN] = "this is another kind of file",
        [PF_ENCOUNTER_NEWER] = "the file is of a newer format",
        [PF_ENCOUNTER_DAMAGED] = "the file is cut short or damaged",
        [PF_ENCOUNTER_OTHER_GAME] = "the player was learnt with other heroes, monsters or axes",
        [PF_ENCOUNTER_NO_MEMORY] = "out of memory",
        [PF_ENCOUNTER_OUT_OF_REACH] = "the target is out of reach",
        [PF_ENCOUNTER_IMPOSSIBLE] = "no group meets the wishes",
    };
    return (size_t)status < sizeof texts / sizeof *texts ? texts[status] : "unknown status";
}

uint32_t pf_checksum(const void *bytes, size_t size)
{
    uint32_t sum = 2166136261U;
    for (const uint8_t *byte = bytes; size-- > 0; byte++)
        sum = (sum ^ *byte) * 16777619U;
    return sum;
}

static void put_seal(void *file, size_t size, const char *magic)
{
    PfEncounterSeal seal = {
        .format = FORMAT, .checksum = pf_checksum((char *)file + sizeof seal, size - sizeof seal)};
    memcpy(seal.magic, magic, sizeof seal.magic);
    memcpy(file, &seal, sizeof seal);
}

static PfEncounterStatus check_seal(const void *file, size_t size, const char *magic)
{
    PfEncounterSeal seal;
    if (size < sizeof seal.magic || memcmp(file, magic, sizeof seal.magic) != 0)
        return PF_ENCOUNTER_FOREIGN;
    if (size < sizeof seal)
        return PF_ENCOUNTER_DAMAGED;
    memcpy(&seal, file, sizeof seal);
    if (seal.format > FORMAT)
        return PF_ENCOUNTER_NEWER;
    const uint32_t checksum = pf_checksum((const char *)file + sizeof seal, size - sizeof seal);
    return seal.format == FORMAT && seal.checksum == checksum ? PF_ENCOUNTER_OK
                                                              : PF_ENCOUNTER_DAMAGED;
}

static PfEncounterInputPlaces place_inputs(PfEncounterModelShape shape)
{
    PfEncounterInputPlaces at = {.settings = PF_PARTY_TOTALS + PF_HERO_INPUTS * shape.n_heroes};
    at.styles = at.settings + shape.n_settings;
    at.group = at.styles + shape.n_styles;
    at.counts = at.group + PF_GROUP_TOTALS;
    at.end = at.counts + shape.n_types;
    return at;
}

PfEncounterModel *pf_model_new(PfEncounterModelShape shape)
{
    const PfEncounterInputPlaces at = place_inputs(shape);
    const size_t monsters = sizeof(PfEncounterModelHeader);
    const size_t settings = monsters + shape.n_types * sizeof(PfEncounterMonster);
    const size_t covers = settings + shape.n_settings * sizeof(float);
    const size_t first = covers + at.end * sizeof(PfEncounterCover);
    const size_t layers = first + at.end * sizeof(float[PF_FIRST_LAYER]);
    const size_t pins = layers + sizeof(PfEncounterLayers);
    const size_t groups = pins + shape.n_pins * sizeof(PfEncounterPin);
    const size_t names = groups + sizeof(uint16_t) * shape.n_pins * shape.n_types;
    const size_t size = names + shape.name_bytes;

    PfEncounterModel *model = calloc(1, sizeof *model + size);
    if (model == NULL)
        return NULL;
    char *block = (char *)(model + 1);
    *model = (PfEncounterModel){
        .shape = shape,
        .at = at,
        .size = size,
        .header = (void *)block,
        .monsters = (void *)(block + monsters),
        .settings = (void *)(block + settings),
        .covers = (void *)(block + covers),
        .first = (void *)(block + first),
        .layers = (void *)(block + layers),
        .pins = (void *)(block + pins),
        .pinned_groups = (void *)(block + groups),
        .names = block + names,
    };
    return model;
}

void pf_model_seal(PfEncounterModel *model)
{
    model->header->shape = model->shape;
    put_seal(model->header, model->size, MODEL_MAGIC);
}

static bool is_within_limits(PfEncounterModelShape shape)
{
    return shape.n_heroes <= PF_ENCOUNTER_MAX_HEROES && shape.n_types <= PF_ENCOUNTER_MAX_TYPES &&
           shape.n_settings <= PF_ENCOUNTER_MAX_SETTINGS && shape.n_styles >= 1 &&
           shape.n_styles <= PF_ENCOUNTER_MAX_STYLES && shape.n_pins <= PF_MODEL_MAX_PINS &&
           shape.name_bytes <= PF_MODEL_MAX_NAME_BYTES;
}

static bool has_all_names(const PfEncounterModel *model)
{
    const PfEncounterModelShape *shape = &model->shape;
    uint32_t count = 0;
    for (uint32_t i = 0; i < shape->name_bytes; i++)
        count += model->names[i] == '\0';
    return count == shape->n_heroes + shape->n_types + shape->n_settings + shape->n_styles;
}

PfEncounterStatus pf_encounter_load(const void *bytes, size_t size, PfEncounterModel **model)
{
    *model = NULL;
    const PfEncounterStatus status = check_seal(bytes, size, MODEL_MAGIC);
    if (status != PF_ENCOUNTER_OK)
        return status;
    PfEncounterModelHeader header;
    if (size < sizeof header)
        return PF_ENCOUNTER_DAMAGED;
    memcpy(&header, bytes, sizeof header);
    if (!is_within_limits(header.shape))
        return PF_ENCOUNTER_DAMAGED;

    PfEncounterModel *loaded = pf_model_new(header.shape);
    if (loaded == NULL)
        return PF_ENCOUNTER_NO_MEMORY;
    if (loaded->size == size)
        memcpy(loaded->header, bytes, size);
    if (loaded->size != size || !has_all_names(loaded)) {
        free(loaded);
        return PF_ENCOUNTER_DAMAGED;
    }
    *model = loaded;
    return PF_ENCOUNTER_OK;
}

PfEncounterStatus pf_encounter_load_file(const char *path, PfEncounterModel **model)
{
    *model = NULL;
    FILE *file = fopen(path, "rb");
    if (file == NULL)
        return PF_ENCOUNTER_UNREADABLE;
    const long length = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    const size_t room = length >= 0 && length < MAX_FILE_BYTES ? (size_t)length : MAX_FILE_BYTES;
    rewind(file);
    void *bytes = malloc(room + 1);
    const size_t size = bytes != NULL ? fread(bytes, 1, room, file) : 0;
    const PfEncounterStatus status = bytes == NULL  ? PF_ENCOUNTER_NO_MEMORY
                                     : ferror(file) ? PF_ENCOUNTER_UNREADABLE
                                                    : pf_encounter_load(bytes, size, model);
    free(bytes);
    fclose(file);
    return status;
}

void pf_encounter_free(PfEncounterModel *model)
{
    free(model);
}

size_t pf_encounter_count(const PfEncounterModel *model, PfEncounterList list)
{
    const PfEncounterModelShape *shape = &model->shape;
    const uint32_t counts[] = {shape->n_heroes, shape->n_types, shape->n_settings, shape->n_styles};
    return (size_t)list < sizeof counts / sizeof *counts ? counts[list] : 0;
}

const char *pf_encounter_name(const PfEncounterModel *model, PfEncounterList list, size_t index)
{
    if (index >= pf_encounter_count(model, list))
        return NULL;
    for (PfEncounterList earlier = PF_ENCOUNTER_HEROES; earlier < list; earlier++)
        index += pf_encounter_count(model, earlier);
    const char *name = model->names;
    while (index-- > 0)
        name += strlen(name) + 1;
    return name;
}

int pf_encounter_find(const PfEncounterModel *model, PfEncounterList list, const char *name)
{
    const char *known = pf_encounter_name(model, list, 0);
    for (size_t i = 0; known != NULL && i < pf_encounter_count(model, list); i++) {
        if (strcmp(known, name) == 0)
            return (int)i;
        known += strlen(known) + 1;
    }
    return -1;
}

void pf_encounter_save_player(const PfEncounterModel *model, const PfEncounterPlayer *player,
                              void *bytes)
{
    const PlayerFile file = {.game = pf_checksum(model->names, model->shape.name_bytes),
                             .player = *player};
    memcpy(bytes, &file, sizeof file);
    put_seal(bytes, sizeof file, PLAYER_MAGIC);
}

PfEncounterStatus pf_encounter_load_player(const PfEncounterModel *model, const void *bytes,
                                           size_t size, PfEncounterPlayer *player)
{
    const PfEncounterStatus status = check_seal(bytes, size, PLAYER_MAGIC);
    if (status != PF_ENCOUNTER_OK)
        return status;
    PlayerFile file;
    if (size != sizeof file)
        return PF_ENCOUNTER_DAMAGED;
    memcpy(&file, bytes, size);
    if (file.game != pf_checksum(model->names, model->shape.name_bytes))
        return PF_ENCOUNTER_OTHER_GAME;
    if (file.player.style >= model->shape.n_styles || !isfinite(file.player.shift))
        return PF_ENCOUNTER_DAMAGED;
    *player = file.player;
    return PF_ENCOUNTER_OK;
}
