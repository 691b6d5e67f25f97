/* User data in an .aseprite file. A chunk of it belongs to what the chunk before it made. */
#include "src/import/ase.h"
#include "src/import/tree.h"

#include <stdio.h>
#include <string.h>

typedef enum ValueType {
    VALUE_MIXED, /* of a list whose items each give their own */
    VALUE_BOOL,
    VALUE_INT8, /* up to 64 bits, each signed and then unsigned */
    VALUE_UINT64 = 9,
    VALUE_FIXED,
    VALUE_FLOAT,
    VALUE_DOUBLE,
    VALUE_TEXT,
    VALUE_POINT,
    VALUE_SIZE,
    VALUE_RECT,
    VALUE_LIST,
    VALUE_MAP,
    VALUE_UUID,
} ValueType;

typedef struct ValueReader {
    AseParser *parser;
    AseCursor *cursor;
    int nesting;
} ValueReader;

static void read_value(ValueReader reader, ValueType type, WeftProperty *property);

static double read_integer(AseCursor *cursor, ValueType type) {
    const unsigned rank = type - VALUE_INT8;
    const size_t size = (size_t)1 << rank / 2;
    const uint64_t bits = ase_unsigned(cursor, size);
    const uint64_t sign = (uint64_t)1 << (8 * size - 1);
    if (rank % 2 == 1 || !(bits & sign)) return (double)bits;
    return -(double)(2 * sign - bits);
}

static double read_real(AseCursor *cursor, ValueType type) {
    if (type == VALUE_FIXED) return (int32_t)ase_u32(cursor) / 65536.0;
    if (type == VALUE_FLOAT) {
        const union {
            uint32_t bits;
            float value;
        } single = {ase_u32(cursor)};
        return single.value;
    }
    const union {
        uint64_t bits;
        double value;
    } wide = {ase_unsigned(cursor, 8)};
    return wide.value;
}

/* Each value takes at least a byte of the file, which bounds a count that is wrong. */
static WeftProperty *take_members(ValueReader reader, uint32_t count, WeftProperties *members) {
    AseParser *parser = reader.parser;
    if (count > reader.cursor->left) ase_take(reader.cursor, count);
    if (reader.cursor->cut_short) return NULL;
    parser->values += count;
    if (!weft_tree_within_limits(parser->values, reader.nesting)) parser->status = WEFT_ERROR_LIMIT;
    WeftProperty *items = weft_ase_take(parser, count, sizeof *items);
    if (items) *members = (WeftProperties){items, (int)count, NULL};
    return items;
}

/* A point has the first two fields of a rectangle, and a size the last two. */
static void read_geometry(ValueReader reader, ValueType type, WeftProperties *members) {
    static const char *const names[] = {"x", "y", "width", "height"};
    WeftProperty *items = take_members(reader, type == VALUE_RECT ? 4 : 2, members);
    for (int i = 0; items && i < members->count; i++) {
        items[i] = (WeftProperty){.name = names[type == VALUE_SIZE ? i + 2 : i],
                                  .kind = WEFT_PROPERTY_INT,
                                  .text = "",
                                  .number = (int32_t)ase_u32(reader.cursor)};
    }
}

/* The items of a list, or the named ones of a map. */
static void read_members(ValueReader reader, bool named, WeftProperties *members) {
    const uint32_t count = ase_u32(reader.cursor);
    const ValueType shared = named ? VALUE_MIXED : (ValueType)ase_u16(reader.cursor);
    reader.nesting++;
    WeftProperty *items = take_members(reader, count, members);
    for (uint32_t i = 0; items && i < count && reader.parser->status == WEFT_OK; i++) {
        items[i].name = named ? weft_ase_text(reader.parser, reader.cursor) : "";
        const ValueType type = shared == VALUE_MIXED ? (ValueType)ase_u16(reader.cursor) : shared;
        if (reader.cursor->cut_short) return;
        read_value(reader, type, &items[i]);
    }
}

static const char *read_uuid(ValueReader reader) {
    enum {
        SIZE = 37
    };
    char *text = weft_ase_take(reader.parser, SIZE, 1);
    for (int i = 0, length = 0; text && i < 16; i++) {
        const bool dash = i >= 4 && i <= 10 && i % 2 == 0;
        length += snprintf(text + length, (size_t)(SIZE - length), "%s%02x", dash ? "-" : "",
                           ase_u8(reader.cursor));
    }
    return text ? text : "";
}

static void read_value(ValueReader reader, ValueType type, WeftProperty *property) {
    property->text = "";
    if (type == VALUE_BOOL) {
        property->kind = WEFT_PROPERTY_BOOL;
        property->number = ase_u8(reader.cursor) != 0;
    } else if (type >= VALUE_INT8 && type <= VALUE_UINT64) {
        property->kind = WEFT_PROPERTY_INT;
        property->number = read_integer(reader.cursor, type);
    } else if (type >= VALUE_FIXED && type <= VALUE_DOUBLE) {
        property->kind = WEFT_PROPERTY_FLOAT;
        property->number = read_real(reader.cursor, type);
    } else if (type == VALUE_TEXT || type == VALUE_UUID) {
        property->text =
            type == VALUE_TEXT ? weft_ase_text(reader.parser, reader.cursor) : read_uuid(reader);
    } else if (type >= VALUE_POINT && type <= VALUE_RECT) {
        property->kind = WEFT_PROPERTY_CLASS;
        read_geometry(reader, type, &property->members);
    } else if (type == VALUE_LIST || type == VALUE_MAP) {
        property->kind = type == VALUE_LIST ? WEFT_PROPERTY_LIST : WEFT_PROPERTY_CLASS;
        read_members(reader, type == VALUE_MAP, &property->members);
    } else {
        reader.parser->status = weft_fail(
            WEFT_ERROR_DATA, "property \"%.100s\" has the unknown type %u", property->name, type);
    }
}

/* The user's own have the key 0, and the others are those of extensions. */
static WeftProperties read_properties(AseParser *parser, AseCursor *chunk) {
    WeftProperties own = {0};
    ase_take(chunk, 4);
    for (uint32_t maps = ase_u32(chunk); maps > 0 && !chunk->cut_short; maps--) {
        const uint32_t key = ase_u32(chunk);
        WeftProperties extension;
        read_members((ValueReader){parser, chunk, 0}, true, key == 0 ? &own : &extension);
        if (parser->status != WEFT_OK) break;
    }
    return own;
}

void weft_ase_expect_data(AseParser *parser, WeftUserDataOwner owner, const char *name,
                          int number) {
    parser->expects_data = true;
    parser->owner = (WeftUserData){.owner = owner, .name = name, .number = number, .text = ""};
}

static const WeftUserData *keep(AseParser *parser, WeftUserData data) {
    WeftUserData *kept = weft_ase_take(parser, 1, sizeof *kept);
    const WeftUserData **slot =
        weft_ase_append(parser, &parser->file->user_data, sizeof(const WeftUserData *));
    if (!kept || !slot) return NULL;
    *kept = data;
    *slot = kept;
    return kept;
}

void weft_ase_link_user_data(AseParser *parser, const AseCel *cel) {
    if (!cel->data) return;
    WeftUserData data = *cel->data;
    data.number = parser->frame;
    parser->cel->data = keep(parser, data);
}

/* Returns whose turn it is, and moves on. Each tag of a chunk has one, and so has each tile. */
static WeftUserData next_owner(AseParser *parser) {
    WeftUserData data = parser->owner;
    const AseTag *tags = parser->file->tags.items;
    if (data.owner == WEFT_USER_DATA_TAG) {
        data.name = tags[parser->first_owned++].animation.name;
    } else if (data.owner == WEFT_USER_DATA_TILESET || data.owner == WEFT_USER_DATA_TILE) {
        parser->owner.number += data.owner == WEFT_USER_DATA_TILE;
        parser->owner.owner = WEFT_USER_DATA_TILE;
    } else {
        parser->expects_data = false;
    }
    return data;
}

void weft_ase_read_user_data(AseParser *parser, AseCursor *chunk) {
    enum {
        HAS_TEXT = 1,
        HAS_COLOR = 2,
        HAS_PROPERTIES = 4
    };
    const WeftAseprite *file = parser->file;
    const bool for_tag = parser->owner.owner == WEFT_USER_DATA_TAG;
    if (!parser->expects_data || (for_tag && parser->first_owned == file->tags.count)) return;
    WeftUserData data = next_owner(parser);
    const uint32_t flags = ase_u32(chunk);
    if (flags & HAS_TEXT) data.text = weft_ase_text(parser, chunk);
    if (flags & HAS_COLOR) data.color = ase_color(chunk);
    if (flags & HAS_PROPERTIES) data.properties = read_properties(parser, chunk);
    if (!*data.text && data.color == 0 && data.properties.count == 0) return;

    const WeftUserData *kept = keep(parser, data);
    if (data.owner == WEFT_USER_DATA_CEL) parser->cel->data = kept;
    if (data.owner != WEFT_USER_DATA_SLICE) return;
    WeftSlice *slices = file->slices.items;
    for (int i = parser->first_owned; i < file->slices.count; i++) slices[i].text = data.text;
}

const WeftUserData *weft_aseprite_user_data(const WeftAseprite *file, int index) {
    if (!file || index < 0 || index >= file->user_data.count) return NULL;
    const WeftUserData *const *items = file->user_data.items;
    return items[index];
}

const WeftUserData *weft_aseprite_find_user_data(const WeftAseprite *file, WeftUserDataOwner owner,
                                                 const char *name, int number) {
    static const WeftUserData none = {.name = "", .text = ""};
    for (int i = 0; name && weft_aseprite_user_data(file, i); i++) {
        const WeftUserData *data = weft_aseprite_user_data(file, i);
        if (data->owner == owner && data->number == number && strcmp(data->name, name) == 0) {
            return data;
        }
    }
    return &none;
}
