/* What the readers of the user's files share. */
#ifndef WEFT_BENCH_READING_H
#define WEFT_BENCH_READING_H

#include "bench/scene.h"

#include <weft/import.h>

/* The first `length` bytes of `folder`, a slash unless that is none, and `name`; for free(). */
char *bench_join_path(const char *folder, size_t length, const char *name);

/* Reads an image for weft_image_free, and gives the scene the file's bytes if that works. */
WeftStatus bench_decode(Scene *scene, const char *path, WeftImage *image);

/* Adds to the count of a scene's pixels, and fails once that is past the limit. */
WeftStatus bench_count_pixels(double *pixels, int width, int height);

/* For an importer's options: reads a file, and notes it as one that must not be written over. */
WeftStatus bench_read_input(void *user, const char *path, size_t limit, WeftBytes *bytes);

#endif
