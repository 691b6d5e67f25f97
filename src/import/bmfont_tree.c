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
    int version; /* of the binary form */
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

/* The text form: lines of `tag name=value name="value"`. XML with an element on each line reads as
 * that too. */

#define BLANKS " \t"
#define LINE_ENDS "\r\n"

static const char *text_of(const Builder *builder) {
    return (const char *)builder->file->bytes.data;
}

static const char *copy(Builder *builder, const char *text, size_t length) {
    char *copied = weft_load_take(builder->file->load, length + 1, 1);
    return copied ? memcpy(copied, text, length) : "";
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static bool ends_word(const char *text) {
    return strchr(BLANKS LINE_ENDS, *text) || starts_with(text, "/>") || starts_with(text, ">\r") ||
           starts_with(text, ">\n");
}

/* Tools do not escape, as in letter=""", so only a quote that ends a word closes a value. */
static size_t quoted_length(const char *text) {
    size_t length = 0;
    while (!strchr(LINE_ENDS, text[length]) &&
           !(text[length] == '"' && ends_word(text + length + 1))) {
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
        text += *text == '<';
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

/* The binary form: "BMF", a version, then blocks of a type, a size and little-endian records.
 * Before version 3, a character has two bytes and a block's size counts itself. */

enum {
    BLOCK_PAGES = 3,
    BLOCK_TYPES = 6,
    BLOCK_HEADER = 5,
    MOST_FIELDS = 10,
};

typedef enum FieldKind {
    FIELD_UNSIGNED,
    FIELD_SIGNED,
    FIELD_CHARACTER,
    FIELD_UNICODE, /* one bit of it: BMFont sets 0x40, and tools that follow its manual 0x02 */
} FieldKind;

typedef struct Field {
    const char *name;
    uint8_t size; /* in bytes */
    FieldKind kind;
} Field;

typedef struct Block {
    const char *name;
    size_t required; /* the fields that a record must have; 0 if it has many records, and all */
    Field fields[MOST_FIELDS + 1];
} Block;

static const Block blocks[BLOCK_TYPES] = {
    [1] = {"info",
           1,
           {{"size", 2, FIELD_SIGNED},
            {"unicode", 1, FIELD_UNICODE},
            {"charset", 1, FIELD_UNSIGNED}}},
    [2] = {"common",
           2,
           {{"lineHeight", 2, FIELD_UNSIGNED},
            {"base", 2, FIELD_SIGNED},
            {"scaleW", 2, FIELD_UNSIGNED},
            {"scaleH", 2, FIELD_UNSIGNED},
            {"pages", 2, FIELD_UNSIGNED},
            {"packed", 1, FIELD_UNSIGNED},
            {"alphaChnl", 1, FIELD_UNSIGNED},
            {"redChnl", 1, FIELD_UNSIGNED},
            {"greenChnl", 1, FIELD_UNSIGNED},
            {"blueChnl", 1, FIELD_UNSIGNED}}},
    [4] = {"char",
           0,
           {{"id", 4, FIELD_CHARACTER},
            {"x", 2, FIELD_UNSIGNED},
            {"y", 2, FIELD_UNSIGNED},
            {"width", 2, FIELD_UNSIGNED},
            {"height", 2, FIELD_UNSIGNED},
            {"xoffset", 2, FIELD_SIGNED},
            {"yoffset", 2, FIELD_SIGNED},
            {"xadvance", 2, FIELD_SIGNED},
            {"page", 1, FIELD_UNSIGNED},
            {"chnl", 1, FIELD_UNSIGNED}}},
    [5] = {"kerning",
           0,
           {{"first", 4, FIELD_CHARACTER},
            {"second", 4, FIELD_CHARACTER},
            {"amount", 2, FIELD_SIGNED}}},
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

static size_t size_of(const Builder *builder, const Field *field) {
    return field->kind == FIELD_CHARACTER && builder->version < 3 ? 2 : field->size;
}

static int64_t read_field(const Builder *builder, const Field *field, size_t at) {
    const size_t size = size_of(builder, field);
    const bool is_signed = field->kind == FIELD_SIGNED || size == 4;
    const int64_t value = read_integer(builder->file->bytes.data + at, size, is_signed);
    return field->kind == FIELD_UNICODE ? (value & 0x42) != 0 : value;
}

static void read_records(Builder *builder, const Block *block, size_t at, size_t end) {
    for (; at < end && is_ok(builder); at = block->required ? end : at) {
        const size_t start = at;
        Parent element = add_element(builder, block->name, start);
        for (size_t i = 0; block->fields[i].name; at += size_of(builder, &block->fields[i++])) {
            const Field *field = &block->fields[i];
            if (end - at < size_of(builder, field)) {
                if (block->required && i >= block->required) return;
                fail_at_byte(builder, start, "a block ends within a record");
                return;
            }
            add_number(builder, &element, field->name, (double)read_field(builder, field, at));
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
    builder->version = bytes.data[3];
    if (builder->version < 1 || builder->version > 3) {
        fail_at_byte(builder, 3, "only versions 1 to 3 of binary BMFont are read");
    }
    for (size_t at = 4; at < bytes.size && is_ok(builder);) {
        const size_t start = at + BLOCK_HEADER;
        int64_t size = start <= bytes.size ? read_integer(bytes.data + at + 1, 4, false) : 0;
        if (builder->version < 3) size -= 4;
        if (size < 0 || (int64_t)start + size > (int64_t)bytes.size) {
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

/* `lines` is NULL for the binary form. */
static const Node *build(const File *file, const char *lines) {
    Builder builder = {.file = file};
    builder.font.node = add_node(&builder, &(Parent){0}, "font", 0);
    builder.pages = add_element(&builder, "pages", 0);
    builder.chars = add_element(&builder, "chars", 0);
    builder.kernings = add_element(&builder, "kernings", 0);
    if (lines) {
        read_lines(&builder, lines);
    } else {
        read_blocks(&builder);
    }
    return is_ok(&builder) ? builder.font.node : NULL;
}

/* BMFont puts a face's name into its XML unescaped and in the system's code page, and other tools
 * add letter="<". Such a file is no XML, but it has an element on each line. */
static const Node *parse_markup(const File *file, const char *text) {
    Load *load = file->load;
    const Node *root = weft_tree_parse(file);
    if (load->status != WEFT_ERROR_DATA || !strstr(text, "</font>")) return root;
    weft_load_forgive(load);
    root = build(file, text);
    if (!root || weft_node_first(weft_node_find(root, "chars"))) return root;
    return weft_tree_parse(file);
}

const Node *weft_bmfont_parse(const File *file) {
    if (!file) return NULL;
    const char *start = (const char *)file->bytes.data;
    const char *text = weft_skip_spaces(start + weft_file_mark_size(file));
    if (*text == '<') return parse_markup(file, text);
    if (*text == '{' || *text == '\xff' || *text == '\xfe') return weft_tree_parse(file);
    if (starts_with(start, "BMF")) return build(file, NULL);
    if (starts_with(text, "info") || starts_with(text, "common")) return build(file, text);
    weft_fail(WEFT_ERROR_DATA,
              *text ? "not a BMFont in text, XML, JSON or binary" : "the file is empty");
    weft_load_keep_error(file->load, file->path);
    return NULL;
}
