/* The functions of the SDL that the program has loaded. The drop-in links no SDL of its own: one
 * would be loaded into every command of a launch script, and would take the place of a copy that a
 * program brings along under another name, as pygame's wheels do. */
#ifndef WEFT_DROPIN_REAL_SDL_H
#define WEFT_DROPIN_REAL_SDL_H

#include "src/screen/sdl_functions.h"

#include <stdbool.h>

/* A drop-in that is compiled with older headers still serves programs with a newer SDL. */
#if !SDL_VERSION_ATLEAST(2, 0, 22)
extern DECLSPEC SDL_Window *SDLCALL SDL_RenderGetWindow(SDL_Renderer *renderer);
#endif

// clang-format off
/* For renderers and textures that are not the drop-in's. */
#define RENDER_FUNCTIONS(X) \
    X(CreateRenderer) X(CreateTexture) X(CreateTextureFromSurface) X(DestroyRenderer) \
    X(DestroyTexture) X(GL_BindTexture) X(GL_UnbindTexture) X(GetNumRenderDrivers) \
    X(GetRenderDrawBlendMode) X(GetRenderDrawColor) X(GetRenderTarget) X(GetRenderer) \
    X(GetRendererInfo) X(GetRendererOutputSize) X(GetTextureAlphaMod) X(GetTextureBlendMode) \
    X(GetTextureColorMod) X(GetTextureScaleMode) X(GetTextureUserData) X(LockTexture) \
    X(LockTextureToSurface) X(QueryTexture) X(RenderClear) X(RenderCopy) X(RenderCopyEx) \
    X(RenderCopyExF) X(RenderCopyF) X(RenderDrawLines) X(RenderDrawLinesF) X(RenderDrawPoints) \
    X(RenderDrawPointsF) X(RenderDrawRect) X(RenderDrawRectF) X(RenderDrawRects) \
    X(RenderDrawRectsF) X(RenderFillRect) X(RenderFillRectF) X(RenderFillRects) \
    X(RenderFillRectsF) X(RenderFlush) X(RenderGeometry) X(RenderGeometryRaw) \
    X(RenderGetClipRect) X(RenderGetIntegerScale) X(RenderGetLogicalSize) \
    X(RenderGetMetalCommandEncoder) X(RenderGetMetalLayer) X(RenderGetScale) \
    X(RenderGetViewport) X(RenderGetWindow) X(RenderIsClipEnabled) X(RenderLogicalToWindow) \
    X(RenderPresent) X(RenderReadPixels) X(RenderSetClipRect) X(RenderSetIntegerScale) \
    X(RenderSetLogicalSize) X(RenderSetScale) X(RenderSetVSync) X(RenderSetViewport) \
    X(RenderTargetSupported) X(RenderWindowToLogical) X(SetRenderDrawBlendMode) \
    X(SetRenderDrawColor) X(SetRenderTarget) X(SetTextureAlphaMod) X(SetTextureBlendMode) \
    X(SetTextureColorMod) X(SetTextureScaleMode) X(SetTextureUserData) X(UnlockTexture) \
    X(UpdateNVTexture) X(UpdateTexture) X(UpdateYUVTexture)

#define OTHER_FUNCTIONS(X) \
    X(AddEventWatch) X(ConvertPixels) X(ConvertSurfaceFormat) X(CreateRGBSurfaceWithFormatFrom) \
    X(CreateWindow) X(DelEventWatch) X(DestroyWindow) X(EventState) X(FreeSurface) \
    X(GL_GetCurrentWindow) X(GetCurrentDisplayMode) X(GetCurrentVideoDriver) X(GetError) \
    X(GetHint) X(GetHintBoolean) X(GetPixelFormatName) X(GetSurfaceAlphaMod) \
    X(GetSurfaceBlendMode) X(GetSurfaceColorMod) X(GetVersion) X(GetWindowData) \
    X(GetWindowDisplayIndex) X(GetWindowFlags) X(GetWindowFromID) X(GetWindowID) X(GetWindowSize) \
    X(HasColorKey) X(LockSurface) X(Log) X(LogInfo) X(PeepEvents) X(PixelFormatEnumToMasks) \
    X(PollEvent) X(Quit) X(QuitSubSystem) X(SetError) X(SetWindowData) X(UnlockSurface) \
    X(VideoQuit) X(WaitEvent) X(WaitEventTimeout) \
    X(CreateRGBSurfaceWithFormat) X(GetKeyboardFocus) X(GetMouseFocus) X(Init) \
    X(SoftStretch) X(UpdateWindowSurface) X(VideoInit)
// clang-format on

typedef struct RealSdl {
#define DECLARE(name) __typeof__(SDL_##name) *(name);
    RENDER_FUNCTIONS(DECLARE)
    OTHER_FUNCTIONS(DECLARE)
#undef DECLARE

    SdlFunctions for_screens;
    int (*old_video_init)(const char *driver_name, Uint32 flags); /* SDL 1.2's SDL_VideoInit */

    /* The size that the window's surface has, or will have when it is next fetched. */
    void (*get_surface_size)(SDL_Window *window, int *width, int *height);

    /* What an event watch changes stays changed. sdl2-compat gives each watch a copy. */
    bool watches_change_events;
} RealSdl;

const RealSdl *real_sdl(void);

bool program_links_opengl(void);

/* These set SDL's error and return -1: to name a bad parameter in SDL's words, and to pass on
 * weft_error(). */
int fail_parameter(const char *name);
int fail_in_weft(void);
int fail_unsupported(void);

#endif
