#include "bench/scenes/catalog.h"

#include "bench/loading.h"
#include "bench/scenes/builders.h"
#include "src/cli/files.h"

static const WeftDissolve dissolve = {.amount = 0.3F, .grain = 2, .edge = 0xffff8020};
static const WeftScanlines scanlines = {.strength = 0.5F};
static const WeftPosterize posterize = {.levels = 4};

static const Recipe recipes[] = {
    {"city", "isometric ground, buildings and trees", .build = bench_build_city, .main = true,
     .typical = true, .times_loading = true},
    {"army", "units with soft shadows on tiles, sorted by depth", .build = bench_build_army,
     .main = true, .typical = true, .look = {.sorted = true}, .times_loading = true},
    {"horde", "units that cover the frame many times over", .build = bench_build_horde,
     .main = true, .typical = true},
    {"sparks", "20,000 glows of 5 to 24 pixels", .build = bench_build_sparks, .main = true,
     .typical = true},
    {"clouds", "smoke, translucent throughout", .build = bench_build_clouds, .main = true,
     .typical = true},

    {"background", "one opaque image as large as the frame", .build = bench_build_background},
    {"parallax", "a sky and three layers of hills", .build = bench_build_parallax, .main = true},
    {"fog", "one translucent image as large as the frame", .build = bench_build_fog},
    {"tiles-8x8", "opaque 8-pixel tiles at 640x360", .build = bench_build_small_tiles, .width = 640,
     .height = 360},
    {"tiles-faded", "opaque 16-pixel tiles, faded", .build = bench_build_tile_layer,
     .look = {.faded = true}},
    {"tiles-additive", "the same, added to the target", .build = bench_build_tile_layer,
     .look = {.blend = WEFT_BLEND_ADD}},
    {"particles", "50,000 particles of 3 pixels", .build = bench_build_particles},
    {"variety", "5,000 different sprites", .build = bench_build_variety, .main = true},
    {"edges", "320x180, with sprites across its edges", .build = bench_build_edges, .width = 320,
     .height = 180},

    {"tint", "units and smoke, each with its own tint", .build = bench_build_effect, .main = true,
     .look = {.tinted = true}},
    {"additive", "the same, added to the target", .build = bench_build_effect,
     .look = {.blend = WEFT_BLEND_ADD}},
    {"shadow", "the same, as shadows", .build = bench_build_effect,
     .look = {.blend = WEFT_BLEND_SHADOW}},
    {"flip", "the same, mirrored", .build = bench_build_flip, .look = {.flipped = true}},
    {"remap-16", "indexed units in 8 teams, each changing 16 entries", .build = bench_build_remap,
     .look = {.remapped = RAMP_LENGTH}},
    {"remap-256", "the same, each team changing all 256", .build = bench_build_remap,
     .look = {.remapped = WEFT_PALETTE_SIZE}},
    {"palette-remap", "a city of indexed art with hard edges", .build = bench_build_paletted},
    {"zoom-in", "units at twice their size", .build = bench_build_zoom_in,
     .look = {.scaled = true, .filter = WEFT_FILTER_LEVELS}},
    {"zoom-out", "units at half their size", .build = bench_build_zoom_out,
     .look = {.scaled = true, .filter = WEFT_FILTER_LEVELS}},
    {"zoom-point", "units at 1.5 times their size, again and again",
     .build = bench_build_zoom_fraction, .look = {.scaled = true}},
    {"zoom-bilinear", "the same, filtered", .build = bench_build_zoom_fraction,
     .look = {.scaled = true, .filter = WEFT_FILTER_BILINEAR}},
    {"scale-point", "units, each with its own scale", .build = bench_build_transformed,
     .look = {.scaled = true}},
    {"scale-bilinear", "the same, filtered", .build = bench_build_transformed,
     .look = {.scaled = true, .filter = WEFT_FILTER_BILINEAR}},
    {"rotate-point", "units, each with its own angle", .build = bench_build_transformed,
     .look = {.turned = true}},
    {"rotate-bilinear", "the same, filtered", .build = bench_build_transformed, .main = true,
     .look = {.turned = true, .filter = WEFT_FILTER_BILINEAR}},
    {"bullet-hell", "50,000 bullets, each with its own angle and tint",
     .build = bench_build_bullet_hell, .look = {.turned = true, .tinted = true}},

    {"rotate-smooth", "the scene rotate-bilinear, with smooth edges",
     .build = bench_build_against_turned,
     .look = {.turned = true, .smooth = true, .filter = WEFT_FILTER_BILINEAR}},
    {"rotate-shrunk", "large units, turned and shrunk by bilinear levels",
     .build = bench_build_shrunk,
     .look = {.turned = true, .scaled = true, .filter = WEFT_FILTER_BILINEAR_LEVELS}},
    {"perspective-units", "units of about 64 pixels, each on a quad",
     .build = bench_build_against_turned, .look = {.turned = true, .slant = SLANT_QUADS}},
    {"perspective-bilinear", "the same, filtered", .build = bench_build_against_turned,
     .look = {.turned = true, .slant = SLANT_QUADS, .filter = WEFT_FILTER_BILINEAR}},
    {"perspective-cards", "opaque cards of 256 pixels, each on a quad", .build = bench_build_cards,
     .look = {.turned = true, .slant = SLANT_QUADS}},
    {"ground", "a Mode 7 ground that fills the frame", .build = bench_build_ground,
     .look = {.turned = true, .slant = SLANT_GROUND}},
    {"ground-bilinear", "the same, by bilinear levels", .build = bench_build_ground,
     .look = {.turned = true, .slant = SLANT_GROUND, .filter = WEFT_FILTER_BILINEAR_LEVELS}},

    {"shader-dissolve", "units and smoke through the dissolve shader", .build = bench_build_effect,
     .look = {.shader = weft_shader_dissolve, .shader_parameters = &dissolve}},
    {"shader-scanlines", "the same through the scanlines shader", .build = bench_build_effect,
     .look = {.shader = weft_shader_scanlines, .shader_parameters = &scanlines}},
    {"shader-posterize", "the same through the posterize shader", .build = bench_build_effect,
     .look = {.shader = weft_shader_posterize, .shader_parameters = &posterize}},
    {"shader-empty", "the same through a shader that does nothing", .build = bench_build_effect,
     .look = {.shader = bench_empty_shader}},
    {"shader-frame-empty", "1280x720; one opaque image through that shader",
     .build = bench_build_shaded_frame, .look = {.shader = bench_empty_shader}, .width = 1280,
     .height = 720},
    {"shader-frame-posterize", "the same through the posterize shader",
     .build = bench_build_shaded_frame,
     .look = {.shader = weft_shader_posterize, .shader_parameters = &posterize}, .width = 1280,
     .height = 720},
    {"shader-frame-ripple", "the same image, then an area shader that shifts rows",
     .build = bench_build_shaded_frame, .look = {.area_shader = &bench_ripple}, .width = 1280,
     .height = 720},

    {"crops", "tiles and units, as source rectangles of one atlas",
     .build = bench_build_tiles_and_units, .main = true, .look = {.calls = CALLS_CROPS}},
    {"crops-tint", "the scene tint, as source rectangles", .build = bench_build_effect,
     .look = {.calls = CALLS_CROPS, .tinted = true}},
    {"crops-flip", "the scene flip, as source rectangles", .build = bench_build_flip,
     .look = {.calls = CALLS_CROPS, .flipped = true}},
    {"crops-zoom", "units at twice their size, as source rectangles", .build = bench_build_zoom_in,
     .look = {.calls = CALLS_CROPS, .scaled = true}},
    {"crops-changing", "640x360; health bars whose rectangles change each frame",
     .build = bench_build_bars, .look = {.calls = CALLS_CROPS}, .width = 640, .height = 360},
    {"quads", "the scene crops, as two triangles a draw", .build = bench_build_tiles_and_units,
     .look = {.calls = CALLS_TRIANGLES}},
    {"quads-filled", "the scene rects-small, as two triangles a rectangle",
     .build = bench_build_small_rects, .look = {.calls = CALLS_TRIANGLES}},
    {"over-budget", "units whose art is four times the cache's budget",
     .build = bench_build_over_budget},

    {"tile-layer", "16-pixel tiles from a 128x128 layer, in one call",
     .build = bench_build_tile_layer, .look = {.map_side = SMALL_MAP_SIDE}},
    {"tile-layer-4096", "the same tiles from a 4096x4096 layer", .build = bench_build_large_map,
     .look = {.map_side = 4096}},

    {"shapes-crisp", "filled rectangles, circles, triangles and stars", .build = bench_build_fills},
    {"shapes-smooth", "the same, anti-aliased", .build = bench_build_fills, .main = true,
     .look = {.smooth = true}},
    {"lines-crisp", "lines and outlines, 1 to 4 pixels wide", .build = bench_build_lines},
    {"lines-smooth", "the same, anti-aliased", .build = bench_build_lines,
     .look = {.smooth = true}},
    {"polygons-small", "4,000 smooth polygons of 6 to 48 pixels",
     .build = bench_build_small_polygons, .look = {.smooth = true}},
    {"lines-small", "4,000 short smooth lines, 1 to 4 pixels wide",
     .build = bench_build_small_lines, .look = {.smooth = true}},
    {"rects-small", "20,000 rectangles of 2 to 16 pixels", .build = bench_build_small_rects},
    {"triangles-flat", "a list of 4,000 triangles, each of one colour",
     .build = bench_build_triangles, .look = {.calls = CALLS_TRIANGLES}},
    {"triangles-shaded", "the same, with a colour at each corner", .build = bench_build_triangles,
     .look = {.calls = CALLS_TRIANGLES, .shaded = true}},
    {"paths-small", "4,000 curved fills of 12 to 48 pixels, never cached",
     .build = bench_build_small_paths, .look = {.smooth = true, .gliding = true}},
    {"paths-large", "the same: 150 of 200 to 700 pixels", .build = bench_build_large_paths,
     .look = {.smooth = true, .gliding = true}},
    {"paths-stroked", "500 curved lines, 2 to 6 pixels wide, never cached",
     .build = bench_build_strokes, .look = {.smooth = true, .gliding = true}},
    {"paths-dashed", "the same, dashed", .build = bench_build_strokes,
     .look = {.smooth = true, .gliding = true, .dashed = true}},
    {"paths-icons", "4,000 draws of 40 small paths, on whole pixels", .build = bench_build_icons,
     .look = {.smooth = true}},
    {"text-small", "a frame full of 14-pixel text", .build = bench_build_page, .main = true},
    {"text-large", "words of 24 to 64 pixels in many colours", .build = bench_build_titles},
#ifdef WITH_SHAPING
    {"text-shaped", "the scene text-small, through libweft-shaping", .build = bench_build_page,
     .look = {.shaped = true}},
#endif

    {"gradient-linear", "400 shapes, each with its own gradient of 2 to 4 stops",
     .build = bench_build_painted, .look = {.smooth = true, .fill = FILL_LINEAR}},
    {"gradient-radial", "the same, radial", .build = bench_build_painted,
     .look = {.smooth = true, .fill = FILL_RADIAL}},
    {"gradient-conic", "the same, conic", .build = bench_build_painted,
     .look = {.smooth = true, .fill = FILL_CONIC}},
    {"pattern", "the same shapes, with repeated sprites", .build = bench_build_painted,
     .look = {.smooth = true, .fill = FILL_PATTERN}},
    {"pattern-turned", "the same, turned and filtered", .build = bench_build_painted,
     .look = {.smooth = true, .fill = FILL_PATTERN, .filter = WEFT_FILTER_BILINEAR}},
    {"clip-rounded", "units and smoke under a smooth rounded clip", .build = bench_build_effect,
     .look = {.clipped = true}},

    {"blur-full", "a blur of the whole frame, radius 16", .build = bench_build_blur_full},
    {"blur-downsampled", "the same at a lower resolution", .build = bench_build_blur_downsampled},
    {"damage-few", "4,000 draws with damage tracking; 20 move", .build = bench_build_few_moving,
     .look = {.tracked = true}},
    {"damage-all", "the same; all move", .build = bench_build_all_moving,
     .look = {.tracked = true}},
    {"scroll", "the same; the view scrolls, and 20 move within it", .build = bench_build_scroll,
     .look = {.tracked = true, .scrolled = true}},
    {"stretch-up", "changing pixels, from 1280x720 to the whole frame",
     .build = bench_build_stretch_up},
    {"stretch-up-bilinear", "the same, filtered", .build = bench_build_stretch_up, .main = true,
     .look = {.filter = WEFT_FILTER_BILINEAR}},
    {"stretch-down", "changing pixels, from 2560x1440 to the whole frame",
     .build = bench_build_stretch_down},
    {"stretch-down-bilinear", "the same, filtered", .build = bench_build_stretch_down,
     .look = {.filter = WEFT_FILTER_BILINEAR}},
    {"present", "a 320x180 frame shown at six times its size", .build = bench_build_present},
    {"present-scanlines", "the same, with scanlines", .build = bench_build_filtered,
     .look = {.screen_filter = "scanlines"}},
    {"present-crt", "the same, as a flat CRT", .build = bench_build_filtered,
     .look = {.screen_filter = "crt"}},
    {"present-curved", "the same, as a curved CRT", .build = bench_build_filtered,
     .look = {.screen_filter = "curved"}},
    {"present-sharp", "a frame shown at 4.5 times its size by sharp bilinear",
     .build = bench_build_fractional, .look = {.screen_filter = "sharp"}},
};

const Recipe *bench_recipe_at(int index) {
    return index < COUNT_OF(recipes) ? &recipes[index] : NULL;
}

void bench_scene_default_size(Scene *scene, int width, int height) {
    if (scene->width > 0) return;
    scene->width = width;
    scene->height = height;
}

/* Art that covers the frame however it drifts is larger than the frame. */
static bool passes_limit(const Scene *scene) {
    for (int i = 0; i < scene->art_count; i++) {
        if (scene->art[i].width > WEFT_MAX_SIDE || scene->art[i].height > WEFT_MAX_SIDE) {
            return true;
        }
    }
    return scene->width > WEFT_MAX_SIDE || scene->height > WEFT_MAX_SIDE;
}

WeftStatus bench_scene_build(Scene *scene, const Recipe *recipe) {
    bench_scene_default_size(scene, recipe->width, recipe->height);
    bench_scene_default_size(scene, DEFAULT_WIDTH, DEFAULT_HEIGHT);
    scene->clear = DEFAULT_CLEAR;
    scene->look = recipe->look;
    scene->typical = recipe->typical;
    recipe->build(scene, &(Dice){1});
    if (scene->look.calls != CALLS_DIRECT && scene->art_count > 0 && !scene->sources) {
        bench_add_atlas(scene);
    }
    if (passes_limit(scene)) scene->lacks = "too large at this size";
    if (scene->font && input_note(scene->font) != WEFT_OK) return weft_error_status();
    return recipe->times_loading ? bench_scene_make_files(scene) : WEFT_OK;
}
