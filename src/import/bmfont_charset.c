#include "src/import/bmfont_charset.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

typedef struct CodePage {
    const char *name; /* in the text and XML forms */
    int number;       /* in the binary one */
    const char *encoding;
} CodePage;

/* BMFont writes only the single bytes of the East Asian ones. */
static const CodePage code_pages[] = {
    {"ANSI", 0, "CP1252"},         {"MAC", 77, "MACINTOSH"},   {"SHIFTJIS", 128, "CP932"},
    {"HANGUL", 129, "CP949"},      {"JOHAB", 130, "JOHAB"},    {"GB2312", 134, "CP936"},
    {"CHINESEBIG5", 136, "CP950"}, {"GREEK", 161, "CP1253"},   {"TURKISH", 162, "CP1254"},
    {"VIETNAMESE", 163, "CP1258"}, {"HEBREW", 177, "CP1255"},  {"ARABIC", 178, "CP1256"},
    {"BALTIC", 186, "CP1257"},     {"RUSSIAN", 204, "CP1251"}, {"THAI", 222, "CP874"},
    {"EASTEUROPE", 238, "CP1250"}, {"OEM", 255, "CP437"},
};

static const CodePage *find_code_page(const Node *charset) {
    for (size_t i = 0; charset && i < sizeof code_pages / sizeof *code_pages; i++) {
        const CodePage *page = &code_pages[i];
        if (charset->kind == NODE_NUMBER && charset->number == page->number) return page;
        if (charset->kind == NODE_TEXT && strcmp(charset->text, page->name) == 0) return page;
    }
    return NULL;
}

/* A byte that is no character alone keeps its number. */
static uint32_t convert(iconv_t converter, uint8_t byte) {
    uint8_t wide[16];
    char *in = (char *)&byte;
    char *out = (char *)wide;
    size_t in_left = 1;
    size_t out_left = sizeof wide;
    (void)iconv(converter, &in, &in_left, &out, &out_left);
    /* This gives up a letter that was held back for an accent to follow. */
    (void)iconv(converter, NULL, NULL, &out, &out_left);
    if (out_left == sizeof wide) return byte;
    return (uint32_t)wide[2] << 16 | (uint32_t)wide[1] << 8 | wide[0];
}

bool weft_bmfont_charset(const Node *info, Charset *charset) {
    const CodePage *page = find_code_page(weft_node_find(info, "charset"));
    const Node *unicode = weft_node_find(info, "unicode");
    const bool unsaid = !unicode || (unicode->text && !*unicode->text);
    if (!page || (!unsaid && weft_node_bool(unicode, true))) return false;
    iconv_t converter = iconv_open("UTF-32LE", page->encoding);
    if ((intptr_t)converter == -1) {
        weft_node_fail(info, errno == ENOMEM ? WEFT_ERROR_MEMORY : WEFT_ERROR_SYSTEM,
                       "iconv cannot convert %s, the font's code page: export it as Unicode",
                       page->encoding);
        return false;
    }
    for (int id = 0; id < 256; id++) {
        charset->characters[id] = id < 128 ? (uint32_t)id : convert(converter, (uint8_t)id);
    }
    iconv_close(converter);
    return true;
}
