/* A scene describes frames, in terms that belong to no renderer. */
#ifndef WEFT_BENCH_SCENE_H
#define WEFT_BENCH_SCENE_H

#include "bench/art.h"
#include "bench/curves.h"
#include "src/recording/recording.h"

/* In frame 0 everything is where the scene says; in the others it has drifted left and up by less
 * than DRIFT pixels, times its pace. The drift repeats after DRIFT frames. */
enum {
    DRIFT = 16,
    TEAM_COUNT = 8,
    MAP_TILE = 16,
    SMALL_MAP_SIDE = 128,
    MAX_SHAPE_POINTS = 10,
    MAX_FILL_STOPS = 4,
    MAX_LABEL_LENGTH = 63,
};

typedef enum SceneKind {
    SCENE_SPRITES, /* a clear, then the draws */
    SCENE_SHAPES,  /* a clear, then the shapes */
    SCENE_TEXT,    /* a clear, then the labels */
    SCENE_BLUR,    /* the draws on what the target holds, then a blur of all of it */
    SCENE_STRETCH, /* one piece of art after another, stretched over the target */
    SCENE_PRESENT, /* likewise, but Weft uses a presenter and not a canvas */
} SceneKind;

typedef struct Draw {
    int art;
    int x, y; /* of the top-left corner */
    int pace;
} Draw;

/* What makes a draw more than plain. Sprites scale and turn about their centres, except that in a
 * scene with a prepared one they scale about their corners, which so stay on whole pixels. */
typedef struct Pose {
    WeftColor tint;
    WeftFlip flip; /* NONE or HORIZONTAL */
    float angle, scale;
    int team;
} Pose;

/* The calls through which Weft gets the draws or shapes. Peers always use their most direct ones.
 */
typedef enum Calls {
    CALLS_DIRECT,    /* a sprite for each piece of art, and the call that is made for each shape */
    CALLS_CROPS,     /* source rectangles of the atlas */
    CALLS_TRIANGLES, /* one list of triangles; two make a rectangle, or a draw from the atlas */
} Calls;

/* What shapes are filled with. Gradients are padded, and patterns repeat. */
typedef enum FillKind {
    FILL_COLOR,
    FILL_LINEAR,
    FILL_RADIAL,
    FILL_CONIC,
    FILL_PATTERN,
} FillKind;

/* How posed draws are put in perspective. */
typedef enum Slant {
    SLANT_NONE,
    SLANT_QUADS,  /* each on a quad of its own area */
    SLANT_GROUND, /* the one piece of art as a ground that fills the frame */
} Slant;

/* Which parts of the poses a scene uses, and what applies to all its draws. */
typedef struct Look {
    bool tinted, flipped, turned, scaled;
    bool faded;          /* upright sprites are drawn with FADED_ALPHA */
    WeftBlendMode blend; /* ALPHA, ADD or SHADOW */
    WeftFilter filter;
    int remapped;  /* how many palette entries a team changes: 0, RAMP_LENGTH or all */
    bool sorted;   /* Weft gets the draws out of order, with depths */
    bool tracked;  /* Weft tracks damage */
    bool scrolled; /* and is told of the drift with weft_scroll */
    bool smooth;   /* shapes are anti-aliased, and sprites have smooth edges */
    bool shaded;   /* triangles have a colour at each corner */
    bool dashed;   /* strokes of paths have dashes */
    bool gliding;  /* shapes also drift by a fraction of a pixel, which differs in every frame */
    bool clipped;  /* the draws show only through bench_scene_window */
    bool shaped;   /* Weft's font has shaping enabled */
    FillKind fill;
    Calls calls;
    const WeftShader *(*shader)(void); /* or NULL */
    const void *shader_parameters;
    const WeftAreaShader *area_shader; /* run over the frame; or NULL */
    const char *screen_filter;         /* the name of a presenter's; or NULL */
    Slant slant;

    /* If not 0, the draws are tiles of MAP_TILE pixels on a grid, and Weft draws them as the part
     * that shows of a layer with this many cells each way, or as many as it takes. */
    int map_side;
} Look;

typedef enum ShapeKind {
    SHAPE_RECT,
    SHAPE_ROUNDED_RECT,
    SHAPE_CIRCLE,
    SHAPE_POINTS, /* a polygon if it is filled, otherwise a line through the points */
    SHAPE_PATH,   /* one of the scene's paths, with its origin at the corner of the box */
} ShapeKind;

typedef struct Shape {
    ShapeKind kind;
    WeftColor color;
    float line_width; /* 0 fills the shape; an outline lies inside the box */
    WeftArea box;
    float radius; /* of the corners, or of the circle */
    WeftVector points[MAX_SHAPE_POINTS];
    int point_count;
    int path;
    WeftColor corner_colors[3]; /* of a shaded triangle */
} Shape;

/* The gradient or pattern of a filled rectangle, rounded rectangle or circle. */
typedef struct Fill {
    WeftStop stops[MAX_FILL_STOPS];
    int stop_count;
    WeftVector from, to; /* of a linear gradient */
    WeftVector center;
    float radius, angle;
    int art; /* of a pattern */
    WeftTransform transform;
} Fill;

/* One line of ASCII text. */
typedef struct Label {
    char text[MAX_LABEL_LENGTH + 1];
    WeftPoint pen; /* where its baseline starts */
    float size;    /* pixels per em */
    WeftColor color;
} Label;

/* What the cost of a scene is set against. */
typedef enum Baseline {
    BASELINE_NONE,
    BASELINE_PLAIN,     /* the same draws with no look */
    BASELINE_PRESCALED, /* the prepared scene */
    BASELINE_DIRECT,    /* the same picture through CALLS_DIRECT */
    BASELINE_TURNED,    /* turned sprites of the same area, with crisp edges and no zoom levels */
    BASELINE_UNTRACKED,
    BASELINE_UNSHAPED,
    BASELINE_UNLIMITED, /* the same frames with room in the cache for all the art */
    BASELINE_SMALL_MAP, /* the same tiles from a layer of SMALL_MAP_SIDE */
    BASELINE_MEMCPY,
    BASELINE_MEMSET,
} Baseline;

/* What a folder held. All 0 for a scene that came from none. */
typedef struct Gathered {
    int files, skipped; /* read, and not */
    int sheets, sprites;
} Gathered;

typedef struct Scene Scene;
struct Scene {
    char *name;
    SceneKind kind;
    int width, height;
    WeftColor clear;
    WeftPoint hidden;  /* in frame 0, opaque art hides the clear from the origin up to this point */
    const char *lacks; /* if not NULL, why the scene cannot be drawn */

    Art *art;
    int art_count;
    WeftBytes *files; /* the image files that hold the art, if its loading is to be timed */
    int file_count;
    Gathered gathered;
    bool paletted; /* all art is indexed and crisp, so `palette-remap` draws it exactly */

    /* For calls that need one: all the art in one image, and where each piece lies in it. */
    Art atlas;
    WeftRect *sources;

    /* If not 0, the budget of Weft's cache, which can then evict the art and ask for it again. */
    size_t budget;

    Draw *draws;
    int draw_count; /* in one frame */
    int period;     /* if not 0, `draws` holds the draws of this many frames, which repeat */
    Pose *poses;    /* one for each draw, or NULL if the look uses none */
    Look look;

    Shape *shapes;
    int shape_count;
    Fill *fills; /* one for each shape, or NULL for FILL_COLOR */
    Curves *paths;
    int path_count;

    const char *font; /* the path of a TrueType file */
    Label *labels;
    int label_count;

    float blur_radius;
    WeftBlurQuality blur_quality;

    /* If not NULL, these are the frames, and only the name, the size and `typical` apply besides.
     */
    Recording *recording;

    bool typical; /* of a game's frames, and so not a test of one feature */
    bool solo;    /* it takes so much memory that only the first blitter draws it */
    Baseline baseline;

    /* Where a game could zoom, mirror or recolour its sprites beforehand, the peers get such
     * copies: this is the same picture as plain draws of them. NULL for other scenes. */
    Scene *prepared;
};

/* Frees all that the scene holds. */
void bench_scene_free(Scene *scene);

/* Takes over the art, and returns its number. */
int bench_scene_add_art(Scene *scene, Art art);
void bench_scene_add_draw(Scene *scene, Draw draw);

/* Takes over the bytes. */
void bench_scene_add_file(Scene *scene, WeftBytes file);

/* Adds `count` draws, all over the target and across its edges, of the art from `first` on. */
void bench_scene_scatter(Scene *scene, Dice *dice, int first, int count);

/* How many times `count` fits the scene as densely as it would fit 1920x1080; at least once. */
int bench_scene_share(const Scene *scene, int count);

/* The scene that Weft draws as the baseline; it borrows what it holds. False if there is none. */
bool bench_scene_twin(const Scene *scene, Scene *twin);

/* Sets `hidden` from the draws, for the scene and for its prepared one. */
void bench_scene_find_hidden(Scene *scene);

/* Whether the scene has shapes, and all are of one kind and filled with a colour. */
bool bench_scene_fills_only(const Scene *scene, ShapeKind kind);

/* What differs from one frame to the next. */
typedef struct Frame {
    const Draw *draws;
    WeftPoint drift;
    WeftVector shift; /* of shapes: the drift, and the fraction by which they glide */

    /* The parts of the target in which the clear can show. A peer clears only these. */
    WeftRect clears[2];
    int clear_count;
} Frame;

/* Frames count from 0, without end. */
Frame bench_frame(const Scene *scene, int number);

/* The colours in which a team draws the entries of bench_palette(). */
WeftPalette bench_team_palette(const Scene *scene, int team);

static inline bool bench_is_transformed(const Look *look) {
    return look->turned || look->scaled;
}

/* Whether the scene has a look that no peer is asked to draw. */
static inline bool bench_is_only_for_weft(const Scene *scene) {
    return scene->baseline == BASELINE_TURNED || scene->look.shaped || scene->look.area_shader ||
           scene->look.screen_filter;
}

static inline bool bench_is_stretch(const Scene *scene) {
    return scene->kind == SCENE_STRETCH || scene->kind == SCENE_PRESENT;
}

static inline WeftPoint bench_place(const Draw *draw, WeftPoint drift) {
    return (WeftPoint){draw->x + drift.x * draw->pace, draw->y + drift.y * draw->pace};
}

static inline WeftVector bench_shape_center(const Shape *shape) {
    return (WeftVector){shape->box.x + shape->box.width / 2, shape->box.y + shape->box.height / 2};
}

/* A rounded rectangle whose four sides all cut through pixels. It hides 0.3% of a 1080p frame. */
static inline Shape bench_scene_window(const Scene *scene) {
    const WeftArea box = {0.5F, 0.5F, (float)scene->width - 1, (float)scene->height - 1};
    return (Shape){SHAPE_ROUNDED_RECT, .box = box,
                   .radius = (box.width < box.height ? box.width : box.height) / 18};
}

/* The shape that a peer fills, or strokes with a centred line, to draw this one. */
static inline Shape bench_shape_path(const Shape *shape) {
    Shape path = *shape;
    const float inset = shape->line_width / 2;
    path.box = (WeftArea){shape->box.x + inset, shape->box.y + inset, shape->box.width - 2 * inset,
                          shape->box.height - 2 * inset};
    path.radius -= inset;
    return path;
}

enum {
    QUAD_VERTICES = 6
};

/* Writes the two triangles that stretch `source` over `area`. */
void bench_quad_vertices(WeftArea area, WeftArea source, WeftColor color, WeftVertex *vertices);

/* Writes a filled rectangle or triangle as triangles, and returns the number of vertices. */
int bench_shape_vertices(const Shape *shape, const Look *look, WeftVertex *vertices);

/* From the pixels of a sprite of that size, turned and scaled at `place`, to the target's. */
WeftTransform bench_pose_transform(const Pose *pose, WeftPoint place, int width, int height);

#endif
