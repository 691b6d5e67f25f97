#!/bin/sh
# Other people's programs and libraries under `weft run`, with no display.
# shellcheck disable=SC2046 # flags are split into words
build=$(realpath "$1")
. tests/support/checks.sh
weft=$build/weft
sdl_tests=/usr/libexec/installed-tests/SDL2
export SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy

# The suite saves the pictures that differ in the current folder.
render_suite_passes() {
    [ -d $sdl_tests ] || skip "libsdl2-tests is not installed"
    cd "$work"
    "$weft" run $sdl_tests/testautomation --info render --filter Render >suite.log 2>&1 ||
        { grep -i fail suite.log && return 1; }
    grep -q 'Renderer weft' suite.log
    grep 'Run Summary: .* Passed=[1-9][0-9]* Failed=0' suite.log
}

image_and_font_libraries_work() {
    pkg-config --exists SDL2_image SDL2_ttf || skip "SDL2_image or SDL2_ttf is not installed"
    ${CC:-cc} tests/dropin/loader.c $(pkg-config --cflags --libs SDL2_image SDL2_ttf) -o "$work/loader"
    "$weft" run "$work/loader" assets/town.png /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf >"$work/name"
    grep -qx weft "$work/name"
}

# Python loads SDL privately, after the drop-in. SCALED makes pygame show its surface through a renderer.
pygame_runs() {
    /usr/bin/python3 -c 'import pygame' || skip "python3-pygame is not installed"
    "$weft" run /usr/bin/python3 - <<'END'
import pygame
from pygame._sdl2 import video

pygame.display.init()
assert next(video.get_drivers()).name in ("weft", b"weft")
window = video.Window(size=(64, 64))
renderer = video.Renderer(window)
sprite = pygame.Surface((8, 8), pygame.SRCALPHA)
sprite.fill((255, 0, 0, 128))
renderer.draw_color = (0, 0, 255, 255)
renderer.clear()
video.Texture.from_surface(renderer, sprite).draw(dstrect=(8, 8, 32, 32), angle=45)
picture = renderer.to_surface()
assert picture.get_at((24, 24))[:3] == (128, 0, 127), picture.get_at((24, 24))
assert picture.get_at((9, 9))[:3] == (0, 0, 255)

screen = pygame.display.set_mode((160, 120), pygame.SCALED)
screen.fill((10, 200, 30))
pygame.event.get()
pygame.display.flip()
scaler = video.Renderer.from_window(video.Window.from_display_module())
assert scaler.to_surface(area=pygame.Rect(0, 0, 100, 100)).get_at((80, 60))[:3] == (10, 200, 30)
END
}

check "SDL's Render suite passes" render_suite_passes
check "a program loads through SDL2_image and SDL2_ttf" image_and_font_libraries_work
check "a pygame program runs" pygame_runs
finish
