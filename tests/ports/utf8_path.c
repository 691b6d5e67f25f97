/* Saves a picture under a name that no single code page can spell, and loads it again. */
#include <weft/weft.h>

#include <stdio.h>

int main(void) {
    static const char path[] = "caf\xc3\xa9 \xe4\xb8\xad \xf0\x9f\xa7\xb5.png";
    uint32_t pixel = 0xff102030;
    const WeftPixels pixels = {.data = &pixel, .width = 1, .height = 1, .pitch = 4};
    WeftImage image;
    if (weft_pixels_save_png(&pixels, path) != WEFT_OK ||
        weft_image_load(path, &image) != WEFT_OK) {
        puts(weft_error());
        return 1;
    }
    const bool same = image.rgba[0] == 0x10 && image.rgba[1] == 0x20 && image.rgba[2] == 0x30;
    weft_image_free(&image);
    return same ? 0 : 1;
}
