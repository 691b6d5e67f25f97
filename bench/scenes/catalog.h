/* Where scenes come from: built in, from a scene file or a map, or from a folder of images. */
#ifndef WEFT_BENCH_CATALOG_H
#define WEFT_BENCH_CATALOG_H

#include "bench/scene.h"

typedef struct Recipe {
    const char *name;
    const char *summary;

    /* Fills in a scene that has its size, clear colour and look, and nothing else. */
    void (*build)(Scene *scene, Dice *dice);
    Look look;
    int width, height; /* unless the user chooses; 0 means 1920x1080 */
    bool main;         /* it is in the default run */
    bool typical, times_loading;
} Recipe;

/* The built-in scenes; NULL past the last. */
const Recipe *bench_recipe_at(int index);

/* Each of these fills in a scene that is zeroed but for its name and, if the user chose one, its
 * size. The caller frees it, also after a failure. */
WeftStatus bench_scene_build(Scene *scene, const Recipe *recipe);
WeftStatus bench_scene_open(Scene *scene, const char *path); /* either of the next two */
WeftStatus bench_scene_read(Scene *scene, const char *path);
WeftStatus bench_scene_read_map(Scene *scene, const char *path);
WeftStatus bench_scene_gather(Scene *scene, const char *folder);

/* Gives the scene a size unless it has one. */
void bench_scene_default_size(Scene *scene, int width, int height);

enum {
    DEFAULT_WIDTH = 1920,
    DEFAULT_HEIGHT = 1080
};

#define DEFAULT_CLEAR 0xff203040U

#endif
