/* JSON and XML as one tree, so that a format that comes in both needs one reader.
 *
 * An XML element is an object. Its children are its attributes, as text, and then its elements.
 * Every function here takes a NULL node as one with no children, so lookups can be chained. A value
 * of the wrong kind fails the load, with its file, line and column. */
#ifndef WEFT_IMPORT_TREE_H
#define WEFT_IMPORT_TREE_H

#include "src/import/load.h"

typedef enum NodeKind {
    NODE_NULL,
    NODE_BOOLEAN,
    NODE_NUMBER,
    NODE_TEXT,
    NODE_NUMBERS, /* an array of one or more numbers and nothing else; it has no children */
    NODE_ARRAY,
    NODE_OBJECT,
} NodeKind;

/* It lasts until the load ends. */
typedef struct Node Node;
struct Node {
    const char *name; /* "" for JSON's root and for an item of an array */
    const Node *first, *next;
    const File *file;
    const char *text; /* of NODE_TEXT, or what stands in an XML element; otherwise NULL */
    union {
        double number;       /* of NODE_NUMBER; 0 or 1 for NODE_BOOLEAN */
        const char *numbers; /* of NODE_NUMBERS: the file's own text, from the first up to a "]" */
    };
    uint32_t count;  /* of its children or its numbers */
    uint32_t offset; /* in the file */
    NodeKind kind;
};

/* The root of a file in JSON or XML, told apart by content. NULL if `file` is, or the load fails.
 */
const Node *weft_tree_parse(const File *file);

/* The same for one syntax. */
const Node *weft_tree_parse_json(const File *file);
const Node *weft_tree_parse_xml(const File *file);

/* Fails the load with "PATH:LINE:COLUMN: " and a message, or this thread's last error. */
void weft_node_fail(const Node *node, WeftStatus status, const char *format, ...) WEFT_PRINTF(3, 4);
void weft_node_keep_error(const Node *node);

/* As weft_node_keep_error, for a call that was given the node's values: a wrong argument is then
 * wrong data. */
void weft_node_blame(const Node *node);

/* Blames the node unless the call `succeeded`, and returns that. */
static inline bool weft_node_check(const Node *node, bool succeeded) {
    if (!succeeded) weft_node_blame(node);
    return succeeded;
}

bool weft_node_is(const Node *node, const char *name);

/* Whether it is an XML element. */
static inline bool weft_node_is_element(const Node *node) {
    return node && node->kind == NODE_OBJECT && node->text;
}

/* The first child, the first child of that name, and the next sibling with a node's own name; NULL
 * if there is none. A member that is JSON's null counts as absent. */
const Node *weft_node_first(const Node *node);
const Node *weft_node_find(const Node *node, const char *name);
const Node *weft_node_find_next(const Node *node);

/* A node's children in the order of their names, for a node that is searched many times. */
typedef struct NodeIndex {
    const Node **children;
    size_t count;
} NodeIndex;

NodeIndex weft_node_index(const Node *node);
const Node *weft_index_find(NodeIndex index, const char *name);

/* The first item of a list, for weft_node_find_next: in JSON, of the array `array`; in XML, the
 * first element `element`. */
const Node *weft_node_list(const Node *node, const char *array, const char *element);

/* The number of items from this one on. */
int weft_node_count_list(const Node *first);

/* As weft_node_find, but a node that lacks the child fails the load. */
const Node *weft_node_require(const Node *node, const char *name);

/* A node's value, or `fallback` if it is NULL or wrong. Text that spells a number or a truth is
 * one. A number is within the range of a float, and an integer from `low` to `high`. */
const char *weft_node_text(const Node *node, const char *fallback);
double weft_node_number(const Node *node, double fallback);
int64_t weft_node_integer(const Node *node, int64_t low, int64_t high, int64_t fallback);
bool weft_node_bool(const Node *node, bool fallback);

/* The position of a node's text in a list that ends with NULL; 0 if the node is NULL or wrong. */
int weft_node_choice(const Node *node, const char *const *choices);

/* The value of a child that may be absent. An int is within 2^29 of zero, so sums of a few fit. */
const char *weft_member_text(const Node *node, const char *name, const char *fallback);
float weft_member_float(const Node *node, const char *name, float fallback);
int weft_member_int(const Node *node, const char *name, int fallback);
bool weft_member_bool(const Node *node, const char *name, bool fallback);

/* The value of a child that must be there, and from `low` to `high`; `low` if it is not. */
int weft_member_require_int(const Node *node, const char *name, int low, int high);

/* For the parsers: false, with the error set, if either is past its limit. */
bool weft_tree_within_limits(size_t values, int nesting);

#endif
