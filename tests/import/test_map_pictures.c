/* Real maps against the pictures that Tiled 1.8.2 made of them. */
#include "tests/support/test.h"

#include <weft/import_map.h>

#include <math.h>
#include <stdlib.h>

typedef struct Sample {
    const char *path;
    int tolerance; /* of a premultiplied channel: more than 0 where there is blending */
    int strays;    /* pixels in stretched or turned tile objects that Qt takes from a neighbour */

    /* Tiled's exporter failed to load templates, and drew a grey box for these objects. */
    int templated[10];
} Sample;

static const Sample samples[] = {
    {.path = "bevy/maps/isometric/finite_diamond.derived.tmj", .tolerance = 1},
    {.path = "bevy/maps/isometric/finite_diamond.tmx", .tolerance = 1},
    {.path = "bevy/maps/isometric/infinite_diamond.tmx", .tolerance = 1},
    {.path = "excalibur/example/formats/example-city-gzip.tmx"},
    {.path = "excalibur/example/formats/example-city-zlib.tmx"},
    {.path = "excalibur/example/formats/example-city.json"},
    {.path = "excalibur/example/formats/test-gzip.json"},
    {.path = "excalibur/example/formats/test-spacing.json"},
    {.path = "excalibur/example/formats/test-v1-external.json"},
    {.path = "excalibur/example/formats/test-v1.json"},
    {.path = "excalibur/example/formats/test-zlib.json"},
    {.path = "excalibur/example/orthogonal-infinite/orthogonal-infinite.tmj", .templated = {2}},
    {.path = "excalibur/test/unit/tiled/parser-spec/orthogonal-complex.tmj",
     .tolerance = 2,
     .strays = 1},
    {.path = "excalibur/test/unit/tiled/parser-spec/orthogonal-complex.tmx",
     .tolerance = 2,
     .strays = 1},
    {.path = "melonjs/perspective_walls.tmx"},
    {.path = "phaser-platformer/tilemaps/platformer.json"},
    {.path = "phaser-platformer/tilemaps/platformer.tmx"},
    {.path = "pytiled/map_tests/hexagonal/map.json"},
    {.path = "pytiled/map_tests/hexagonal/map.tmx"},
    {.path = "rs-tiled/folder/tiled_relative_paths.tmx"},
    {.path = "rs-tiled/tiled_base64.derived.tmj"},
    {.path = "rs-tiled/tiled_base64.tmx"},
    {.path = "rs-tiled/tiled_base64_gzip.tmx"},
    {.path = "rs-tiled/tiled_base64_zlib.tmx"},
    {.path = "rs-tiled/tiled_base64_zlib_infinite.tmx"},
    {.path = "rs-tiled/tiled_base64_zstandard.tmx"},
    {.path = "rs-tiled/tiled_csv.tmx"},
    {.path = "rs-tiled/tiled_flipped.derived.tmj"},
    {.path = "rs-tiled/tiled_flipped.tmx"},
    {.path = "rs-tiled/tiled_group_layers.derived.tmj"},
    {.path = "rs-tiled/tiled_group_layers.tmx"},
    {.path = "rs-tiled/tiled_xml.tmx"},
    {.path = "sticker-knight/map/sandbox.tmx",
     .tolerance = 2,
     .strays = 31,
     .templated = {58, 111, 182, 190, 191, 192, 200, 201, 202}},
    {.path = "sticker-knight/ui/title.json", .tolerance = 2, .strays = 1615},
    {.path = "tileson/test-maps/feature_111_demo_map.json"},
    {.path = "tileson/test-maps/issues/issue_113.json"},
    {.path = "tileson/test-maps/margin-space-map.json"},
};

static WeftImage load_expected(const char *path) {
    Path picture = data_path("inputs/expected/maps/%s.png", path);
    char *name = picture.text + strlen(picture.text) - strlen(path) - strlen(".png");
    while ((name = strchr(name, '/'))) *name = '_';
    WeftImage image;
    assert_ok(weft_image_load(picture.text, &image));
    return image;
}

/* The pixels that an object can touch, with `margin` around them. */
static WeftRect box_of(const WeftMap *map, const WeftMapLayer *layer, const WeftMapObject *object,
                       int margin) {
    const WeftRect bounds = weft_map_info(map)->bounds;
    WeftTransform transform = weft_map_object_transform(map, object);
    transform.tx += layer->offset.x - (float)bounds.x;
    transform.ty += layer->offset.y - (float)bounds.y;
    const WeftVector corners[] = {{0, 0}, {object->size.x, 0}, {0, object->size.y}, object->size};
    WeftVector low = {INFINITY, INFINITY};
    WeftVector high = {-INFINITY, -INFINITY};
    for (int i = 0; i < 4 + object->point_count; i++) {
        const WeftVector at =
            weft_transform_apply(transform, i < 4 ? corners[i] : object->points[i - 4]);
        low = (WeftVector){fminf(low.x, at.x), fminf(low.y, at.y)};
        high = (WeftVector){fmaxf(high.x, at.x), fmaxf(high.y, at.y)};
    }
    const WeftRect box = {(int)low.x - margin, (int)low.y - margin,
                          (int)(high.x - low.x) + 2 * margin, (int)(high.y - low.y) + 2 * margin};
    return weft_rect_intersect(box, (WeftRect){0, 0, bounds.width, bounds.height});
}

typedef enum Mark {
    MARK_PLAIN,
    MARK_SAMPLED, /* by a stretched or turned tile object */
    MARK_OUTLINED,
} Mark;

static bool is_templated(const Sample *sample, const WeftMapObject *object) {
    for (const int *id = sample->templated; *id; id++) {
        if (*id == object->id) return true;
    }
    return false;
}

static Mark mark_of(const WeftMap *map, const WeftMapObject *object) {
    if (object->kind != WEFT_OBJECT_TILE) return MARK_OUTLINED;
    const WeftVector own = weft_tileset_look(weft_map_info(map)->tileset, object->tile, 0).size;
    const bool plain = object->angle == 0 && object->size.x == own.x && object->size.y == own.y;
    return plain ? MARK_PLAIN : MARK_SAMPLED;
}

static void mark_box(uint8_t *marks, const WeftMap *map, WeftRect box, Mark mark) {
    for (int y = box.y; y < box.y + box.height; y++) {
        uint8_t *row = marks + (ptrdiff_t)y * weft_map_info(map)->bounds.width;
        for (int x = box.x; x < box.x + box.width; x++) {
            if (row[x] < mark) row[x] = (uint8_t)mark;
        }
    }
}

/* A Mark for each pixel, for free. */
static uint8_t *mark_objects(const Sample *sample, const WeftMap *map) {
    const WeftMapInfo *info = weft_map_info(map);
    uint8_t *marks = calloc((size_t)info->bounds.width, (size_t)info->bounds.height);
    for (int i = 0; marks && i < info->layer_count; i++) {
        const WeftMapLayer *layer = weft_map_layer(map, i);
        for (int j = 0; j < layer->object_count; j++) {
            const WeftMapObject *object = &layer->objects[j];
            const bool templated = is_templated(sample, object);
            /* Tiled draws a pin for a point, and a box around a shape with no size. */
            const int margin = templated || (object->size.x == 0 && !object->points) ? 33 : 6;
            mark_box(marks, map, box_of(map, layer, object, margin),
                     templated ? MARK_OUTLINED : mark_of(map, object));
        }
    }
    return marks;
}

static int distance(uint32_t pixel, const uint8_t *rgba) {
    int most = abs((int)(pixel >> 24) - rgba[3]);
    for (int i = 0; i < 3; i++) {
        const int apart = abs((int)(pixel >> (16 - 8 * i) & 255) - (rgba[i] * rgba[3] + 127) / 255);
        if (apart > most) most = apart;
    }
    return most;
}

static WeftPixels draw_whole(const WeftMap *map) {
    const WeftRect bounds = weft_map_info(map)->bounds;
    const WeftPixels pixels = make_pixels(bounds.width, bounds.height, WEFT_FORMAT_ARGB8888);
    WeftCanvas *canvas = weft_canvas_create(&pixels, &(WeftCanvasOptions){.threads = 1});
    weft_begin(canvas);
    weft_translate(canvas, (float)-bounds.x, (float)-bounds.y);
    weft_draw_map(canvas, map, &(WeftMapStyle){.ignore_parallax = true});
    assert_ok(weft_end(canvas));
    weft_canvas_destroy(canvas);
    return pixels;
}

static void compare(const Sample *sample, const uint32_t *actual, const WeftImage *expected,
                    const uint8_t *marks) {
    const int count = expected->width * expected->height;
    int outlined = 0;
    int strays = 0;
    for (int i = 0; i < count; i++) {
        const uint8_t *rgba = expected->rgba + (ptrdiff_t)i * 4;
        outlined += marks[i] == MARK_OUTLINED;
        if (marks[i] == MARK_OUTLINED || (actual[i] == 0 && rgba[3] == 0)) continue;
        if (distance(actual[i], rgba) <= sample->tolerance) continue;
        if (marks[i] == MARK_PLAIN) {
            ck_abort_msg("%s: (%d, %d) is %d off", sample->path, i % expected->width,
                         i / expected->width, distance(actual[i], rgba));
        }
        strays++;
    }
    ck_assert_msg(strays <= sample->strays, "%s: %d pixels differ", sample->path, strays);
    ck_assert_msg(outlined < count / 2, "%s: shapes hide %d pixels", sample->path, outlined);
}

START_TEST(a_map_looks_as_it_does_in_tiled) {
    const Sample *sample = &samples[_i];
    WeftSpriteCache *cache = weft_cache_create(NULL);
    WeftMap *map = weft_map_load(cache, data_path("inputs/maps/%s", sample->path).text, NULL);
    assert_made(map);
    WeftImage expected = load_expected(sample->path);
    WeftPixels actual = draw_whole(map);
    ck_assert_msg(actual.width == expected.width && actual.height == expected.height, "%s is %dx%d",
                  sample->path, actual.width, actual.height);
    uint8_t *marks = mark_objects(sample, map);
    ck_assert_ptr_nonnull(marks);
    compare(sample, actual.data, &expected, marks);
    free(marks);
    free_pixels(&actual);
    weft_image_free(&expected);
    weft_map_destroy(map);
    weft_cache_destroy(cache);
}

void add_tests(TCase *tests) {
    if (!have_test_data("maps against Tiled's pictures")) return;
    tcase_add_loop_test(tests, a_map_looks_as_it_does_in_tiled, 0,
                        sizeof samples / sizeof *samples);
}
