/* Paths: contours of lines and curves, to fill or to stroke. */
#ifndef WEFT_PATH_H
#define WEFT_PATH_H

#include <weft/shapes.h>

WEFT_BEGIN_DECLARATIONS

/* A path belongs to no canvas. While nothing changes it, any number of threads may use it. */
typedef struct WeftPath WeftPath;

/* An empty path. */
WEFT_API WeftPath *weft_path_create(void);

/* The path that the `d` attribute of an SVG <path> describes. Bad data fails with WEFT_ERROR_DATA,
 * and the message gives its offset in bytes. */
WEFT_API WeftPath *weft_path_from_svg(const char *data);

/* Frees a path. Draws that were made with it are not affected. */
WEFT_API void weft_path_destroy(WeftPath *path);

/* Empties a path and forgets its failure. It keeps its memory, to be built again. */
WEFT_API void weft_path_clear(WeftPath *path);

/* The calls that build a path fail on a number that is not finite, or for want of memory. The first
 * failure sticks: later calls return it, and so does the frame that draws the path. */

/* Starts a contour. */
WEFT_API WeftStatus weft_path_move_to(WeftPath *path, WeftVector to);

/* These go on from the current point. In an empty path, that is the first point given. */
WEFT_API WeftStatus weft_path_line_to(WeftPath *path, WeftVector to);
WEFT_API WeftStatus weft_path_quadratic_to(WeftPath *path, WeftVector control, WeftVector to);
WEFT_API WeftStatus weft_path_cubic_to(WeftPath *path, WeftVector first, WeftVector second,
                                       WeftVector to);

/* An arc of a circle from the angle `start`, clockwise by `sweep`, which is kept within one turn
 * either way. If a contour is open, a line joins it to the arc; otherwise the arc starts one. */
WEFT_API WeftStatus weft_path_arc(WeftPath *path, WeftVector center, float radius, float start,
                                  float sweep);

/* Which of the four arcs between two points is meant, to be combined with |. */
typedef unsigned WeftArcFlags;
enum {
    WEFT_ARC_LARGE = 1,     /* more than half a turn */
    WEFT_ARC_CLOCKWISE = 2, /* SVG's sweep flag */
};

/* SVG's arc to a point, on an ellipse that is turned by `rotation`. Radii that are too small to
 * reach it grow, and a radius of 0 gives a line. */
WEFT_API WeftStatus weft_path_arc_to(WeftPath *path, WeftVector radii, float rotation,
                                     WeftArcFlags flags, WeftVector to);

/* Joins the contour to its start, which becomes the current point. */
WEFT_API WeftStatus weft_path_close(WeftPath *path);

/* Each adds a closed contour that runs clockwise, or nothing if a size is not positive. The
 * corners' radius is kept from 0 to half the shorter side. */
WEFT_API WeftStatus weft_path_add_rect(WeftPath *path, WeftArea area);
WEFT_API WeftStatus weft_path_add_rounded_rect(WeftPath *path, WeftArea area, float radius);
WEFT_API WeftStatus weft_path_add_ellipse(WeftPath *path, WeftVector center, WeftVector radii);

/* Adds the contours of `other`, which may be the path itself, under a transform. */
WEFT_API WeftStatus weft_path_add_path(WeftPath *path, const WeftPath *other,
                                       WeftTransform transform);

/* The smallest area that holds the lines and curves, with no stroke; all zero if there are none. */
WEFT_API WeftArea weft_path_bounds(const WeftPath *path);

/* Whether weft_fill_path covers a point. As in a rectangle, a top or left edge is inside. */
WEFT_API bool weft_path_contains(const WeftPath *path, WeftFillRule rule, WeftVector point);

/* Fills the inside. A contour that is open is closed by a line. */
WEFT_API void weft_fill_path(WeftCanvas *canvas, const WeftPath *path, WeftFillRule rule,
                             WeftColor color);

/* Strokes the path, centred on it, with the line width, caps, joins and dashes in force. */
WEFT_API void weft_draw_path(WeftCanvas *canvas, const WeftPath *path, WeftColor color);

WEFT_END_DECLARATIONS

#endif
