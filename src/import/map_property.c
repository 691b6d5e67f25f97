/* Custom properties. */
#include "src/import/map_reader.h"

#include <math.h>
#include <string.h>

static WeftProperties read_list(MapReader *reader, const Node *first);

/* JSON does not give the types of a class's members. */
static WeftPropertyKind guess_kind(const Node *value) {
    switch (value ? value->kind : NODE_TEXT) {
    case NODE_BOOLEAN: return WEFT_PROPERTY_BOOL;
    case NODE_NUMBER:
        return value->number == floor(value->number) ? WEFT_PROPERTY_INT : WEFT_PROPERTY_FLOAT;
    case NODE_OBJECT: return WEFT_PROPERTY_CLASS;
    case NODE_ARRAY: return WEFT_PROPERTY_LIST;
    default: return WEFT_PROPERTY_TEXT;
    }
}

static WeftPropertyKind read_kind(const Node *type, const Node *value) {
    static const char *const kinds[] = {"string", "int",    "float", "bool", "color",
                                        "file",   "object", "class", "list", NULL};
    return type ? (WeftPropertyKind)weft_node_choice(type, kinds) : guess_kind(value);
}

static const char *read_path(const Node *value) {
    const char *name = weft_node_text(value, "");
    const char *path = *name && !strstr(name, "://") ? weft_file_resolve(value->file, name) : name;
    return path ? path : "";
}

/* In TMX, `element` is the property, which holds its members itself. In JSON it is NULL. */
static WeftProperty read_value(MapReader *reader, const Node *type, const Node *value,
                               const Node *element) {
    WeftProperty property = {.kind = read_kind(type, value), .text = ""};
    switch (property.kind) {
    case WEFT_PROPERTY_TEXT:
        property.text = weft_map_copy(reader, weft_node_text(value ? value : element, ""));
        break;
    case WEFT_PROPERTY_FILE: property.text = weft_map_copy(reader, read_path(value)); break;
    case WEFT_PROPERTY_BOOL: property.number = weft_node_bool(value, false); break;
    case WEFT_PROPERTY_COLOR: property.color = weft_map_color(value, 0); break;
    case WEFT_PROPERTY_CLASS:
        property.members = element ? weft_map_read_properties(reader, element)
                                   : weft_map_read_property_hash(reader, value, NULL);
        break;
    case WEFT_PROPERTY_LIST:
        property.members = read_list(reader, element ? weft_node_find(element, "item")
                                                     : weft_node_find(value, ""));
        break;
    default: property.number = weft_node_number(value, 0);
    }
    return property;
}

static WeftProperties read_list(MapReader *reader, const Node *first) {
    if (!first) return (WeftProperties){0};
    WeftProperty *items = weft_map_take(reader, (size_t)weft_node_count_list(first), sizeof *items);
    WeftProperties properties = {.items = items};
    for (const Node *node = first; node && weft_map_ok(reader); node = weft_node_find_next(node)) {
        WeftProperty *property = &items[properties.count++];
        *property = read_value(reader, weft_node_find(node, "type"), weft_node_find(node, "value"),
                               weft_node_is_element(node) ? node : NULL);
        property->name = weft_map_copy(reader, weft_member_text(node, "name", ""));
    }
    return properties;
}

WeftProperties weft_map_read_property_hash(MapReader *reader, const Node *values,
                                           const Node *types) {
    if (!weft_node_first(values)) return (WeftProperties){0};
    WeftProperty *items = weft_map_take(reader, values->count, sizeof *items);
    WeftProperties properties = {.items = items};
    const NodeIndex type_index = weft_node_index(types);
    for (const Node *value = values->first; value && weft_map_ok(reader); value = value->next) {
        if (value->kind == NODE_NULL) continue;
        WeftProperty *property = &items[properties.count++];
        *property = read_value(reader, weft_index_find(type_index, value->name), value, NULL);
        property->name = weft_map_copy(reader, value->name);
    }
    return properties;
}

WeftProperties weft_map_read_properties(MapReader *reader, const Node *owner) {
    const Node *list = weft_node_find(owner, "properties");
    if (weft_node_is_element(owner)) return read_list(reader, weft_node_find(list, "property"));
    if (list && list->kind == NODE_OBJECT) {
        return weft_map_read_property_hash(reader, list, weft_node_find(owner, "propertytypes"));
    }
    return read_list(reader, weft_node_list(owner, "properties", "property"));
}
