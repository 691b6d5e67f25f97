/* What SDL's render calls come down to, once their arguments are checked and the viewport and the
 * scale are applied: operations on textures, and draws in the pixels of the current target. A back
 * end calls no function of SDL's, and trusts its arguments. All alpha is straight. */
#ifndef WEFT_DROPIN_BACKEND_H
#define WEFT_DROPIN_BACKEND_H

#include <weft/weft.h>

#include <SDL_blendmode.h>
#include <SDL_stdinc.h>

/* Each back end's own texture starts with this. */
typedef struct BackendTexture {
    int width, height;
    bool opaque; /* its format has no alpha */
    bool target; /* it can be drawn into */
} BackendTexture;

/* What a draw paints with. */
typedef struct Brush {
    BackendTexture *texture; /* NULL for a fill, or a mesh with only colours */
    WeftColor color;         /* a fill's colour, or a copy's tint; white for a mesh */
    SDL_BlendMode blend;
    WeftFilter filter;
} Brush;

/* A rectangle of a texture, stretched over an area and then turned. */
typedef struct Copy {
    WeftRect source; /* within the texture, and not empty */
    WeftArea area;   /* a negative side mirrors */
    float degrees;   /* clockwise; if 0, the other two are unused */
    WeftVector center;
    float aspect; /* the turn takes place in units that are this many times as high as wide */
} Copy;

/* Triangles, with texture coordinates in the texture's pixels. */
typedef struct Mesh {
    const WeftVertex *vertices;
    size_t vertex_count;
    const uint32_t *indices; /* three for each triangle */
    size_t index_count;
} Mesh;

/* Each back end's own struct starts with this. A call that fails sets weft_error(); a draw that
 * fails is reported by the next `present`. */
typedef struct Backend Backend;
struct Backend {
    /* A texture of zero pixels, or NULL. */
    BackendTexture *(*create_texture)(Backend *backend, const BackendTexture *shape);
    /* The pixels have any direct-colour format, and fit at `at`. */
    WeftStatus (*update_texture)(Backend *backend, BackendTexture *texture, WeftPoint at,
                                 const WeftPixels *pixels);
    /* Never the current target. */
    void (*destroy_texture)(Backend *backend, BackendTexture *texture);

    /* NULL is the screen, as at first. A `set_clip` follows before the next draw. */
    WeftStatus (*set_target)(Backend *backend, BackendTexture *texture);
    void (*set_clip)(Backend *backend, WeftRect clip);

    /* Sets all of the target, whatever the clip. */
    void (*clear)(Backend *backend, WeftColor color);
    /* No side of an area is negative. */
    void (*fill)(Backend *backend, const Brush *brush, const WeftArea *areas, size_t count);
    void (*copy)(Backend *backend, const Brush *brush, const Copy *copy);
    void (*mesh)(Backend *backend, const Brush *brush, const Mesh *mesh);

    /* Copies the part of the target at `at` into ARGB8888 pixels, which fit there. */
    WeftStatus (*read)(Backend *backend, WeftPoint at, const WeftPixels *pixels);

    /* The screen has other pixels than before, of this size. Also called before the first draw. */
    void (*reset_screen)(Backend *backend, int width, int height);
    /* Finishes the frame. `changes` gets what changed on the screen since the last call; its
     * rectangles may overlap, and are valid until the next draw. */
    WeftStatus (*present)(Backend *backend, WeftDamage *changes);

    /* After all its textures. */
    void (*destroy)(Backend *backend);
};

typedef struct BackendOptions {
    WeftHost screen;          /* its `release` is not used */
    WeftCanvasOptions canvas; /* for the screen and every target */

    /* Others read and write the screen's pixels, so each draw on it is finished within its call. */
    bool shared_screen;
} BackendOptions;

/* The back end that draws with Weft, or NULL with the error set. */
Backend *weft_backend_create(const BackendOptions *options);

/* For that back end: as its `read`, but of any texture, or for NULL of the screen. */
WeftStatus weft_backend_read(Backend *backend, BackendTexture *shape, WeftPoint at,
                             const WeftPixels *pixels);

#endif
