/* The fields of LDtk's levels and entities, as properties. */
#include "src/import/ldtk.h"

#include <math.h>
#include <string.h>

/* A field's type, or that of an array's items. */
static bool type_is(const char *type, const char *name) {
    if (strncmp(type, "Array<", 6) == 0) type += 6;
    const size_t length = strlen(name);
    return strncmp(type, name, length) == 0 && (type[length] == '\0' || type[length] == '>');
}

static WeftProperty number_property(const char *type, double number) {
    const bool whole = number == floor(number) && !type_is(type, "Float");
    return (WeftProperty){.name = "",
                          .kind = whole ? WEFT_PROPERTY_INT : WEFT_PROPERTY_FLOAT,
                          .text = "",
                          .number = number};
}

static WeftProperty read_value(LdtkReader *reader, const Node *value, const char *type);

static WeftProperties read_members(LdtkReader *reader, const Node *value, const char *type) {
    WeftProperty *items = weft_map_take(reader->maps, value->count, sizeof *items);
    if (!items) return (WeftProperties){0};
    int count = 0;
    const char *numbers = value->kind == NODE_NUMBERS ? value->numbers : NULL;
    while (numbers && count < (int)value->count) {
        items[count++] = number_property(type, weft_ldtk_next_number(&numbers));
    }
    for (const Node *member = weft_node_first(value); member; member = member->next) {
        items[count] = read_value(reader, member, type);
        items[count++].name = weft_map_copy(reader->maps, member->name);
    }
    return (WeftProperties){items, count, NULL};
}

/* A path starts at the project's folder, even in a level's own file. */
static WeftProperty read_text(LdtkReader *reader, const Node *value, const char *type) {
    WeftProperty property = {.name = "", .text = ""};
    const char *text = value->text;
    if (type_is(type, "Color")) {
        property.kind = WEFT_PROPERTY_COLOR;
        property.color = weft_map_color(value, 0);
        return property;
    }
    if (type_is(type, "FilePath")) {
        property.kind = WEFT_PROPERTY_FILE;
        if (*text) text = weft_file_resolve(reader->root->file, text);
    }
    if (text) property.text = weft_map_copy(reader->maps, text);
    return property;
}

/* An empty item of an array is empty text. */
static WeftProperty read_value(LdtkReader *reader, const Node *value, const char *type) {
    WeftProperty property = {.name = "", .text = ""};
    switch (value->kind) {
    case NODE_NULL: break;
    case NODE_NUMBER: return number_property(type, value->number);
    case NODE_TEXT: return read_text(reader, value, type);
    case NODE_BOOLEAN:
        property.kind = WEFT_PROPERTY_BOOL;
        property.number = value->number;
        break;
    case NODE_NUMBERS:
    case NODE_ARRAY:
    case NODE_OBJECT:
        property.kind = value->kind == NODE_OBJECT ? WEFT_PROPERTY_CLASS : WEFT_PROPERTY_LIST;
        property.members = read_members(reader, value, type);
        break;
    }
    return property;
}

static const WeftProperties *read_identity(LdtkReader *reader, const Node *owner) {
    MapReader *maps = reader->maps;
    const Node *tag = weft_node_first(weft_node_find(owner, "__tags"));
    WeftProperties *identity = weft_map_take(maps, 1, sizeof *identity);
    WeftProperty *items = weft_map_take(maps, 1 + (size_t)weft_node_count_list(tag), sizeof *items);
    if (!identity || !items) return NULL;
    *identity = (WeftProperties){items, 1, NULL};
    items[0] = (WeftProperty){.name = "iid",
                              .text = weft_map_copy(maps, weft_member_text(owner, "iid", ""))};
    for (; tag; tag = weft_node_find_next(tag)) {
        items[identity->count++] =
            (WeftProperty){.name = weft_map_copy(maps, weft_node_text(tag, "")),
                           .kind = WEFT_PROPERTY_BOOL,
                           .text = "",
                           .number = 1};
    }
    return identity;
}

/* A field with no value is left out, so a lookup gives its fallback. */
WeftProperties weft_ldtk_read_fields(LdtkReader *reader, const Node *owner) {
    const Node *field = weft_node_list(owner, "fieldInstances", "");
    WeftProperty *items =
        weft_map_take(reader->maps, (size_t)weft_node_count_list(field), sizeof *items);
    WeftProperties fields = {items, 0, read_identity(reader, owner)};
    for (; field && weft_ldtk_ok(reader); field = weft_node_find_next(field)) {
        const Node *value = weft_node_find(field, "__value");
        if (!value) continue;
        WeftProperty *property = &items[fields.count++];
        *property = read_value(reader, value, weft_member_text(field, "__type", ""));
        property->name = weft_map_copy(reader->maps, weft_member_text(field, "__identifier", ""));
    }
    return fields;
}
