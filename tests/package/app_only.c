/* Calls nothing of libweft's, so the linker leaves that library for libweft-sdl2 to find. */
#include <weft/app.h>

int main(void) {
    WeftApp *app = weft_app_create(&(WeftAppOptions){.headless = true, .frames = 2});
    const bool ran = app && weft_app_run(app) == WEFT_OK;
    weft_app_destroy(app);
    return ran ? 0 : 1;
}
