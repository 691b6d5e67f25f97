/* The functions that build the built-in scenes; catalog.c says what each is for. */
#ifndef WEFT_BENCH_BUILDERS_H
#define WEFT_BENCH_BUILDERS_H

#include "bench/scene.h"

/* sprites.c: plain draws. */
void bench_build_city(Scene *scene, Dice *dice);
void bench_build_army(Scene *scene, Dice *dice);
void bench_build_horde(Scene *scene, Dice *dice);
void bench_build_sparks(Scene *scene, Dice *dice);
void bench_build_clouds(Scene *scene, Dice *dice);
void bench_build_background(Scene *scene, Dice *dice);
void bench_build_parallax(Scene *scene, Dice *dice);
void bench_build_fog(Scene *scene, Dice *dice);
void bench_build_small_tiles(Scene *scene, Dice *dice);
void bench_build_particles(Scene *scene, Dice *dice);
void bench_build_variety(Scene *scene, Dice *dice);
void bench_build_edges(Scene *scene, Dice *dice);
void bench_build_tile_layer(Scene *scene, Dice *dice);
void bench_build_large_map(Scene *scene, Dice *dice);

/* Adds opaque square tiles that cover the target, however it drifts. */
void bench_add_tiles(Scene *scene, Dice *dice, int size);

/* Adds `kinds` creatures of about that size, and scatters `count` draws of them. */
void bench_add_creatures(Scene *scene, Dice *dice, int kinds, int size, int count);

/* effects.c: draws with a look. */
void bench_build_effect(Scene *scene, Dice *dice);
void bench_build_flip(Scene *scene, Dice *dice);
void bench_build_remap(Scene *scene, Dice *dice);
void bench_build_paletted(Scene *scene, Dice *dice);
void bench_build_zoom_in(Scene *scene, Dice *dice);
void bench_build_zoom_out(Scene *scene, Dice *dice);
void bench_build_zoom_fraction(Scene *scene, Dice *dice);
void bench_build_transformed(Scene *scene, Dice *dice);
void bench_build_bullet_hell(Scene *scene, Dice *dice);

/* Gives each draw a pose with what the scene's look asks for. */
void bench_add_poses(Scene *scene, Dice *dice);

/* looks.c: perspective, smooth edges, shaders over a whole frame, and screen filters. */
void bench_build_against_turned(Scene *scene, Dice *dice);
void bench_build_cards(Scene *scene, Dice *dice);
void bench_build_shrunk(Scene *scene, Dice *dice);
void bench_build_ground(Scene *scene, Dice *dice);
void bench_build_shaded_frame(Scene *scene, Dice *dice);
void bench_build_filtered(Scene *scene, Dice *dice);
void bench_build_fractional(Scene *scene, Dice *dice);
const WeftShader *bench_empty_shader(void);
extern const WeftAreaShader bench_ripple;

/* caching.c: parts of an atlas, and more art than the cache holds. */
void bench_build_tiles_and_units(Scene *scene, Dice *dice);
void bench_build_bars(Scene *scene, Dice *dice);
void bench_build_over_budget(Scene *scene, Dice *dice);

/* Packs all the art into the atlas, and sets the scene against one with separate sprites. */
void bench_add_atlas(Scene *scene);

/* figures.c: shapes and text. */
void bench_build_fills(Scene *scene, Dice *dice);
void bench_build_lines(Scene *scene, Dice *dice);
void bench_build_triangles(Scene *scene, Dice *dice);
void bench_build_small_polygons(Scene *scene, Dice *dice);
void bench_build_small_lines(Scene *scene, Dice *dice);
void bench_build_small_rects(Scene *scene, Dice *dice);
void bench_build_page(Scene *scene, Dice *dice);
void bench_build_titles(Scene *scene, Dice *dice);

/* paths.c: curves. */
void bench_build_small_paths(Scene *scene, Dice *dice);
void bench_build_large_paths(Scene *scene, Dice *dice);
void bench_build_strokes(Scene *scene, Dice *dice);
void bench_build_icons(Scene *scene, Dice *dice);

/* gradients.c: shapes with the fill that the look names. */
void bench_build_painted(Scene *scene, Dice *dice);

/* frames.c: work on whole frames. */
void bench_build_blur_full(Scene *scene, Dice *dice);
void bench_build_blur_downsampled(Scene *scene, Dice *dice);
void bench_build_few_moving(Scene *scene, Dice *dice);
void bench_build_all_moving(Scene *scene, Dice *dice);
void bench_build_scroll(Scene *scene, Dice *dice);
void bench_build_stretch_up(Scene *scene, Dice *dice);
void bench_build_stretch_down(Scene *scene, Dice *dice);
void bench_build_present(Scene *scene, Dice *dice);

#endif
