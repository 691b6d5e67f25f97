/* Seeded random calls, against SDL's OpenGL renderer. */
#include "tests/dropin/pair.h"

enum {
    TEXTURE_COUNT = 4, /* static, streaming, and two targets */
    FIRST_TARGET = 2,
    SIDE = 32,
    MAX_POINTS = 5
};

typedef struct Player {
    SDL_Renderer *renderer;
    SDL_Texture *textures[TEXTURE_COUNT];
    Random random;
} Player;

static int roll(Player *player, int low, int high) {
    return random_int(&player->random, low, high);
}

static SDL_Point any_point(Player *player) {
    const int x = roll(player, -10, WIDTH);
    return (SDL_Point){x, roll(player, -10, HEIGHT)};
}

static SDL_Rect any_rect(Player *player, int least_side) {
    const SDL_Point corner = any_point(player);
    const int width = roll(player, least_side, 50);
    return (SDL_Rect){corner.x - 10, corner.y - 10, width, roll(player, least_side, 50)};
}

static SDL_Rect part_of_texture(Player *player) {
    SDL_Rect rect;
    rect.x = roll(player, 0, SIDE - 1);
    rect.y = roll(player, 0, SIDE - 1);
    rect.w = roll(player, 1, SIDE - rect.x);
    rect.h = roll(player, 1, SIDE - rect.y);
    return rect;
}

/* A fraction that puts no edge on the centre of a pixel, where OpenGL's choice is the driver's. */
static SDL_FRect shifted(SDL_Rect rect) {
    return (SDL_FRect){(float)rect.x + 0.125f, (float)rect.y - 0.125f, (float)rect.w,
                       (float)rect.h};
}

static SDL_BlendMode any_mode(Player *player) {
    static const SDL_BlendMode modes[] = {SDL_BLENDMODE_NONE,  SDL_BLENDMODE_BLEND,
                                          SDL_BLENDMODE_BLEND, SDL_BLENDMODE_ADD,
                                          SDL_BLENDMODE_MOD,   SDL_BLENDMODE_MUL};
    return modes[roll(player, 0, SDL_arraysize(modes) - 1)];
}

static int draw_shape(Player *player) {
    SDL_Renderer *renderer = player->renderer;
    set_color(renderer, random_color(&player->random));
    assert_sdl(SDL_SetRenderDrawBlendMode(renderer, any_mode(player)));
    SDL_Point points[MAX_POINTS];
    SDL_FPoint fine[MAX_POINTS];
    for (int i = 0; i < MAX_POINTS; i++) {
        points[i] = any_point(player);
        if (i > 0 && roll(player, 0, 2) == 0) points[i].x = points[i - 1].x;
        if (i > 0 && roll(player, 0, 2) == 0) points[i].y = points[i - 1].y;
        if (roll(player, 0, 4) == 0) points[i] = points[0];
        fine[i] = (SDL_FPoint){(float)points[i].x + 0.125f, (float)points[i].y - 0.125f};
    }
    const int count = roll(player, 1, MAX_POINTS);
    SDL_Rect rects[2];
    for (int i = 0; i < 2; i++) rects[i] = any_rect(player, -5);
    const SDL_FRect areas[] = {shifted(rects[0]), shifted(rects[1])};
    const bool whole = roll(player, 0, 7) == 0;
    switch (roll(player, 0, 15)) {
    case 0: return SDL_RenderDrawPoint(renderer, points[0].x, points[0].y);
    case 1: return SDL_RenderDrawPointF(renderer, fine[0].x, fine[0].y);
    case 2: return SDL_RenderDrawPoints(renderer, points, count);
    case 3: return SDL_RenderDrawPointsF(renderer, fine, count);
    case 4: return SDL_RenderDrawLine(renderer, points[0].x, points[0].y, points[1].x, points[1].y);
    case 5: return SDL_RenderDrawLineF(renderer, fine[0].x, fine[0].y, fine[1].x, fine[1].y);
    case 6: return SDL_RenderDrawLines(renderer, points, count);
    case 7: return SDL_RenderDrawLinesF(renderer, fine, count);
    case 8: return SDL_RenderDrawRect(renderer, rects);
    case 9: return SDL_RenderDrawRectF(renderer, areas);
    case 10: return SDL_RenderDrawRects(renderer, rects, 2);
    case 11: return SDL_RenderDrawRectsF(renderer, areas, 2);
    case 12: return SDL_RenderFillRect(renderer, whole ? NULL : rects);
    case 13: return SDL_RenderFillRectF(renderer, whole ? NULL : areas);
    case 14: return SDL_RenderFillRects(renderer, rects, 2);
    default: return SDL_RenderFillRectsF(renderer, areas, 2);
    }
}

static int copy_texture(Player *player) {
    SDL_Renderer *renderer = player->renderer;
    SDL_Texture *texture = player->textures[roll(player, 0, TEXTURE_COUNT - 1)];
    set_modulation(texture, roll(player, 0, 1) ? WEFT_WHITE : random_color(&player->random));
    assert_sdl(SDL_SetTextureBlendMode(texture, any_mode(player)));
    const SDL_Rect from = part_of_texture(player);
    const SDL_Point corner = any_point(player);
    const int zoom = roll(player, 1, 2);
    const SDL_Rect to = {corner.x - 10, corner.y - 10, from.w * zoom, from.h * zoom};
    const SDL_FRect area = shifted(to);
    const SDL_RendererFlip flip = (SDL_RendererFlip)roll(player, 0, 3);
    const double angle = 90 * roll(player, -4, 4);
    const int call = roll(player, 0, 3);
    /* OpenGL leaves it open what a texture drawn on itself gives. */
    if (texture == SDL_GetRenderTarget(renderer)) return 0;
    switch (call) {
    case 0: return SDL_RenderCopy(renderer, texture, &from, &to);
    case 1: return SDL_RenderCopyF(renderer, texture, &from, &area);
    case 2: return SDL_RenderCopyEx(renderer, texture, &from, &to, angle, &(SDL_Point){3, 5}, flip);
    default:
        return SDL_RenderCopyExF(renderer, texture, &from, &area, angle, &(SDL_FPoint){-2, 4},
                                 flip);
    }
}

static int change_texture(Player *player) {
    const int index = roll(player, 0, TEXTURE_COUNT - 1);
    SDL_Texture *texture = player->textures[index];
    const SDL_Rect rect = part_of_texture(player);
    WeftColor colors[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) colors[i] = random_color(&player->random);
    /* SDL would change a target ahead of the draws that it has queued for it. */
    assert_sdl(SDL_RenderFlush(player->renderer));
    if (index != 1) return SDL_UpdateTexture(texture, &rect, colors, SIDE * 4);
    void *pixels = NULL;
    int pitch = 0;
    assert_sdl(SDL_LockTexture(texture, &rect, &pixels, &pitch));
    for (ptrdiff_t y = 0; y < rect.h; y++) {
        memcpy((char *)pixels + y * pitch, &colors[y * SIDE], (size_t)rect.w * 4);
    }
    SDL_UnlockTexture(texture);
    return 0;
}

static int change_view(Player *player) {
    SDL_Renderer *renderer = player->renderer;
    const SDL_Rect rect = any_rect(player, 0);
    const int target = roll(player, 0, TEXTURE_COUNT - 1);
    const float scale = (float)roll(player, 1, 2);
    const int call = roll(player, 0, 6);
    /* SDL 2.26's OpenGL renderer leaves a clip behind when the viewport moves. */
    if (call < 2) assert_sdl(SDL_RenderSetClipRect(renderer, NULL));
    switch (call) {
    case 0: return SDL_RenderSetViewport(renderer, &(SDL_Rect){rect.x / 4, rect.y / 4, 60, 45});
    case 1: return SDL_RenderSetViewport(renderer, NULL);
    case 2: return SDL_RenderSetClipRect(renderer, &rect);
    case 3: return SDL_RenderSetClipRect(renderer, NULL);
    case 4: return SDL_RenderSetScale(renderer, scale, (float)roll(player, 1, 3));
    default:
        return SDL_SetRenderTarget(renderer,
                                   target < FIRST_TARGET ? NULL : player->textures[target]);
    }
}

static int make_any_call(Player *player) {
    const int kind = roll(player, 0, 39);
    if (kind < 14) return draw_shape(player);
    if (kind < 28) return copy_texture(player);
    if (kind < 31) return change_texture(player);
    if (kind < 39) return change_view(player);
    set_color(player->renderer, random_color(&player->random));
    return SDL_RenderClear(player->renderer);
}

static Player start_player(SDL_Renderer *renderer) {
    Player player = {.renderer = renderer};
    for (int i = 0; i < TEXTURE_COUNT; i++) {
        player.textures[i] = noise_texture(renderer, SDL_min(i, SDL_TEXTUREACCESS_TARGET),
                                           (SDL_Point){SIDE, SIDE}, (uint64_t)i + 1);
    }
    assert_sdl(SDL_RenderClear(renderer));
    return player;
}

/* Three frames in a row make the same calls, over what is there, which damage tracking must not
 * take for a frame that changes nothing. */
START_TEST(random_frames_give_the_pictures_of_opengl) {
    if (!have_sdl2_renderers()) return;
    const Pair pair = open_pair("opengl");
    Player players[] = {start_player(pair.sides[0]), start_player(pair.sides[1])};
    for (int frame = 0; frame < 600; frame++) {
        for (int side = 0; side < 2; side++) {
            Player *player = &players[side];
            if (frame % 6 == 0) assert_sdl(SDL_RenderClear(player->renderer));
            player->random = (Random){(uint64_t)(_i * 1000 + frame / 3)};
            for (int i = 0; i < 20; i++) assert_sdl(make_any_call(player));
        }
        assert_alike(pair, (Tolerance){8, 4}, "frame %d", frame);
        SDL_RenderPresent(pair.sides[0]);
    }
    close_pair(pair);
}
END_TEST

/* All that a program can read of a view. */
typedef struct ViewState {
    SDL_Rect viewport, clip;
    SDL_Point logical, output, in_window;
    SDL_FPoint scale, in_logical;
    SDL_bool clips, integer_scale;
} ViewState;

static ViewState state_of(SDL_Renderer *renderer) {
    ViewState state = {.clips = SDL_RenderIsClipEnabled(renderer),
                       .integer_scale = SDL_RenderGetIntegerScale(renderer)};
    SDL_RenderGetViewport(renderer, &state.viewport);
    SDL_RenderGetClipRect(renderer, &state.clip);
    SDL_RenderGetLogicalSize(renderer, &state.logical.x, &state.logical.y);
    SDL_GetRendererOutputSize(renderer, &state.output.x, &state.output.y);
    SDL_RenderGetScale(renderer, &state.scale.x, &state.scale.y);
    SDL_RenderLogicalToWindow(renderer, 17.5f, -3, &state.in_window.x, &state.in_window.y);
    SDL_RenderWindowToLogical(renderer, 41, 29, &state.in_logical.x, &state.in_logical.y);
    return state;
}

static void change_any_view(Player *player) {
    SDL_Renderer *renderer = player->renderer;
    const int width = roll(player, 0, 150);
    const int height = roll(player, 0, 3) ? roll(player, 0, 150) : width * HEIGHT / WIDTH;
    SDL_SetHint(SDL_HINT_RENDER_LOGICAL_SIZE_MODE, roll(player, 0, 3) ? "letterbox" : "overscan");
    switch (roll(player, 0, 6)) {
    case 0:
    case 1: assert_sdl(SDL_RenderSetLogicalSize(renderer, width, height)); break;
    case 2: assert_sdl(SDL_RenderSetIntegerScale(renderer, width < 50)); break;
    case 3: SDL_RenderSetScale(renderer, (float)(width + 1) / 37, (float)(height + 1) / 53); break;
    case 4:
        SDL_SetRenderTarget(renderer, NULL);
        SDL_SetWindowSize(SDL_RenderGetWindow(renderer), width + 20, height + 20);
        break;
    default: assert_sdl(change_view(player));
    }
}

START_TEST(random_views_read_back_as_in_sdl) {
    if (!have_sdl2_renderers()) return;
    const Pair pair = open_pair("software");
    Player players[] = {start_player(pair.sides[0]), start_player(pair.sides[1])};
    for (int step = 0; step < 5000; step++) {
        for (int side = 0; side < 2; side++) change_any_view(&players[side]);
        const ViewState states[] = {state_of(pair.sides[0]), state_of(pair.sides[1])};
        uint32_t words[2][sizeof(ViewState) / 4];
        memcpy(words, states, sizeof words);
        for (size_t i = 0; i < SDL_arraysize(words[0]); i++) {
            if (words[0][i] == words[1][i]) continue;
            ck_abort_msg("step %d: word %zu is %x, not %x", step, i, words[0][i], words[1][i]);
        }
    }
    close_pair(pair);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, random_frames_give_the_pictures_of_opengl, 0, 2);
    tcase_add_test(tests, random_views_read_back_as_in_sdl);
}
