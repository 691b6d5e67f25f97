/* loader IMAGE FONT: draws an image through SDL2_image and text through SDL2_ttf. It prints the
 * renderer's name, and fails unless the picture is what SDL's surface blits give. */
#include <SDL_image.h>
#include <SDL_ttf.h>
#include <stdio.h>

enum {
    SIDE = 200
};

static int count_differences(const SDL_Surface *expected, SDL_Renderer *renderer) {
    static Uint8 drawn[SIDE * SIDE * 4];
    if (SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_RGB888, drawn, SIDE * 4) != 0) {
        return 1;
    }
    const Uint8 *bytes = expected->pixels;
    int count = 0;
    for (int i = 0; i < SIDE * SIDE * 4; i++) {
        count += i % 4 < 3 && SDL_abs(drawn[i] - bytes[i]) > 4;
    }
    return count;
}

int main(int argc, char **argv) {
    SDL_Window *window = NULL;
    SDL_Renderer *renderer = NULL;
    if (argc != 3 || SDL_CreateWindowAndRenderer(SIDE, SIDE, 0, &window, &renderer) || TTF_Init()) {
        return puts(SDL_GetError()), 1;
    }
    SDL_Texture *picture = IMG_LoadTexture(renderer, argv[1]);
    SDL_Surface *text =
        TTF_RenderUTF8_Blended(TTF_OpenFont(argv[2], 40), "Weft", (SDL_Color){255, 200, 0, 255});
    if (!picture || !text) return puts(SDL_GetError()), 1;
    SDL_Rect line = {10, 20, text->w, text->h};
    SDL_RenderClear(renderer);
    SDL_RenderCopy(renderer, picture, &(SDL_Rect){0, 0, SIDE, SIDE}, NULL);
    SDL_RenderCopy(renderer, SDL_CreateTextureFromSurface(renderer, text), NULL, &line);

    SDL_Surface *expected =
        SDL_CreateRGBSurfaceWithFormat(0, SIDE, SIDE, 0, SDL_PIXELFORMAT_RGB888);
    SDL_BlitSurface(IMG_Load(argv[1]), NULL, expected, NULL);
    SDL_BlitSurface(text, NULL, expected, &line);
    SDL_RendererInfo info;
    SDL_GetRendererInfo(renderer, &info);
    puts(info.name);
    return count_differences(expected, renderer) > 0;
}
