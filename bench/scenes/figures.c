/* Scenes of shapes and of text. */
#define _POSIX_C_SOURCE 200809L

#include "bench/scenes/builders.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

/* Crisp shapes lie on whole pixels, as those of pixel art do. */
static float roll_length(const Scene *scene, Dice *dice, float low, float high) {
    const float length = bench_roll_float(dice, low, high);
    return scene->look.smooth ? length : floorf(length);
}

/* A shape of 12 to 96 pixels, opaque or translucent, with no points yet. */
static Shape roll_shape(const Scene *scene, Dice *dice, ShapeKind kind) {
    Shape shape = {.kind = kind, .color = bench_roll_color(dice)};
    if (bench_roll(dice, 0, 1)) shape.color = weft_color_fade(shape.color, 0.6F);
    shape.box.x = roll_length(scene, dice, -32, (float)scene->width);
    shape.box.y = roll_length(scene, dice, -32, (float)scene->height);
    shape.box.width = roll_length(scene, dice, 12, 96);
    shape.box.height = kind == SHAPE_CIRCLE ? shape.box.width : roll_length(scene, dice, 12, 96);
    shape.radius = fminf(shape.box.width, shape.box.height) / (kind == SHAPE_CIRCLE ? 2.0F : 4.0F);
    return shape;
}

static Shape roll_small_shape(const Scene *scene, Dice *dice) {
    Shape shape = roll_shape(scene, dice, SHAPE_POINTS);
    shape.box.width /= 2;
    shape.box.height /= 2;
    return shape;
}

/* Puts points evenly around the ellipse in the box, with every other one at `dent` of the way out.
 */
static void put_around(Shape *shape, Dice *dice, int count, float dent) {
    const WeftVector center = bench_shape_center(shape);
    const float start = bench_roll_float(dice, 0, 2 * WEFT_PI);
    shape->point_count = count;
    for (int i = 0; i < count; i++) {
        const WeftVector way =
            weft_vector_from_angle(start + 2 * WEFT_PI * (float)i / (float)count);
        const float reach = i % 2 ? dent / 2 : 0.5F;
        shape->points[i] = (WeftVector){center.x + way.x * reach * shape->box.width,
                                        center.y + way.y * reach * shape->box.height};
    }
}

/* Puts points from left to right like a graph's, in a box twice as wide. */
static void put_across(Shape *shape, Dice *dice, int count) {
    shape->point_count = count;
    for (int i = 0; i < count; i++) {
        const float across = 2 * shape->box.width * (float)i / (float)(count - 1);
        const float down = bench_roll_float(dice, 0, fminf(shape->box.width, shape->box.height));
        shape->points[i] = (WeftVector){shape->box.x + across, shape->box.y + down};
    }
}

static void start_shapes(Scene *scene, int count) {
    scene->kind = SCENE_SHAPES;
    scene->shape_count = bench_scene_share(scene, count);
    scene->shapes = bench_allocate(scene->shape_count, sizeof(Shape));
}

static void roll_shapes(Scene *scene, Dice *dice) {
    static const ShapeKind kinds[] = {SHAPE_RECT, SHAPE_ROUNDED_RECT, SHAPE_CIRCLE, SHAPE_POINTS,
                                      SHAPE_POINTS};
    start_shapes(scene, 2000);
    for (int i = 0; i < scene->shape_count; i++) {
        scene->shapes[i] = roll_shape(scene, dice, kinds[i % COUNT_OF(kinds)]);
    }
}

void bench_build_fills(Scene *scene, Dice *dice) {
    roll_shapes(scene, dice);
    for (int i = 0; i < scene->shape_count; i++) {
        Shape *shape = &scene->shapes[i];
        const bool star = i % 2;
        if (shape->kind == SHAPE_POINTS) put_around(shape, dice, star ? 10 : 3, star ? 0.45F : 1);
    }
}

void bench_build_lines(Scene *scene, Dice *dice) {
    roll_shapes(scene, dice);
    for (int i = 0; i < scene->shape_count; i++) {
        Shape *shape = &scene->shapes[i];
        shape->line_width = (float)bench_roll(dice, 1, 4);
        if (shape->kind == SHAPE_POINTS) put_across(shape, dice, i % 2 ? 5 : 2);
    }
}

void bench_build_small_polygons(Scene *scene, Dice *dice) {
    start_shapes(scene, 4000);
    for (int i = 0; i < scene->shape_count; i++) {
        Shape *shape = &scene->shapes[i];
        *shape = roll_small_shape(scene, dice);
        const int count = i % 4 == 3 ? 10 : bench_roll(dice, 3, 6);
        put_around(shape, dice, count, count == 10 ? 0.45F : 1);
    }
}

void bench_build_small_lines(Scene *scene, Dice *dice) {
    start_shapes(scene, 4000);
    for (int i = 0; i < scene->shape_count; i++) {
        Shape *shape = &scene->shapes[i];
        *shape = roll_small_shape(scene, dice);
        shape->line_width = (float)bench_roll(dice, 1, 4);
        if (i % 4 == 3) {
            put_across(shape, dice, 5);
        } else {
            put_around(shape, dice, 2, 1);
        }
    }
}

void bench_build_triangles(Scene *scene, Dice *dice) {
    start_shapes(scene, 4000);
    for (int i = 0; i < scene->shape_count; i++) {
        Shape *shape = &scene->shapes[i];
        *shape = roll_shape(scene, dice, SHAPE_POINTS);
        put_around(shape, dice, 3, 1);
        for (int j = 0; j < 3; j++) {
            shape->corner_colors[j] = bench_roll_color(dice) & (shape->color | ~WEFT_BLACK);
        }
    }
    scene->baseline = BASELINE_PLAIN;
}

void bench_build_small_rects(Scene *scene, Dice *dice) {
    start_shapes(scene, 20000);
    for (int i = 0; i < scene->shape_count; i++) {
        Shape *shape = &scene->shapes[i];
        *shape = roll_shape(scene, dice, SHAPE_RECT);
        shape->box.width = (float)bench_roll(dice, 2, 16);
        shape->box.height = (float)bench_roll(dice, 2, 16);
    }
    if (scene->look.calls != CALLS_DIRECT) scene->baseline = BASELINE_DIRECT;
}

/* Finds DejaVu Sans where Debian, Fedora, Arch, Alpine and FreeBSD keep it. */
static void start_text(Scene *scene) {
    static const char *const paths[] = {
        "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
        "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf", "/usr/share/fonts/TTF/DejaVuSans.ttf",
        "/usr/share/fonts/dejavu/DejaVuSans.ttf", "/usr/local/share/fonts/dejavu/DejaVuSans.ttf"};
    scene->kind = SCENE_TEXT;
    if (scene->look.shaped) scene->baseline = BASELINE_UNSHAPED;
    for (int i = 0; i < COUNT_OF(paths) && !scene->font; i++) {
        if (access(paths[i], R_OK) == 0) scene->font = paths[i];
    }
    if (!scene->font) scene->lacks = "no DejaVu Sans font";
}

/* Adds a label of up to `length` characters. No word has a ligature, which only some would set. */
static void add_label(Scene *scene, Dice *dice, Label label, size_t length) {
    static const char *const words[] = {"The",    "quick", "knight", "Valley", "of",  "jade",
                                        "wizard", "gold,", "1250",   "Tower.", "a",   "sphinx",
                                        "and",    "Level", "crumb",  "37%",    "you", "HP"};
    for (size_t used = 0;;) {
        const char *word = words[bench_roll(dice, 0, COUNT_OF(words) - 1)];
        if (used + 1 + strlen(word) > length) break;
        if (used > 0) label.text[used++] = ' ';
        memcpy(label.text + used, word, strlen(word) + 1);
        used += strlen(word);
    }
    scene->labels = bench_grow(scene->labels, scene->label_count, sizeof label);
    scene->labels[scene->label_count++] = label;
}

void bench_build_page(Scene *scene, Dice *dice) {
    const int line_height = 18;
    const int column_width = 480;
    start_text(scene);
    for (int x = DRIFT; x < scene->width + DRIFT; x += column_width) {
        for (int y = line_height; y < scene->height + line_height + DRIFT; y += line_height) {
            add_label(scene, dice, (Label){.pen = {x, y}, .size = 14, .color = 0xffe8e8e0},
                      MAX_LABEL_LENGTH);
        }
    }
}

void bench_build_titles(Scene *scene, Dice *dice) {
    start_text(scene);
    for (int i = bench_scene_share(scene, 250); i > 0; i--) {
        Label label = {.color = bench_roll_color(dice)};
        label.size = 8 * (float)bench_roll(dice, 3, 8);
        label.pen.x = bench_roll(dice, -64, scene->width);
        label.pen.y = bench_roll(dice, 0, scene->height + 32);
        add_label(scene, dice, label, 16);
    }
}
