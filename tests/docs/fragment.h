/* What a run of statements in the docs may use without declaring it. */
#include "headers.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern WeftCanvas *canvas;
extern WeftSpriteCache *cache;
extern WeftSprite *sprite;
extern WeftFont *font;
