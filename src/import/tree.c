#include "src/import/tree.h"

#include "src/import/decimal.h"

#include <float.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const Node *weft_tree_parse(const File *file) {
    if (!file) return NULL;
    const char *text = (const char *)file->bytes.data;
    const char first = *weft_skip_spaces(text + weft_file_mark_size(file));
    const bool utf16 = strncmp(text, "\xff\xfe", 2) == 0 || strncmp(text, "\xfe\xff", 2) == 0;
    const bool utf16_xml = utf16 && file->bytes.size > 3 && (text[2] == '<' || text[3] == '<');
    if (first == '{' || first == '[' || first == '/') return weft_tree_parse_json(file);
    if (first == '<' || utf16_xml) return weft_tree_parse_xml(file);

    const char *cause =
        utf16 ? "the file is in UTF-16: save it as UTF-8" : "the file is neither JSON nor XML";
    weft_fail(WEFT_ERROR_DATA, "%s", file->bytes.size == 0 ? "the file is empty" : cause);
    weft_file_keep_error(file, 0);
    return NULL;
}

bool weft_tree_within_limits(size_t values, int nesting) {
    if (nesting > WEFT_MAX_IMPORT_NESTING) {
        weft_fail(WEFT_ERROR_LIMIT, "nesting is over the limit of %d levels",
                  WEFT_MAX_IMPORT_NESTING);
        return false;
    }
    if (values > WEFT_MAX_IMPORT_VALUES) {
        weft_fail(WEFT_ERROR_LIMIT, "the file is over the limit of %d values",
                  WEFT_MAX_IMPORT_VALUES);
        return false;
    }
    return true;
}

void weft_node_keep_error(const Node *node) {
    if (node) weft_file_keep_error(node->file, node->offset);
}

void weft_node_fail(const Node *node, WeftStatus status, const char *format, ...) {
    char cause[512];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    weft_fail(status, "%s", cause);
    weft_node_keep_error(node);
}

void weft_node_blame(const Node *node) {
    const WeftStatus status = weft_error_status();
    const char *cause = weft_error();
    /* The name of the call means nothing to whoever made the file. */
    const size_t call = strspn(cause, "abcdefghijklmnopqrstuvwxyz_");
    if (strncmp(cause, "weft_", 5) == 0 && strncmp(cause + call, ": ", 2) == 0) cause += call + 2;
    weft_node_fail(node, status == WEFT_ERROR_ARGUMENT ? WEFT_ERROR_DATA : status, "%s", cause);
}

bool weft_node_is(const Node *node, const char *name) {
    return node && strcmp(node->name, name) == 0;
}

const Node *weft_node_first(const Node *node) {
    return node ? node->first : NULL;
}

static const Node *find_from(const Node *node, const char *name) {
    while (node && (node->kind == NODE_NULL || !weft_node_is(node, name))) node = node->next;
    return node;
}

const Node *weft_node_find(const Node *node, const char *name) {
    return find_from(weft_node_first(node), name);
}

const Node *weft_node_find_next(const Node *node) {
    return node ? find_from(node->next, node->name) : NULL;
}

static int compare_names(const void *left, const void *right) {
    const Node *const *a = left;
    const Node *const *b = right;
    return strcmp((*a)->name, (*b)->name);
}

NodeIndex weft_node_index(const Node *node) {
    if (!weft_node_first(node)) return (NodeIndex){0};
    NodeIndex index = {.children = weft_load_take(node->file->load, node->count, sizeof(Node *))};
    if (!index.children) return index;
    for (const Node *child = node->first; child; child = child->next) {
        if (child->kind != NODE_NULL) index.children[index.count++] = child;
    }
    qsort(index.children, index.count, sizeof(Node *), compare_names);
    return index;
}

const Node *weft_index_find(NodeIndex index, const char *name) {
    if (index.count == 0) return NULL;
    const Node *key = &(Node){.name = name};
    const Node **found = bsearch(&key, index.children, index.count, sizeof(Node *), compare_names);
    return found ? *found : NULL;
}

const Node *weft_node_require(const Node *node, const char *name) {
    const Node *child = weft_node_find(node, name);
    if (node && !child) weft_node_fail(node, WEFT_ERROR_DATA, "\"%s\" is missing", name);
    return child;
}

static void fail_value(const Node *node, const char *wanted) {
    const char *name = node->name[0] ? node->name : "item";
    if (node->kind == NODE_TEXT) {
        weft_node_fail(node, WEFT_ERROR_DATA, "\"%s\" is \"%.60s\", not %s", name, node->text,
                       wanted);
    } else {
        weft_node_fail(node, WEFT_ERROR_DATA, "\"%s\" is not %s", name, wanted);
    }
}

const Node *weft_node_list(const Node *node, const char *array, const char *element) {
    if (weft_node_is_element(node)) return weft_node_find(node, element);
    const Node *list = weft_node_find(node, array);
    if (list && list->kind != NODE_ARRAY) fail_value(list, "a list of objects");
    return weft_node_find(list, "");
}

int weft_node_count_list(const Node *first) {
    int count = 0;
    for (const Node *item = first; item; item = weft_node_find_next(item)) count++;
    return count;
}

const char *weft_node_text(const Node *node, const char *fallback) {
    if (!node) return fallback;
    if (node->text) return node->text;
    fail_value(node, "text");
    return fallback;
}

static bool as_number(const Node *node, double *value) {
    if (node->kind == NODE_NUMBER) {
        *value = node->number;
    } else {
        const char *end = node->kind == NODE_TEXT ? weft_read_decimal(node->text, value) : NULL;
        if (!end || *end) return false;
    }
    return *value >= -FLT_MAX && *value <= FLT_MAX;
}

double weft_node_number(const Node *node, double fallback) {
    double value = 0;
    if (!node) return fallback;
    if (as_number(node, &value)) return value;
    fail_value(node, "a number");
    return fallback;
}

int64_t weft_node_integer(const Node *node, int64_t low, int64_t high, int64_t fallback) {
    double value = 0;
    if (!node) return fallback;
    if (as_number(node, &value) && value >= (double)low && value <= (double)high &&
        value == (double)(int64_t)value) {
        return (int64_t)value;
    }
    char wanted[80];
    (void)snprintf(wanted, sizeof wanted, "a whole number from %.0f to %.0f", (double)low,
                   (double)high);
    fail_value(node, wanted);
    return fallback;
}

bool weft_node_bool(const Node *node, bool fallback) {
    double value = 0;
    if (!node) return fallback;
    if (node->kind == NODE_BOOLEAN) return node->number != 0;
    if (as_number(node, &value)) return value != 0;
    if (node->text && strcmp(node->text, "true") == 0) return true;
    if (node->text && strcmp(node->text, "false") == 0) return false;
    fail_value(node, "true or false");
    return fallback;
}

int weft_node_choice(const Node *node, const char *const *choices) {
    const char *text = weft_node_text(node, choices[0]);
    char wanted[256] = "one of";
    for (int i = 0; choices[i]; i++) {
        if (strcmp(text, choices[i]) == 0) return i;
        const size_t used = strlen(wanted);
        (void)snprintf(wanted + used, sizeof wanted - used, "%s \"%s\"", i ? "," : "", choices[i]);
    }
    fail_value(node, wanted);
    return 0;
}

const char *weft_member_text(const Node *node, const char *name, const char *fallback) {
    return weft_node_text(weft_node_find(node, name), fallback);
}

float weft_member_float(const Node *node, const char *name, float fallback) {
    return (float)weft_node_number(weft_node_find(node, name), fallback);
}

int weft_member_int(const Node *node, const char *name, int fallback) {
    return (int)weft_node_integer(weft_node_find(node, name), -(1 << 29), 1 << 29, fallback);
}

bool weft_member_bool(const Node *node, const char *name, bool fallback) {
    return weft_node_bool(weft_node_find(node, name), fallback);
}

int weft_member_require_int(const Node *node, const char *name, int low, int high) {
    return (int)weft_node_integer(weft_node_require(node, name), low, high, low);
}
