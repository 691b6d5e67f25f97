/* An animated GIF as a sheet. giflib decodes each image, and they are put together here as web
 * browsers do it: the screen starts transparent, and is cleared to transparent. */
#include "src/import/sheet_formats.h"

#include <gif_lib.h>
#include <string.h>

typedef struct GifReader {
    WeftBytes rest; /* of the file */
    GifFileType *gif;
    SheetTarget target;
    GraphicsControlBlock control; /* for the next image */
    int repeat;
    int frame_count;
    int64_t image_pixels; /* of all images, with what lies off the screen */
    WeftImage screen;     /* its indices count only if no image has a palette of its own */
    bool has_own_palettes;
    uint8_t *saved; /* the screen's colours and then its indices, from before an image */
} GifReader;

static const GraphicsControlBlock no_control = {.TransparentColor = NO_TRANSPARENT_COLOR};

static int read_bytes(GifFileType *gif, GifByteType *bytes, int count) {
    GifReader *reader = gif->UserData;
    const size_t size = (size_t)count < reader->rest.size ? (size_t)count : reader->rest.size;
    memcpy(bytes, reader->rest.data, size);
    reader->rest = (WeftBytes){reader->rest.data + size, reader->rest.size - size};
    return (int)size;
}

static WeftStatus fail_with(int code) {
    if (code == D_GIF_ERR_NOT_ENOUGH_MEM) return weft_fail(WEFT_ERROR_MEMORY, "out of memory");
    if (code == D_GIF_ERR_READ_FAILED) return weft_fail(WEFT_ERROR_DATA, "the GIF is cut short");
    const char *cause = GifErrorString(code);
    return weft_fail(WEFT_ERROR_DATA, "broken GIF: %s", cause ? cause : "its data is wrong");
}

/* A block starts with its length. A GIF counts the loops after the first, and 0 means no end. */
static WeftStatus read_extension(GifReader *reader) {
    int code = 0;
    GifByteType *block = NULL;
    if (!DGifGetExtension(reader->gif, &code, &block)) return fail_with(reader->gif->Error);
    if (block && code == GRAPHICS_EXT_FUNC_CODE) {
        DGifExtensionToGCB(block[0], block + 1, &reader->control);
    }
    const bool loops = block && code == APPLICATION_EXT_FUNC_CODE && block[0] == 11 &&
                       memcmp(block + 1, "NETSCAPE2.0", 11) == 0;
    while (block) {
        if (!DGifGetExtensionNext(reader->gif, &block)) return fail_with(reader->gif->Error);
        if (!loops || !block || block[0] < 3 || block[1] != 1) continue;
        const int count = block[2] | block[3] << 8;
        reader->repeat = count > 0 ? count + 1 : 0;
    }
    return WEFT_OK;
}

typedef WeftStatus (*ImageReader)(GifReader *reader);

/* Many GIFs lack their last byte, the terminator. */
static WeftStatus walk_records(GifReader *reader, ImageReader read_image) {
    WeftStatus status = WEFT_OK;
    for (int frame = 1; status == WEFT_OK && reader->rest.size > 0;) {
        GifRecordType type = UNDEFINED_RECORD_TYPE;
        if (!DGifGetRecordType(reader->gif, &type)) return fail_with(reader->gif->Error);
        if (type == TERMINATE_RECORD_TYPE) break;
        if (type == EXTENSION_RECORD_TYPE) {
            status = read_extension(reader);
            continue;
        }
        status =
            DGifGetImageHeader(reader->gif) ? read_image(reader) : fail_with(reader->gif->Error);
        if (status != WEFT_OK) weft_fail(status, "frame %d: %s", frame, weft_error());
        reader->control = no_control;
        frame++;
    }
    return status;
}

static WeftStatus walk(GifReader *reader, WeftBytes bytes, ImageReader read_image) {
    int code = 0;
    reader->rest = bytes;
    reader->control = no_control;
    reader->gif = DGifOpen(reader, read_bytes, &code);
    if (!reader->gif) return fail_with(code == D_GIF_SUCCEEDED ? D_GIF_ERR_READ_FAILED : code);
    const WeftStatus status = walk_records(reader, read_image);
    DGifCloseFile(reader->gif, &code);
    return status;
}

static int larger(int a, int b) {
    return a > b ? a : b;
}

/* The first pass decodes nothing. The screen grows to hold the first image, as in a browser. */
static WeftStatus survey_image(GifReader *reader) {
    GifFileType *gif = reader->gif;
    const GifImageDesc *image = &gif->Image;
    WeftImage *screen = &reader->screen;
    if (reader->frame_count++ == 0) {
        screen->width = larger(gif->SWidth, image->Left + image->Width);
        screen->height = larger(gif->SHeight, image->Top + image->Height);
    }
    if (!image->ColorMap && !gif->SColorMap) return weft_fail(WEFT_ERROR_DATA, "it has no palette");
    reader->has_own_palettes |= image->ColorMap != NULL;
    reader->image_pixels += (int64_t)image->Width * image->Height;
    if (reader->frame_count > WEFT_MAX_SHEET_FRAMES ||
        reader->image_pixels > WEFT_MAX_SHEET_PIXELS) {
        return weft_fail(WEFT_ERROR_LIMIT, "the GIF is over the limit of %d frames or %d pixels",
                         WEFT_MAX_SHEET_FRAMES, WEFT_MAX_SHEET_PIXELS);
    }
    for (GifByteType *block = (GifByteType[1]){0}; block;) {
        if (!DGifGetCodeNext(gif, &block)) return fail_with(gif->Error);
    }
    return weft_sheet_check_size(reader->frame_count, screen->width, screen->height);
}

/* An index past the file's colours is black. */
static WeftPalette palette_of(const ColorMapObject *map) {
    WeftPalette palette = {.count = WEFT_PALETTE_SIZE};
    for (int i = 0; i < WEFT_PALETTE_SIZE; i++) {
        const GifColorType color = i < map->ColorCount ? map->Colors[i] : (GifColorType){0};
        palette.colors[i] = weft_color_rgb(color.Red, color.Green, color.Blue);
    }
    return palette;
}

/* The row that is stored at a position: every 8th, those between, then every 4th and every 2nd. */
static int interlaced_row(int position, int height) {
    static const int firsts[] = {0, 4, 2, 1};
    static const int steps[] = {8, 8, 4, 2};
    int pass = 0;
    for (; pass < 3; pass++) {
        const int rows = (height - firsts[pass] + steps[pass] - 1) / steps[pass];
        if (position < rows) break;
        position -= rows;
    }
    return firsts[pass] + position * steps[pass];
}

static void put_row(GifReader *reader, const WeftPalette *palette, const uint8_t *row, int y) {
    const GifImageDesc *image = &reader->gif->Image;
    WeftImage *screen = &reader->screen;
    for (int x = 0; y < screen->height && x < image->Width && image->Left + x < screen->width;
         x++) {
        if (row[x] == reader->control.TransparentColor) continue;
        const size_t place = (size_t)y * (size_t)screen->width + (size_t)(image->Left + x);
        weft_store_rgba(screen->rgba + 4 * place, palette->colors[row[x]]);
        screen->indices[place] = row[x];
    }
}

static WeftStatus decode_image(GifReader *reader) {
    GifFileType *gif = reader->gif;
    const GifImageDesc *image = &gif->Image;
    if (image->Width == 0 || image->Height == 0) return weft_fail(WEFT_ERROR_DATA, "it is empty");
    const WeftPalette palette = palette_of(image->ColorMap ? image->ColorMap : gif->SColorMap);
    uint8_t *row = weft_allocate((size_t)image->Width, 1);
    if (!row) return WEFT_ERROR_MEMORY;
    int done = 0;
    for (; done < image->Height && DGifGetLine(gif, row, image->Width); done++) {
        const int y = image->Interlace ? interlaced_row(done, image->Height) : done;
        put_row(reader, &palette, row, image->Top + y);
    }
    weft_free(row);
    return done == image->Height ? WEFT_OK : fail_with(gif->Error);
}

static void clear_image_area(GifReader *reader) {
    const GifImageDesc *image = &reader->gif->Image;
    WeftImage *screen = &reader->screen;
    const WeftRect area =
        weft_rect_intersect((WeftRect){image->Left, image->Top, image->Width, image->Height},
                            (WeftRect){0, 0, screen->width, screen->height});
    for (int y = area.y; y < area.y + area.height; y++) {
        const size_t place = (size_t)y * (size_t)screen->width + (size_t)area.x;
        memset(screen->rgba + 4 * place, 0, 4 * (size_t)area.width);
        memset(screen->indices + place, 0, (size_t)area.width);
    }
}

/* Browsers show a frame of 10 ms or less for 100 ms, and GIFs rely on it. */
static WeftStatus add_frame(GifReader *reader) {
    WeftImage image = reader->screen;
    if (reader->has_own_palettes) {
        image.indices = NULL;
    } else {
        image.palette = palette_of(reader->gif->SColorMap);
    }
    const int delay = reader->control.DelayTime;
    const WeftFrame frame = {.sprite = weft_sprite_from_image(reader->target.cache, &image),
                             .duration = delay > 1 ? 10 * delay : WEFT_FRAME_DURATION};
    return weft_sheet_give_frame(reader->target.sheet, &frame);
}

static WeftStatus draw_image(GifReader *reader) {
    WeftImage *screen = &reader->screen;
    const size_t count = (size_t)screen->width * (size_t)screen->height;
    const int disposal = reader->control.DisposalMode;
    if (disposal == DISPOSE_PREVIOUS) {
        if (!reader->saved) reader->saved = weft_allocate(count, 5);
        if (!reader->saved) return WEFT_ERROR_MEMORY;
        memcpy(reader->saved, screen->rgba, 4 * count);
        memcpy(reader->saved + 4 * count, screen->indices, count);
    }
    WeftStatus status = decode_image(reader);
    if (status == WEFT_OK) status = add_frame(reader);
    if (disposal == DISPOSE_BACKGROUND) clear_image_area(reader);
    if (disposal == DISPOSE_PREVIOUS) {
        memcpy(screen->rgba, reader->saved, 4 * count);
        memcpy(screen->indices, reader->saved + 4 * count, count);
    }
    return status;
}

static WeftStatus read_frames(GifReader *reader, WeftBytes bytes) {
    WeftStatus status = walk(reader, bytes, survey_image);
    if (status != WEFT_OK) return status;
    WeftImage *screen = &reader->screen;
    const size_t count = (size_t)screen->width * (size_t)screen->height;
    if (count == 0) return weft_fail(WEFT_ERROR_DATA, "the GIF has no picture");
    screen->rgba = weft_allocate(count, 4);
    screen->indices = weft_allocate(count, 1);
    if (!screen->rgba || !screen->indices) return WEFT_ERROR_MEMORY;
    status = walk(reader, bytes, draw_image);
    if (status != WEFT_OK) return status;
    WeftSheet *sheet = reader->target.sheet;
    return weft_sheet_add_animation(sheet, &(WeftAnimation){.frames = weft_sheet_frame(sheet, 0),
                                                            .count = weft_sheet_count(sheet),
                                                            .repeat = reader->repeat,
                                                            .name = "all"});
}

void weft_sheet_read_gif(const File *file, SheetTarget target) {
    GifReader reader = {.target = target, .repeat = 1};
    if (read_frames(&reader, file->bytes) != WEFT_OK) weft_load_keep_error(file->load, file->path);
    weft_image_free(&reader.screen);
    weft_free(reader.saved);
}
