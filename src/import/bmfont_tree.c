#include "src/import/bmfont_tree.h"

#include "src/import/decimal.h"

#include <string.h>

/* A node that is still being given children. */
typedef struct Parent {
    Node *node, *last;
} Parent;

typedef struct Builder {
    const File *file;
    size_t values;
    Parent font, pages, chars, kernings;
} Builder;

static bool is_ok(const Builder *builder) {
    return weft_load_ok(builder->file->load);
}

/* Adds an element, which the caller may turn into a value. NULL if the load fails or has. */
static Node *add_node(Builder *builder, Parent *parent, const char *name, size_t offset) {
    if (!weft_tree_within_limits(++builder->values, 0)) weft_file_keep_error(builder->file, offset);
    Node *node = is_ok(builder) ? weft_load_take(builder->file->load, 1, sizeof *node) : NULL;
    if (!node) return NULL;
    *node = (Node){
        .name = name, .file = builder->file, .offset = (uint32_t)offset, .kind = NODE_OBJECT};
    if (parent->node) {
        *(parent->last ? &parent->last->next : &parent->node->first) = node;
        parent->node->count++;
    }
    parent->last = node;
    return node;
}

static Parent add_element(Builder *builder, const char *name, size_t offset) {
    Parent *parent = &builder->font;
    if (strcmp(name, "page") == 0) parent = &builder->pages;
    if (strcmp(name, "char") == 0) parent = &builder->chars;
    if (strcmp(name, "kerning") == 0) parent = &builder->kernings;
    return (Parent){add_node(builder, parent, name, offset), NULL};
}

static void add_text(Builder *builder, Parent *parent, const char *name, const char *text,
                     size_t offset) {
    Node *node = add_node(builder, parent, name, offset);
    if (!node) return;
    node->kind = NODE_TEXT;
    node->text = text;
}

static void add_number(Builder *builder, Parent *parent, const char *name, double number) {
    Node *node = add_node(builder, parent, name, parent->node ? parent->node->offset : 0);
    if (!node) return;
    node->kind = NODE_NUMBER;
    node->number = number;
}

/* The text form: lines of `tag name=value name="value"`. */

#define BLANKS " \t"
#define LINE_ENDS "\r\n"

static const char *text_of(const Builder *builder) {
    return (const char *)builder->file->bytes.data;
}

static const char *copy(Builder *builder, const char *text, size_t length) {
    char *copied = weft_load_take(builder->file->load, length + 1, 1);
    return copied ? memcpy(copied, text, length) : "";
}

/* Tools do not escape, as in letter=""", so only a quote that ends a word closes a value. */
static size_t quoted_length(const char *text) {
    size_t length = 0;
    while (!strchr(LINE_ENDS, text[length]) &&
           !(text[length] == '"' && strchr(BLANKS LINE_ENDS, text[length + 1]))) {
        length++;
    }
    return length;
}

/* Returns what follows the word at `text`. */
static const char *read_attribute(Builder *builder, Parent *element, const char *text) {
    const size_t name_length = strcspn(text, "=" BLANKS LINE_ENDS);
    if (text[name_length] != '=') return text + name_length;
    const char *value = text + name_length + 1;
    const bool quoted = *value == '"';
    value += quoted;
    const size_t length = quoted ? quoted_length(value) : strcspn(value, BLANKS LINE_ENDS);
    add_text(builder, element, copy(builder, text, name_length), copy(builder, value, length),
             (size_t)(text - text_of(builder)));
    return value + length + (value[length] == '"');
}

static void read_lines(Builder *builder, const char *text) {
    for (; *text && is_ok(builder); text = weft_skip_spaces(text)) {
        const size_t length = strcspn(text, BLANKS LINE_ENDS);
        Parent element =
            add_element(builder, copy(builder, text, length), (size_t)(text - text_of(builder)));
        text += length + strspn(text + length, BLANKS);
        while (!strchr(LINE_ENDS, *text) && is_ok(builder)) {
            text = read_attribute(builder, &element, text);
            text += strspn(text, BLANKS);
        }
    }
    const size_t end = (size_t)(text - text_of(builder));
    if (end < builder->file->bytes.size && is_ok(builder)) {
        weft_fail(WEFT_ERROR_DATA, "a zero byte in a text file");
        weft_file_keep_error(builder->file, end);
    }
}

/* The binary form: "BMF", 3, then blocks of a type, a size and little-endian records. */

enum {
    BLOCK_PAGES = 3,
    BLOCK_TYPES = 6,
    BLOCK_HEADER = 5,
    MOST_FIELDS = 10,
};

typedef struct Field {
    const char *name;
    uint8_t size; /* in bytes */
    bool is_signed;
} Field;

typedef struct Block {
    const char *name;
    size_t stride; /* from one record to the next; 0 if there is just one */
    Field fields[MOST_FIELDS + 1];
} Block;

static const Block blocks[BLOCK_TYPES] = {
    [1] = {"info", 0, {{"size", 2, true}}},
    [2] = {"common", 0, {{"lineHeight", 2, false}, {"base", 2, true}}},
    [4] = {"char",
           20,
           {{"id", 4, true},
            {"x", 2, false},
            {"y", 2, false},
            {"width", 2, false},
            {"height", 2, false},
            {"xoffset", 2, true},
            {"yoffset", 2, true},
            {"xadvance", 2, true},
            {"page", 1, false},
            {"chnl", 1, false}}},
    [5] = {"kerning", 10, {{"first", 4, true}, {"second", 4, true}, {"amount", 2, true}}},
};

static int64_t read_integer(const uint8_t *bytes, size_t size, bool is_signed) {
    int64_t value = is_signed && bytes[size - 1] >= 0x80 ? -1 : 0;
    while (size > 0) value = value * 256 + bytes[--size];
    return value;
}

static void fail_at_byte(Builder *builder, size_t offset, const char *cause) {
    weft_fail(WEFT_ERROR_DATA, "at byte %lu: %s", (unsigned long)offset, cause);
    weft_load_keep_error(builder->file->load, builder->file->path);
}

static void read_records(Builder *builder, const Block *block, size_t start, size_t end) {
    for (; start < end && is_ok(builder); start = block->stride ? start + block->stride : end) {
        Parent element = add_element(builder, block->name, start);
        size_t at = start;
        for (const Field *field = block->fields; field->name; at += field++->size) {
            if (end - at < field->size) {
                fail_at_byte(builder, start, "a block ends within a record");
                return;
            }
            const uint8_t *bytes = builder->file->bytes.data + at;
            add_number(builder, &element, field->name,
                       (double)read_integer(bytes, field->size, field->is_signed));
        }
    }
}

static void read_page_names(Builder *builder, size_t start, size_t end) {
    for (int id = 0; start < end && is_ok(builder); id++) {
        const char *name = text_of(builder) + start;
        if (!memchr(name, 0, end - start)) fail_at_byte(builder, start, "a page's name has no end");
        Parent element = add_element(builder, "page", start);
        add_number(builder, &element, "id", id);
        add_text(builder, &element, "file", name, start);
        start += strlen(name) + 1;
    }
}

static void read_blocks(Builder *builder) {
    const WeftBytes bytes = builder->file->bytes;
    if (bytes.data[3] != 3) fail_at_byte(builder, 3, "only version 3 of binary BMFont is read");
    for (size_t at = 4; at < bytes.size && is_ok(builder);) {
        const size_t start = at + BLOCK_HEADER;
        const int64_t size = start <= bytes.size ? read_integer(bytes.data + at + 1, 4, false) : 0;
        if ((int64_t)start + size > (int64_t)bytes.size) {
            fail_at_byte(builder, at, "the file is cut short within this block");
            return;
        }
        const uint8_t type = bytes.data[at];
        at = start + (size_t)size;
        if (type == BLOCK_PAGES) read_page_names(builder, start, at);
        if (type < BLOCK_TYPES && blocks[type].name) {
            read_records(builder, &blocks[type], start, at);
        }
    }
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

const Node *weft_bmfont_parse(const File *file) {
    if (!file) return NULL;
    Builder builder = {.file = file};
    const char *text = weft_skip_spaces(text_of(&builder) + weft_file_mark_size(file));
    const bool binary = starts_with(text_of(&builder), "BMF");
    if (*text == '<' || *text == '\xff' || *text == '\xfe') return weft_tree_parse(file);
    if (!binary && !starts_with(text, "info") && !starts_with(text, "common")) {
        weft_fail(WEFT_ERROR_DATA,
                  *text ? "not a BMFont in text, XML or binary" : "the file is empty");
        weft_load_keep_error(file->load, file->path);
        return NULL;
    }
    builder.font.node = add_node(&builder, &(Parent){0}, "font", 0);
    builder.pages = add_element(&builder, "pages", 0);
    builder.chars = add_element(&builder, "chars", 0);
    builder.kernings = add_element(&builder, "kernings", 0);
    if (binary) {
        read_blocks(&builder);
    } else {
        read_lines(&builder, text);
    }
    return is_ok(&builder) ? builder.font.node : NULL;
}
