/* A scene of the images and sheets in a folder, scattered over the frame. */
#define _POSIX_C_SOURCE 200809L

#include "bench/scenes/catalog.h"
#include "bench/scenes/reading.h"
#include "src/base/file.h"
#include "src/cli/command.h"

#include <dirent.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum {
    MOST_SCATTERED = 20000,
    SCATTERED_COVER = 4, /* how many times the boxes of scattered sprites cover the frame */
};

typedef enum Use {
    USE_NONE,
    USE_OPENED, /* by the sheet that is being loaded */
    USE_SHEET,  /* it is a sheet, or an image of one */
    USE_SPRITE,
} Use;

typedef struct File {
    char *path;
    FileId id;
    Use use;
} File;

typedef struct Gathering {
    Scene *scene;
    File *files;
    int count;
    double pixels;
} Gathering;

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

static bool ends_in(const char *path, const char *ending) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, ending) == 0;
}

static bool names_an_image(const char *path) {
    static const char *const endings[] = {".png", ".jpg", ".jpeg", ".bmp", ".tga", ".gif"};
    for (int i = 0; i < COUNT_OF(endings); i++) {
        if (ends_in(path, endings[i])) return true;
    }
    return false;
}

/* Links to folders are not followed, as they may lead in a circle. */
static WeftStatus list_folder(Gathering *gathering, const char *folder) {
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_visible, alphasort);
    if (count < 0) return weft_fail(WEFT_ERROR_FILE, "%s: %s", folder, strerror(errno));
    WeftStatus status = WEFT_OK;
    for (int i = 0; i < count && status == WEFT_OK; i++) {
        File file = {.path = bench_join_path(folder, strlen(folder), entries[i]->d_name)};
        struct stat about;
        if (lstat(file.path, &about) == 0 && S_ISDIR(about.st_mode)) {
            status = list_folder(gathering, file.path);
            free(file.path);
        } else if (weft_file_id(file.path, &file.id)) {
            gathering->files = bench_grow(gathering->files, gathering->count, sizeof file);
            gathering->files[gathering->count++] = file;
        } else {
            gathering->scene->gathered.skipped++;
            free(file.path);
        }
    }
    for (int i = 0; i < count; i++) free(entries[i]);
    free(entries);
    return status;
}

/* One broken file among a game's thousands does not stop the run. */
static WeftStatus skip(void) {
    complain(EXIT_DONE, "skipped %s", weft_error());
    return WEFT_OK;
}

static WeftStatus read_for_sheet(void *user, const char *path, size_t limit, WeftBytes *bytes) {
    const Gathering *gathering = user;
    FileId id;
    const bool exists = weft_file_id(path, &id);
    for (int i = 0; exists && i < gathering->count; i++) {
        File *file = &gathering->files[i];
        const bool same = file->id.device == id.device && file->id.number == id.number;
        if (same && file->use == USE_NONE) file->use = USE_OPENED;
    }
    return bench_read_input(NULL, path, limit, bytes);
}

static WeftStatus add_frames(Gathering *gathering, const WeftSheet *sheet) {
    for (int i = 0; i < weft_sheet_count(sheet); i++) {
        WeftSprite *sprite = weft_sheet_sprite(sheet, i);
        const WeftPoint size = {weft_sprite_width(sprite), weft_sprite_height(sprite)};
        if (bench_count_pixels(&gathering->pixels, size.x, size.y) != WEFT_OK) {
            return weft_error_status();
        }
        const Art art = bench_art_create(size.x, size.y);
        const WeftPixels pixels = bench_art_pixels(&art, WEFT_FORMAT_ARGB8888);
        const WeftStatus status = weft_sprite_read(sprite, &pixels);
        bench_art_unpremultiply(&art);
        bench_scene_add_art(gathering->scene, bench_art_trim(art));
        if (status != WEFT_OK) return status;
    }
    gathering->scene->gathered.sheets++;
    return WEFT_OK;
}

/* JSON of any other kind is passed over. */
static WeftStatus add_if_sheet(Gathering *gathering, const char *path) {
    WeftFileKind kind = WEFT_FILE_IMAGE;
    const WeftImportOptions noting = {.read = bench_read_input};
    if (weft_import_identify(path, &noting, &kind) != WEFT_OK || kind != WEFT_FILE_SHEET) {
        return WEFT_OK;
    }
    WeftSpriteCache *cache = weft_cache_create(NULL);
    WeftSheet *sheet =
        weft_sheet_load(cache, path, &(WeftImportOptions){read_for_sheet, gathering});
    const WeftStatus status = sheet ? add_frames(gathering, sheet) : skip();
    for (int i = 0; i < gathering->count; i++) {
        File *file = &gathering->files[i];
        if (file->use == USE_OPENED) file->use = sheet ? USE_SHEET : USE_NONE;
    }
    weft_sheet_destroy(sheet);
    weft_cache_destroy(cache);
    return status == WEFT_OK ? WEFT_OK : weft_fail(status, "%s: %s", path, weft_error());
}

/* The image of a sheet is decoded too, for the time that loading takes, but is no sprite. */
static WeftStatus add_image(Gathering *gathering, File *file) {
    WeftImage image;
    if (bench_decode(gathering->scene, file->path, &image) != WEFT_OK) return skip();
    WeftStatus status = WEFT_OK;
    if (file->use == USE_NONE) {
        file->use = USE_SPRITE;
        status = bench_count_pixels(&gathering->pixels, image.width, image.height);
    }
    if (file->use == USE_SPRITE && status == WEFT_OK) {
        const Art whole = bench_art_cut(&image, (WeftRect){0, 0, image.width, image.height});
        bench_scene_add_art(gathering->scene, bench_art_trim(whole));
    }
    weft_image_free(&image);
    return status == WEFT_OK ? WEFT_OK : weft_fail(status, "%s: %s", file->path, weft_error());
}

static WeftStatus add_files(Gathering *gathering) {
    WeftStatus status = WEFT_OK;
    for (int i = 0; i < gathering->count && status == WEFT_OK; i++) {
        const File *file = &gathering->files[i];
        if (file->use == USE_NONE && ends_in(file->path, ".json")) {
            status = add_if_sheet(gathering, file->path);
        }
    }
    Gathered *gathered = &gathering->scene->gathered;
    for (int i = 0; i < gathering->count && status == WEFT_OK; i++) {
        File *file = &gathering->files[i];
        if (names_an_image(file->path)) status = add_image(gathering, file);
        gathered->files += file->use != USE_NONE;
        gathered->skipped += file->use == USE_NONE;
    }
    gathered->sprites = gathering->scene->art_count;
    return status;
}

/* Scatters every sprite, and more of them until they cover the frame a few times. */
static void scatter_all(Scene *scene) {
    double pixels = 0;
    for (int i = 0; i < scene->art_count; i++) {
        pixels += (double)scene->art[i].width * scene->art[i].height;
    }
    const double rounds = (double)SCATTERED_COVER * scene->width * scene->height / pixels;
    const double count = fmax(fmin(rounds * scene->art_count, MOST_SCATTERED), scene->art_count);
    bench_scene_scatter(scene, &(Dice){1}, 0, (int)count);
}

WeftStatus bench_scene_gather(Scene *scene, const char *folder) {
    Gathering gathering = {.scene = scene};
    WeftStatus status = list_folder(&gathering, folder);
    if (status == WEFT_OK) status = add_files(&gathering);
    for (int i = 0; i < gathering.count; i++) free(gathering.files[i].path);
    free(gathering.files);
    if (status != WEFT_OK) return status;
    if (scene->art_count == 0) {
        return weft_fail(WEFT_ERROR_DATA,
                         "%s: no PNG, JPEG, BMP, TGA or GIF file in it can be read", folder);
    }
    bench_scene_default_size(scene, DEFAULT_WIDTH, DEFAULT_HEIGHT);
    scene->clear = DEFAULT_CLEAR;
    scene->typical = true;
    scatter_all(scene);
    return WEFT_OK;
}
