/* Weft, a 2D renderer that needs no GPU. This header includes all of the core library's. */
#ifndef WEFT_WEFT_H
#define WEFT_WEFT_H

#include <weft/area_shader.h>
#include <weft/base.h>
#include <weft/blend.h>
#include <weft/blitter.h>
#include <weft/camera.h>
#include <weft/canvas.h>
#include <weft/clip.h>
#include <weft/color.h>
#include <weft/damage.h>
#include <weft/draw.h>
#include <weft/effects.h>
#include <weft/geometry.h>
#include <weft/image.h>
#include <weft/paint.h>
#include <weft/palette.h>
#include <weft/path.h>
#include <weft/perspective.h>
#include <weft/pixels.h>
#include <weft/present.h>
#include <weft/region.h>
#include <weft/shaper.h>
#include <weft/shapes.h>
#include <weft/sheet.h>
#include <weft/sprite.h>
#include <weft/state.h>
#include <weft/text.h>
#include <weft/tiles.h>

#endif
