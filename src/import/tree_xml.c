/* XML to a tree, through expat. */
#include "src/import/tree.h"

#include <expat.h>
#include <string.h>

/* An element whose end has not come yet. */
typedef struct Open {
    Node *node, *last_child;
    size_t text_start;
} Open;

typedef struct Builder {
    const File *file;
    XML_Parser parser;
    Node document;
    Open open[WEFT_MAX_IMPORT_NESTING + 1]; /* the first is the document */
    int nesting;
    size_t values;
    char *text; /* of all the open elements, outermost first */
    size_t text_size, text_capacity;
} Builder;

static size_t current_offset(const Builder *builder) {
    const XML_Index index = XML_GetCurrentByteIndex(builder->parser);
    return index > 0 ? (size_t)index : 0;
}

/* Ends the parse with this thread's last error. Expat may call a handler or two even so. */
static void stop(Builder *builder) {
    weft_file_keep_error(builder->file, current_offset(builder));
    XML_StopParser(builder->parser, XML_FALSE);
}

static bool stopped(const Builder *builder) {
    return !weft_load_ok(builder->file->load);
}

/* Adds a child to the innermost open element: an attribute if it has text. */
static Node *add_node(Builder *builder, const char *name, const char *text) {
    if (!weft_tree_within_limits(++builder->values, builder->nesting + !text)) return NULL;
    Pool *pool = &builder->file->load->scratch;
    Node *node = weft_pool_take(pool, 1, sizeof *node);
    if (!node) return NULL;
    *node = (Node){
        .name = weft_pool_copy(pool, name, strlen(name)),
        .file = builder->file,
        .text = text ? weft_pool_copy(pool, text, strlen(text)) : "",
        .offset = (uint32_t)current_offset(builder),
        .kind = text ? NODE_TEXT : NODE_OBJECT,
    };
    if (!node->name || !node->text) return NULL;
    Open *parent = &builder->open[builder->nesting];
    *(parent->last_child ? &parent->last_child->next : &parent->node->first) = node;
    parent->last_child = node;
    parent->node->count++;
    return node;
}

static void XMLCALL start_element(void *user, const char *name, const char **attributes) {
    Builder *builder = user;
    if (stopped(builder)) return;
    Node *node = add_node(builder, name, NULL);
    if (node) builder->open[++builder->nesting] = (Open){node, NULL, builder->text_size};
    for (; node && *attributes; attributes += 2) {
        node = add_node(builder, attributes[0], attributes[1]);
    }
    if (!node) stop(builder);
}

static void XMLCALL end_element(void *user, const char *name) {
    (void)name;
    Builder *builder = user;
    if (stopped(builder)) return;
    const Open *open = &builder->open[builder->nesting--];
    if (builder->text_size == open->text_start) return;
    open->node->text =
        weft_pool_copy(&builder->file->load->scratch, builder->text + open->text_start,
                       builder->text_size - open->text_start);
    builder->text_size = open->text_start;
    if (!open->node->text) stop(builder);
}

static void XMLCALL add_text(void *user, const char *text, int length) {
    Builder *builder = user;
    if (stopped(builder) || length == 0) return;
    const size_t size = builder->text_size + (size_t)length;
    if (size > builder->text_capacity) {
        char *grown = weft_reallocate(builder->text, size, 2);
        if (!grown) {
            stop(builder);
            return;
        }
        builder->text = grown;
        builder->text_capacity = size * 2;
    }
    memcpy(builder->text + builder->text_size, text, (size_t)length);
    builder->text_size = size;
}

/* No art tool declares entities or defaults, and they can swell a small file past any limit. */
static void XMLCALL start_doctype(void *user, const char *name, const char *system_id,
                                  const char *public_id, int has_declarations) {
    (void)name, (void)system_id, (void)public_id;
    if (!has_declarations) return;
    weft_fail(WEFT_ERROR_DATA, "declarations inside a DOCTYPE are not read");
    stop(user);
}

static void *reallocate(void *block, size_t size) {
    return weft_reallocate(block, size, 1);
}

static void *allocate(size_t size) {
    return reallocate(NULL, size);
}

static void run_parser(Builder *builder) {
    XML_SetUserData(builder->parser, builder);
    XML_SetElementHandler(builder->parser, start_element, end_element);
    XML_SetCharacterDataHandler(builder->parser, add_text);
    XML_SetStartDoctypeDeclHandler(builder->parser, start_doctype);
    const WeftBytes bytes = builder->file->bytes;
    if (XML_Parse(builder->parser, (const char *)bytes.data, (int)bytes.size, XML_TRUE)) return;

    const enum XML_Error code = XML_GetErrorCode(builder->parser);
    const bool cut = code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN;
    if (code == XML_ERROR_NO_MEMORY) {
        weft_fail(WEFT_ERROR_MEMORY, "out of memory");
    } else {
        weft_fail(WEFT_ERROR_DATA, "broken XML: %s",
                  cut ? "it ends too soon" : XML_ErrorString(code));
    }
    weft_file_keep_error(builder->file, current_offset(builder));
}

const Node *weft_tree_parse_xml(const File *file) {
    static const XML_Memory_Handling_Suite memory = {allocate, reallocate, weft_free};
    if (!file) return NULL;
    Builder builder = {.file = file, .parser = XML_ParserCreate_MM(NULL, &memory, NULL)};
    if (!builder.parser) {
        weft_load_keep_error(file->load, file->path);
        return NULL;
    }
    builder.open[0].node = &builder.document;
    run_parser(&builder);
    XML_ParserFree(builder.parser);
    weft_free(builder.text);
    return weft_load_ok(file->load) ? builder.document.first : NULL;
}
