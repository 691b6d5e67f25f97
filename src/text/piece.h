/* A stretch of a string that is set in one font and size, or that stands for a sprite. */
#ifndef WEFT_TEXT_PIECE_H
#define WEFT_TEXT_PIECE_H

#include <weft/shaper.h>

typedef struct TextPiece {
    size_t end; /* of its bytes; the last piece takes all the rest */
    WeftFont *font;
    float size;
    float sprite_width;
    bool is_sprite; /* it is one character, of that width */
} TextPiece;

/* A string in at least one piece. */
typedef struct PiecedText {
    const char *text;
    TextPiece *pieces;
    size_t count;
    const WeftShaper *shaper; /* that of the first of their fonts to have one, or NULL */
} PiecedText;

#endif
