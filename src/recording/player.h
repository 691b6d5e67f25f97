/* Plays a recording on a back end. */
#ifndef WEFT_RECORDING_PLAYER_H
#define WEFT_RECORDING_PLAYER_H

#include "src/dropin/backend/backend.h"
#include "src/recording/recording.h"

typedef struct Player Player;

/* Takes over the back end, also if it fails; that may be NULL with the error set. The back end's
 * screen has the recording's size. The player is ready for the first frame. */
Player *player_create(const Recording *recording, Backend *backend);

/* The same on Weft, with a screen that outlives the player. */
Player *player_create_on_pixels(const Recording *recording, const WeftPixels *screen,
                                WeftCanvasOptions options);

/* Draws and presents the next frame. There must be one. */
WeftStatus player_draw_frame(Player *player);

/* Copies the screen into ARGB8888 pixels of its size. */
WeftStatus player_read_screen(Player *player, const WeftPixels *pixels);

/* Puts the screen and the textures back as they were before the first frame. Textures that no frame
 * changes are left alone, so what the back end has cached of them stays. */
WeftStatus player_rewind(Player *player);

void player_destroy(Player *player);

/* Draws the first `count` frames with Weft, on pixels of the screen's size. */
WeftStatus recording_draw(const Recording *recording, int count, const WeftPixels *screen,
                          WeftCanvasOptions options);

#endif
