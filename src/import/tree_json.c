/* JSON to a tree, through YAJL, which reports each value as it meets it and keeps none. */
#include "src/import/decimal.h"
#include "src/import/tree.h"

#include <math.h>
#include <setjmp.h>
#include <stdio.h>
#include <string.h>
#include <yajl/yajl_parse.h>

/* In a file that is long enough to pass the limit, values past this many are first only counted. */
enum {
    VALUES_BUILT_UNCOUNTED = 1 << 20
};

/* An array or object whose end has not come yet. */
typedef struct Open {
    Node *node, *last_child;
    bool only_numbers; /* it is an array that has had nothing else, and they have no nodes */
    uint32_t numbers;
    const char *first_number;
} Open;

typedef struct Builder {
    const File *file;
    yajl_handle parser;
    jmp_buf out_of_memory;
    const char *piece, *piece_end; /* the part of the file that is being parsed */
    const char *token_end;         /* of the last one */
    const char *key, *key_start;   /* of the member whose value comes next, or NULL */
    Node document, uncounted;
    Open open[WEFT_MAX_IMPORT_NESTING + 1]; /* the first is the document */
    int nesting;
    size_t values, most_built;
} Builder;

static size_t offset_of(const Builder *builder, const char *place) {
    return (size_t)(place - (const char *)builder->file->bytes.data);
}

static bool is_ok(const Builder *builder) {
    return weft_load_ok(builder->file->load);
}

static const char *next_token(const char *text) {
    text = weft_skip_spaces(text);
    return weft_skip_spaces(text + (*text == ',' || *text == ':'));
}

/* Moves past the token that the parser has just read. */
static void pass_token(Builder *builder) {
    const size_t consumed = yajl_get_bytes_consumed(builder->parser);
    const size_t length = (size_t)(builder->piece_end - builder->piece);
    builder->token_end = builder->piece + (consumed < length ? consumed : length);
}

/* The same, and returns its start. */
static const char *take_token(Builder *builder) {
    const char *start = next_token(builder->token_end);
    pass_token(builder);
    return start;
}

static const char *copy_text(Builder *builder, const unsigned char *text, size_t length) {
    if (builder->values > builder->most_built) return "";
    char *copy = weft_load_take(builder->file->load, length + 1, 1);
    return copy ? memcpy(copy, text, length) : "";
}

/* Adds a child to the innermost open value. After a failure, and while values are only counted, it
 * is a node that nothing reads. */
static Node *add_node(Builder *builder, NodeKind kind, const char *start) {
    const size_t offset = offset_of(builder, builder->key ? builder->key_start : start);
    const bool opens = kind == NODE_ARRAY || kind == NODE_OBJECT;
    if (!weft_tree_within_limits(++builder->values, builder->nesting + opens)) {
        weft_file_keep_error(builder->file, offset);
    }
    const bool builds = is_ok(builder) && builder->values <= builder->most_built;
    Node *node = builds ? weft_load_take(builder->file->load, 1, sizeof *node) : NULL;
    if (!node) return &builder->uncounted;
    *node = (Node){.name = builder->key ? builder->key : "",
                   .file = builder->file,
                   .offset = (uint32_t)offset,
                   .kind = kind};
    builder->key = NULL;
    Open *parent = &builder->open[builder->nesting];
    *(parent->last_child ? &parent->last_child->next : &parent->node->first) = node;
    parent->last_child = node;
    parent->node->count++;
    return node;
}

static void add_number_at(Builder *builder, const char *start) {
    Node *node = add_node(builder, NODE_NUMBER, start);
    if (!weft_read_decimal(start, &node->number)) node->number = HUGE_VAL;
}

/* Adds anything but a number. The numbers before it in an array get their nodes after all. */
static Node *add_value(Builder *builder, NodeKind kind) {
    Open *parent = &builder->open[builder->nesting];
    const char *number = parent->first_number;
    for (; parent->numbers > 0 && is_ok(builder); parent->numbers--) {
        add_number_at(builder, number);
        number = weft_skip_spaces(strchr(number, ',') + 1);
    }
    parent->only_numbers = false;
    return add_node(builder, kind, take_token(builder));
}

static int on_number(void *user, const char *text, size_t length) {
    (void)text, (void)length;
    Builder *builder = user;
    Open *parent = &builder->open[builder->nesting];
    if (!parent->only_numbers) {
        add_number_at(builder, take_token(builder));
    } else if (parent->numbers++ == 0) {
        parent->first_number = take_token(builder);
    } else {
        pass_token(builder);
    }
    return is_ok(builder);
}

static int on_null(void *user) {
    add_value(user, NODE_NULL);
    return is_ok(user);
}

static int on_boolean(void *user, int value) {
    add_value(user, NODE_BOOLEAN)->number = value;
    return is_ok(user);
}

static int on_string(void *user, const unsigned char *text, size_t length) {
    Node *node = add_value(user, NODE_TEXT);
    node->text = copy_text(user, text, length);
    return is_ok(user);
}

static int on_key(void *user, const unsigned char *text, size_t length) {
    Builder *builder = user;
    builder->key_start = take_token(builder);
    builder->key = copy_text(builder, text, length);
    return is_ok(builder);
}

static int open_value(Builder *builder, NodeKind kind) {
    Node *node = add_value(builder, kind);
    if (!is_ok(builder)) return false;
    builder->open[++builder->nesting] = (Open){node, .only_numbers = kind == NODE_ARRAY};
    return true;
}

static int on_object(void *user) {
    return open_value(user, NODE_OBJECT);
}

static int on_array(void *user) {
    return open_value(user, NODE_ARRAY);
}

static int on_end(void *user) {
    Builder *builder = user;
    const Open *open = &builder->open[builder->nesting--];
    pass_token(builder);
    if (open->numbers > 0) {
        open->node->kind = NODE_NUMBERS;
        open->node->numbers = open->first_number;
        open->node->count = open->numbers;
    }
    return true;
}

/* YAJL does not check its allocations, so a failed one jumps out of it. They are scratch memory,
 * which leaves nothing to free. Each block follows its size. */
static void *reallocate(void *user, void *block, size_t size) {
    Builder *builder = user;
    uint64_t *words = weft_load_take(builder->file->load, size / sizeof *words + 2, sizeof *words);
    if (!words) longjmp(builder->out_of_memory, 1);
    words[0] = size;
    const uint64_t *old = block;
    if (old) memcpy(words + 1, old, old[-1] < size ? (size_t)old[-1] : size);
    return words + 1;
}

static void *allocate(void *user, size_t size) {
    return reallocate(user, NULL, size);
}

static void release(void *user, void *block) {
    (void)user, (void)block;
}

/* Parses `length` bytes that stand for the file's text from the last piece up to `end`. */
static bool parse_piece(Builder *builder, const char *text, size_t length, const char *end) {
    builder->piece = builder->piece_end;
    builder->piece_end = end;
    return yajl_parse(builder->parser, (const unsigned char *)text, length) == yajl_status_ok;
}

static bool parse_up_to(Builder *builder, const char *end) {
    return parse_piece(builder, builder->piece_end, (size_t)(end - builder->piece_end), end);
}

static bool is_control(char letter) {
    return (unsigned char)letter < ' ';
}

static bool parse_escaped(Builder *builder, const char *end, size_t controls) {
    const size_t room = (size_t)(end - builder->piece_end) + controls * 5 + 1;
    char *escaped = allocate(builder, room);
    size_t length = 0;
    for (const char *at = builder->piece_end; at < end; at++) {
        length += is_control(*at) ? (size_t)snprintf(escaped + length, 7, "\\u%04x", *at) : 1;
        if (!is_control(*at)) escaped[length - 1] = *at;
    }
    return parse_piece(builder, escaped, length, end);
}

/* Aseprite writes the tabs and line ends of an artist's notes as they are, which JSON forbids. Such
 * a string is escaped on its way to the parser. */
static bool parse_text(Builder *builder, const char *text) {
    for (const char *quote = strchr(text, '"'); quote; quote = strchr(text, '"')) {
        size_t controls = 0;
        for (text = quote + 1; *text && *text != '"'; text += *text == '\\' && text[1] ? 2 : 1) {
            controls += is_control(*text) || (*text == '\\' && is_control(text[1]));
        }
        if (!*text++) return parse_up_to(builder, text - 1);
        if (controls == 0) continue;
        if (!parse_up_to(builder, quote) || !parse_escaped(builder, text, controls)) return false;
    }
    return parse_up_to(builder, text + strlen(text));
}

static void fail_syntax(const Builder *builder, bool cut) {
    const char *at = next_token(builder->token_end);
    const char *cause = "unexpected text";
    if (*weft_skip_spaces(builder->token_end) == ',' && (*at == ']' || *at == '}')) {
        cause = "a comma before a closing bracket";
    }
    if (*at == '/') cause = "comments are not allowed";
    weft_fail(WEFT_ERROR_DATA, "broken JSON: %s", cut ? "it ends too soon" : cause);
    weft_file_keep_error(builder->file, offset_of(builder, cut ? builder->piece_end : at));
}

static void run_parser(Builder *builder) {
    static const yajl_callbacks callbacks = {.yajl_null = on_null,
                                             .yajl_boolean = on_boolean,
                                             .yajl_number = on_number,
                                             .yajl_string = on_string,
                                             .yajl_start_map = on_object,
                                             .yajl_map_key = on_key,
                                             .yajl_end_map = on_end,
                                             .yajl_start_array = on_array,
                                             .yajl_end_array = on_end};
    const char *text = (const char *)builder->file->bytes.data + weft_file_mark_size(builder->file);
    builder->piece_end = builder->token_end = text;
    builder->open[0].node = &builder->document;
    if (setjmp(builder->out_of_memory)) return;
    yajl_alloc_funcs memory = {allocate, reallocate, release, builder};
    builder->parser = yajl_alloc(&callbacks, &memory, builder);
    yajl_config(builder->parser, yajl_dont_validate_strings, 1);
    const bool sound = parse_text(builder, text);
    if (!sound || yajl_complete_parse(builder->parser) != yajl_status_ok) {
        fail_syntax(builder, sound);
    }
}

const Node *weft_tree_parse_json(const File *file) {
    if (!file) return NULL;
    const bool may_pass_limit = file->bytes.size / 2 >= WEFT_MAX_IMPORT_VALUES;
    Builder builder = {.file = file,
                       .most_built = may_pass_limit ? VALUES_BUILT_UNCOUNTED : SIZE_MAX};
    run_parser(&builder);
    if (is_ok(&builder) && builder.values > builder.most_built) {
        builder = (Builder){.file = file, .most_built = SIZE_MAX};
        run_parser(&builder);
    }
    return is_ok(&builder) ? builder.document.first : NULL;
}
