/* Making and destroying textures, and their properties. */
#include "src/dropin/backend/blend_modes.h"
#include "src/dropin/renderer.h"
#include "src/dropin/yuv.h"

#include <stdlib.h>
#include <strings.h>

HandlePool texture_pool = {.size = sizeof(SDL_Texture)};

static SDL_ScaleMode hinted_scale_mode(void) {
    const char *hint = real_sdl()->GetHint(SDL_HINT_RENDER_SCALE_QUALITY);
    if (!hint) return SDL_ScaleModeNearest;
    if (strcasecmp(hint, "linear") == 0) return SDL_ScaleModeLinear;
    if (strcasecmp(hint, "best") == 0) return SDL_ScaleModeBest;
    return (SDL_ScaleMode)strtol(hint, NULL, 10);
}

static int check_texture(Uint32 sdl_format, int width, int height, PixelFormat *format) {
    const RealSdl *sdl = real_sdl();
    if (SDL_BYTESPERPIXEL(sdl_format) == 0) return sdl->SetError("Invalid texture format");
    if (SDL_ISPIXELFORMAT_INDEXED(sdl_format)) {
        return sdl->SetError("Palettized textures are not supported");
    }
    if (width <= 0 || height <= 0) return sdl->SetError("Texture dimensions can't be 0");
    if (width > WEFT_MAX_SIDE || height > WEFT_MAX_SIDE) {
        return sdl->SetError("Texture dimensions are limited to %dx%d", WEFT_MAX_SIDE,
                             WEFT_MAX_SIDE);
    }
    if (format_describe(yuv_is_format(sdl_format) ? SDL_PIXELFORMAT_RGB888 : sdl_format, format)) {
        return 0;
    }
    return sdl->SetError("Invalid texture format");
}

SDL_Texture *SDL_CreateTexture(SDL_Renderer *renderer, Uint32 format, int access, int w, int h) {
    if (!is_renderer(renderer)) return real_sdl()->CreateTexture(renderer, format, access, w, h);
    if (!format) format = SDL_PIXELFORMAT_ARGB8888;
    PixelFormat described;
    if (check_texture(format, w, h, &described) != 0) return NULL;

    Backend *backend = renderer->backend;
    const BackendTexture shape = {w, h, .opaque = !SDL_ISPIXELFORMAT_ALPHA(format),
                                  .target = access == SDL_TEXTUREACCESS_TARGET};
    BackendTexture *pixels = backend->create_texture(backend, &shape);
    SDL_Texture *texture = pixels ? handle_acquire(&texture_pool) : NULL;
    if (!texture) {
        fail_in_weft();
        if (pixels) backend->destroy_texture(backend, pixels);
        return NULL;
    }
    *texture = (SDL_Texture){.handle = texture->handle,
                             .renderer = renderer,
                             .next = renderer->textures,
                             .brush = {.texture = pixels, .color = WEFT_WHITE},
                             .bounds = {0, 0, w, h},
                             .sdl_format = format,
                             .format = described,
                             .access = access};
    if (texture->next) texture->next->previous = texture;
    renderer->textures = texture;
    SDL_SetTextureScaleMode(texture, hinted_scale_mode());
    return texture;
}

static bool has_translucent_entry(const SDL_Palette *palette) {
    for (int i = 0; palette && i < palette->ncolors; i++) {
        if (palette->colors[i].a != SDL_ALPHA_OPAQUE) return true;
    }
    return false;
}

/* One of the four 32-bit formats that the renderer lists, as SDL would choose it. */
static Uint32 format_for_surface(const SDL_PixelFormat *format, bool keyed) {
    const bool alpha = format->Amask || keyed || has_translucent_entry(format->palette);
    if (format->format == SDL_PIXELFORMAT_ABGR8888 || format->format == SDL_PIXELFORMAT_BGR888) {
        return alpha ? SDL_PIXELFORMAT_ABGR8888 : SDL_PIXELFORMAT_BGR888;
    }
    return alpha ? SDL_PIXELFORMAT_ARGB8888 : SDL_PIXELFORMAT_RGB888;
}

/* SDL's conversion turns a colour key into alpha. */
static int upload_surface(SDL_Texture *texture, SDL_Surface *surface, bool keyed) {
    const RealSdl *sdl = real_sdl();
    const bool converts = keyed || surface->format->format != texture->sdl_format;
    SDL_Surface *source =
        converts ? sdl->ConvertSurfaceFormat(surface, texture->sdl_format, 0) : surface;
    int result = source ? sdl->LockSurface(source) : -1;
    if (result == 0) {
        result = SDL_UpdateTexture(texture, NULL, source->pixels, source->pitch);
        sdl->UnlockSurface(source);
    }
    if (converts) sdl->FreeSurface(source);
    return result;
}

SDL_Texture *SDL_CreateTextureFromSurface(SDL_Renderer *renderer, SDL_Surface *surface) {
    const RealSdl *sdl = real_sdl();
    if (!is_renderer(renderer)) return sdl->CreateTextureFromSurface(renderer, surface);
    if (!surface) {
        fail_parameter("SDL_CreateTextureFromSurface(): surface");
        return NULL;
    }
    const bool keyed = sdl->HasColorKey(surface);
    SDL_Texture *texture = SDL_CreateTexture(renderer, format_for_surface(surface->format, keyed),
                                             SDL_TEXTUREACCESS_STATIC, surface->w, surface->h);
    if (!texture) return NULL;
    if (upload_surface(texture, surface, keyed) != 0) {
        SDL_DestroyTexture(texture);
        return NULL;
    }
    SDL_Color tint;
    SDL_BlendMode blend = SDL_BLENDMODE_BLEND;
    sdl->GetSurfaceColorMod(surface, &tint.r, &tint.g, &tint.b);
    sdl->GetSurfaceAlphaMod(surface, &tint.a);
    if (!keyed) sdl->GetSurfaceBlendMode(surface, &blend);
    texture->brush.color = color_from_sdl(tint);
    SDL_SetTextureBlendMode(texture, blend);
    return texture;
}

void SDL_DestroyTexture(SDL_Texture *texture) {
    if (!is_texture(texture)) {
        real_sdl()->DestroyTexture(texture);
        return;
    }
    SDL_Renderer *renderer = texture->renderer;
    if (renderer->target == texture) SDL_SetRenderTarget(renderer, NULL);
    *(texture->previous ? &texture->previous->next : &renderer->textures) = texture->next;
    if (texture->next) texture->next->previous = texture->previous;
    renderer->backend->destroy_texture(renderer->backend, texture->brush.texture);
    real_sdl()->FreeSurface(texture->locked_surface);
    weft_free(texture->staging);
    handle_release(&texture_pool, &texture->handle);
}

int SDL_QueryTexture(SDL_Texture *texture, Uint32 *format, int *access, int *w, int *h) {
    if (!is_texture(texture)) return real_sdl()->QueryTexture(texture, format, access, w, h);
    if (format) *format = texture->sdl_format;
    store_int(access, texture->access);
    store_int(w, texture->bounds.width);
    store_int(h, texture->bounds.height);
    return 0;
}

int SDL_SetTextureColorMod(SDL_Texture *texture, Uint8 r, Uint8 g, Uint8 b) {
    if (!is_texture(texture)) return real_sdl()->SetTextureColorMod(texture, r, g, b);
    texture->brush.color =
        color_from_sdl((SDL_Color){r, g, b, (Uint8)(texture->brush.color >> 24)});
    return 0;
}

int SDL_GetTextureColorMod(SDL_Texture *texture, Uint8 *r, Uint8 *g, Uint8 *b) {
    if (!is_texture(texture)) return real_sdl()->GetTextureColorMod(texture, r, g, b);
    store_channel(r, texture->brush.color, 16);
    store_channel(g, texture->brush.color, 8);
    store_channel(b, texture->brush.color, 0);
    return 0;
}

int SDL_SetTextureAlphaMod(SDL_Texture *texture, Uint8 alpha) {
    if (!is_texture(texture)) return real_sdl()->SetTextureAlphaMod(texture, alpha);
    texture->brush.color = (texture->brush.color & 0xffffff) | (WeftColor)alpha << 24;
    return 0;
}

int SDL_GetTextureAlphaMod(SDL_Texture *texture, Uint8 *alpha) {
    if (!is_texture(texture)) return real_sdl()->GetTextureAlphaMod(texture, alpha);
    store_channel(alpha, texture->brush.color, 24);
    return 0;
}

int brush_set_blend(Brush *brush, SDL_BlendMode mode) {
    BlendEquations equations;
    if (mode != brush->blend && !weft_blend_mode_equations(mode, &equations)) {
        return fail_unsupported();
    }
    brush->blend = mode;
    return 0;
}

int SDL_SetTextureBlendMode(SDL_Texture *texture, SDL_BlendMode blendMode) {
    if (!is_texture(texture)) return real_sdl()->SetTextureBlendMode(texture, blendMode);
    return brush_set_blend(&texture->brush, blendMode);
}

int SDL_GetTextureBlendMode(SDL_Texture *texture, SDL_BlendMode *blendMode) {
    if (!is_texture(texture)) return real_sdl()->GetTextureBlendMode(texture, blendMode);
    if (blendMode) *blendMode = texture->brush.blend;
    return 0;
}

int SDL_SetTextureScaleMode(SDL_Texture *texture, SDL_ScaleMode scaleMode) {
    if (!is_texture(texture)) return real_sdl()->SetTextureScaleMode(texture, scaleMode);
    texture->scale_mode = scaleMode;
    texture->brush.filter =
        scaleMode == SDL_ScaleModeNearest ? WEFT_FILTER_POINT : WEFT_FILTER_BILINEAR;
    return 0;
}

int SDL_GetTextureScaleMode(SDL_Texture *texture, SDL_ScaleMode *scaleMode) {
    if (!is_texture(texture)) return real_sdl()->GetTextureScaleMode(texture, scaleMode);
    if (scaleMode) *scaleMode = texture->scale_mode;
    return 0;
}

int SDL_SetTextureUserData(SDL_Texture *texture, void *userdata) {
    if (!is_texture(texture)) return real_sdl()->SetTextureUserData(texture, userdata);
    texture->user_data = userdata;
    return 0;
}

void *SDL_GetTextureUserData(SDL_Texture *texture) {
    return is_texture(texture) ? texture->user_data : real_sdl()->GetTextureUserData(texture);
}

int SDL_GL_BindTexture(SDL_Texture *texture, float *texw, float *texh) {
    return is_texture(texture) ? fail_unsupported()
                               : real_sdl()->GL_BindTexture(texture, texw, texh);
}

int SDL_GL_UnbindTexture(SDL_Texture *texture) {
    return is_texture(texture) ? fail_unsupported() : real_sdl()->GL_UnbindTexture(texture);
}
