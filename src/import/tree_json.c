/* JSON to a tree, through cJSON. That keeps no positions, so a cursor follows along in the text. */
#include "src/import/decimal.h"
#include "src/import/tree.h"

#include <cJSON.h>
#include <string.h>

typedef struct Cursor {
    const File *file;
    const char *at;
    int nesting;
} Cursor;

static size_t offset_of(const File *file, const char *place) {
    return (size_t)(place - (const char *)file->bytes.data);
}

/* Moves to the start of the next member or item, at any level; false at the end of the text. */
static bool advance(Cursor *cursor) {
    for (bool quoted = false; *cursor->at;) {
        const char letter = *cursor->at++;
        if (letter == '"') quoted = !quoted;
        if (letter == '\\' && *cursor->at) cursor->at++;
        if (quoted) continue;
        const bool opens = letter == '[' || letter == '{';
        cursor->nesting += opens - (letter == ']' || letter == '}');
        if (!opens && letter != ',') continue;
        cursor->at = weft_skip_spaces(cursor->at);
        if (*cursor->at != ']' && *cursor->at != '}') return true;
    }
    return false;
}

/* Before cJSON spends time and memory on the file. */
static bool check_limits(Cursor cursor) {
    for (size_t values = 1; advance(&cursor); values++) {
        if (weft_tree_within_limits(values, cursor.nesting)) continue;
        weft_file_keep_error(cursor.file, offset_of(cursor.file, cursor.at));
        return false;
    }
    return true;
}

static NodeKind kind_of(const cJSON *value) {
    if (cJSON_IsBool(value)) return NODE_BOOLEAN;
    if (cJSON_IsNumber(value)) return NODE_NUMBER;
    if (cJSON_IsString(value)) return NODE_TEXT;
    if (cJSON_IsObject(value)) return NODE_OBJECT;
    if (!cJSON_IsArray(value)) return NODE_NULL;
    for (const cJSON *item = value->child; item; item = item->next) {
        if (!cJSON_IsNumber(item)) return NODE_ARRAY;
    }
    return value->child ? NODE_NUMBERS : NODE_ARRAY;
}

static const char *copy_text(Load *load, const char *text) {
    const size_t size = strlen(text) + 1;
    char *copy = weft_load_take(load, size, 1);
    return copy ? memcpy(copy, text, size) : "";
}

static const double *copy_numbers(Cursor *cursor, const cJSON *array, size_t count) {
    double *numbers = weft_load_take(cursor->file->load, count, sizeof *numbers);
    double *next = numbers;
    for (const cJSON *item = array->child; numbers && item; item = item->next) {
        *next++ = item->valuedouble;
        advance(cursor);
    }
    return numbers;
}

static void convert(Cursor *cursor, const cJSON *value, Node *node) {
    Load *load = cursor->file->load;
    node->name = value->string ? copy_text(load, value->string) : "";
    node->file = cursor->file;
    node->offset = (uint32_t)offset_of(cursor->file, cursor->at);
    node->kind = kind_of(value);
    node->count = (uint32_t)cJSON_GetArraySize(value);
    node->number = node->kind == NODE_BOOLEAN ? cJSON_IsTrue(value) : value->valuedouble;
    if (node->kind == NODE_TEXT) node->text = copy_text(load, value->valuestring);
    if (node->kind == NODE_NUMBERS) {
        node->numbers = copy_numbers(cursor, value, node->count);
    } else if (node->count > 0) {
        Node *child = weft_load_take(load, node->count, sizeof *child);
        node->first = child;
        for (const cJSON *item = value->child; item && weft_load_ok(load); item = item->next) {
            advance(cursor);
            convert(cursor, item, child);
            child->next = item->next ? child + 1 : NULL;
            child++;
        }
    }
}

/* cJSON tells only where it stopped, which may be one letter past the fault. */
static const char *explain(const char *text, const char *end) {
    const char *comma = end;
    while (comma > text && *--comma != ',') continue;
    const char *next = weft_skip_spaces(comma + (*comma == ','));
    if (*comma == ',' && (*next == ']' || *next == '}')) return "a comma before a closing bracket";
    if (*end == '/' || (end > text && end[-1] == '/')) return "comments are not allowed";
    return *weft_skip_spaces(end) ? "unexpected text" : "it ends too soon";
}

const Node *weft_tree_parse_json(const File *file) {
    if (!file) return NULL;
    const char *text = (const char *)file->bytes.data + weft_file_mark_size(file);
    Cursor cursor = {.file = file, .at = weft_skip_spaces(text)};
    if (!check_limits(cursor)) return NULL;

    const char *end = text;
    cJSON *value = cJSON_ParseWithOpts(text, &end, true);
    if (!value) {
        weft_fail(WEFT_ERROR_DATA, "broken JSON: %s", explain(text, end));
        weft_file_keep_error(file, offset_of(file, end));
        return NULL;
    }
    Node *root = weft_load_take(file->load, 1, sizeof *root);
    if (root) convert(&cursor, value, root);
    cJSON_Delete(value);
    return weft_load_ok(file->load) ? root : NULL;
}
