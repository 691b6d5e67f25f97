/* CFF glyphs. The input serves as the glyph, as its subroutines and as a charset. */
#include "src/text/charstring.h"
#include "tests/fuzz/files.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    begin_input();
    const Slice input = {data, size};
    const Slice glyph = weft_slice_from(input, size / 2);
    Charstring simple = {0};
    if (weft_charstring_simplify(glyph, (Subroutines){input, glyph}, &simple) == WEFT_OK) {
        require(weft_cff_item((Slice){simple.bytes, simple.size}, 0).size > 0);
        require(weft_cff_standard_glyph(input, 300, simple.accent) < 300);
    } else {
        require_reason();
    }
    weft_free(simple.bytes);
    return 0;
}
