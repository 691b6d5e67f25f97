/* Giving textures their pixels. Only a texture that has been locked, or holds YUV, keeps a copy in
 * its own format: programs count on finding what they wrote under the last lock. */
#include "src/dropin/renderer.h"
#include "src/dropin/yuv.h"

#include <stdlib.h>

/* SDL's vector code for YUV reads a little past the last row. */
enum {
    STAGING_SLACK = 64
};

/* Samples of one plane in the program's memory. */
typedef struct Samples {
    const Uint8 *data;
    ptrdiff_t pitch;
} Samples;

static int staging_pitch(const SDL_Texture *texture) {
    const int width = texture->bounds.width;
    if (yuv_is_format(texture->sdl_format)) return yuv_pitch(texture->sdl_format, width);
    return (width * texture->format.layout.bytes + 3) & ~3;
}

/* For direct colour it has no planes, but the right size. */
static YuvLayout staging_layout(const SDL_Texture *texture) {
    return yuv_layout(texture->sdl_format, staging_pitch(texture), texture->bounds.height);
}

static int make_staging(SDL_Texture *texture) {
    if (texture->staging) return 0;
    texture->staging = weft_allocate(1, (size_t)staging_layout(texture).size + STAGING_SLACK);
    return texture->staging ? 0 : fail_in_weft();
}

static uint8_t *staging_at(const SDL_Texture *texture, WeftRect rect) {
    const YuvLayout layout = staging_layout(texture);
    const YuvPlane direct = {.pitch = staging_pitch(texture),
                             .bytes = texture->format.layout.bytes};
    return texture->staging + yuv_offset(layout.count > 0 ? &layout.planes[0] : &direct, rect);
}

static int upload(const SDL_Texture *texture, WeftRect rect, const void *data, int pitch) {
    const int row = rect.width * texture->format.layout.bytes;
    if (rect.height == 1) pitch = row;
    if (llabs(pitch) < row) return fail_parameter("pitch");
    Backend *backend = texture->renderer->backend;
    const WeftPixels pixels = format_pixels(&texture->format, (void *)data, rect, pitch);
    const WeftStatus status = backend->update_texture(backend, texture->brush.texture,
                                                      (WeftPoint){rect.x, rect.y}, &pixels);
    return status == WEFT_OK ? 0 : fail_in_weft();
}

/* Converts the whole picture, since SDL chooses the colour space by its size. */
static int upload_yuv(const SDL_Texture *texture) {
    const WeftRect all = texture->bounds;
    const int pitch = all.width * 4;
    void *rgb = scratch_reserve(&texture->renderer->pixels, (size_t)all.height, (size_t)pitch);
    if (!rgb || real_sdl()->ConvertPixels(all.width, all.height, texture->sdl_format,
                                          texture->staging, staging_pitch(texture),
                                          SDL_PIXELFORMAT_ARGB8888, rgb, pitch) != 0) {
        return -1;
    }
    return upload(texture, all, rgb, pitch);
}

/* As in SDL, the pixels given start at the corner of this part, not of `rect`. */
static WeftRect part_to_update(const SDL_Texture *texture, const SDL_Rect *rect) {
    return rect ? weft_rect_intersect(rect_from_sdl(rect), texture->bounds) : texture->bounds;
}

static int update_planes(SDL_Texture *texture, WeftRect part, const Samples sources[3]) {
    if (part.width == 0) return 0;
    if (make_staging(texture) != 0) return -1;
    const YuvLayout layout = staging_layout(texture);
    for (int i = 0; i < layout.count; i++) {
        if (!yuv_copy(texture->staging, &layout.planes[i], part, sources[i].data,
                      sources[i].pitch)) {
            return fail_parameter("pitch");
        }
    }
    return upload_yuv(texture);
}

int SDL_UpdateTexture(SDL_Texture *texture, const SDL_Rect *rect, const void *pixels, int pitch) {
    if (!is_texture(texture)) return real_sdl()->UpdateTexture(texture, rect, pixels, pitch);
    if (!pixels || !pitch) return fail_parameter(pixels ? "pitch" : "pixels");
    const WeftRect part = part_to_update(texture, rect);
    if (part.width == 0) return 0;
    if (!yuv_is_format(texture->sdl_format)) return upload(texture, part, pixels, pitch);

    const YuvLayout given = yuv_layout(texture->sdl_format, pitch, part.height);
    Samples sources[3];
    for (int i = 0; i < 3; i++) {
        sources[i] =
            (Samples){(const Uint8 *)pixels + given.planes[i].offset, given.planes[i].pitch};
    }
    return update_planes(texture, part, sources);
}

int SDL_UpdateYUVTexture(SDL_Texture *texture, const SDL_Rect *rect, const Uint8 *Yplane,
                         int Ypitch, const Uint8 *Uplane, int Upitch, const Uint8 *Vplane,
                         int Vpitch) {
    if (!is_texture(texture)) {
        return real_sdl()->UpdateYUVTexture(texture, rect, Yplane, Ypitch, Uplane, Upitch, Vplane,
                                            Vpitch);
    }
    if (!Yplane || !Ypitch) return fail_parameter(Yplane ? "Ypitch" : "Yplane");
    if (!Uplane || !Upitch) return fail_parameter(Uplane ? "Upitch" : "Uplane");
    if (!Vplane || !Vpitch) return fail_parameter(Vplane ? "Vpitch" : "Vplane");
    const bool u_first = texture->sdl_format == SDL_PIXELFORMAT_IYUV;
    if (!u_first && texture->sdl_format != SDL_PIXELFORMAT_YV12) {
        return real_sdl()->SetError("Texture format must be YV12 or IYUV");
    }
    const Samples u = {Uplane, Upitch};
    const Samples v = {Vplane, Vpitch};
    const Samples sources[3] = {{Yplane, Ypitch}, u_first ? u : v, u_first ? v : u};
    return update_planes(texture, part_to_update(texture, rect), sources);
}

int SDL_UpdateNVTexture(SDL_Texture *texture, const SDL_Rect *rect, const Uint8 *Yplane, int Ypitch,
                        const Uint8 *UVplane, int UVpitch) {
    if (!is_texture(texture)) {
        return real_sdl()->UpdateNVTexture(texture, rect, Yplane, Ypitch, UVplane, UVpitch);
    }
    if (!Yplane || !Ypitch) return fail_parameter(Yplane ? "Ypitch" : "Yplane");
    if (!UVplane || !UVpitch) return fail_parameter(UVplane ? "UVpitch" : "UVplane");
    if (texture->sdl_format != SDL_PIXELFORMAT_NV12 &&
        texture->sdl_format != SDL_PIXELFORMAT_NV21) {
        return real_sdl()->SetError("Texture format must be NV12 or NV21");
    }
    const Samples sources[3] = {{Yplane, Ypitch}, {UVplane, UVpitch}};
    return update_planes(texture, part_to_update(texture, rect), sources);
}

static int lock(SDL_Texture *texture, WeftRect rect) {
    if (texture->access != SDL_TEXTUREACCESS_STREAMING) {
        return real_sdl()->SetError("SDL_LockTexture(): texture must be streaming");
    }
    if (!lies_within(rect, texture->bounds)) return fail_parameter("rect");
    if (make_staging(texture) != 0) return -1;
    texture->locked = rect;
    return 0;
}

int SDL_LockTexture(SDL_Texture *texture, const SDL_Rect *rect, void **pixels, int *pitch) {
    if (!is_texture(texture)) return real_sdl()->LockTexture(texture, rect, pixels, pitch);
    if (!pixels || !pitch) return fail_parameter(pixels ? "pitch" : "pixels");
    if (lock(texture, rect ? rect_from_sdl(rect) : texture->bounds) != 0) return -1;
    *pixels = staging_at(texture, texture->locked);
    *pitch = staging_pitch(texture);
    return 0;
}

int SDL_LockTextureToSurface(SDL_Texture *texture, const SDL_Rect *rect, SDL_Surface **surface) {
    const RealSdl *sdl = real_sdl();
    if (!is_texture(texture)) return sdl->LockTextureToSurface(texture, rect, surface);
    if (!surface) return fail_parameter("surface");
    const WeftRect part = part_to_update(texture, rect);
    if (lock(texture, part) != 0) return -1;
    sdl->FreeSurface(texture->locked_surface);
    texture->locked_surface =
        sdl->CreateRGBSurfaceWithFormatFrom(staging_at(texture, part), part.width, part.height, 0,
                                            staging_pitch(texture), texture->sdl_format);
    if (!texture->locked_surface) return -1;
    *surface = texture->locked_surface;
    return 0;
}

/* As in SDL, a second unlock uploads the same rectangle again: some programs lock only once. */
void SDL_UnlockTexture(SDL_Texture *texture) {
    if (!is_texture(texture)) {
        real_sdl()->UnlockTexture(texture);
        return;
    }
    real_sdl()->FreeSurface(texture->locked_surface);
    texture->locked_surface = NULL;
    const WeftRect rect = texture->locked;
    if (rect.width == 0 || rect.height == 0) return;
    if (yuv_is_format(texture->sdl_format)) {
        upload_yuv(texture);
    } else {
        upload(texture, rect, staging_at(texture, rect), staging_pitch(texture));
    }
}
