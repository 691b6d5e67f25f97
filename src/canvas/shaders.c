/* Finding a canvas's shaders by name. */
#include "src/canvas/canvas.h"

WeftStatus weft_canvas_add_shader(WeftCanvas *canvas, const WeftShader *shader) {
    if (!canvas) return weft_fail_null(__func__, "canvas");
    if (!shader) return weft_fail_null(__func__, "shader");
    if (!shader->name || !shader->shade) {
        return weft_fail(WEFT_ERROR_ARGUMENT, "%s: a shader needs a name and a function", __func__);
    }
    const WeftShader **shaders = weft_reserve(canvas->shaders, &canvas->shader_capacity,
                                              canvas->shader_count + 1, sizeof(WeftShader *));
    if (!shaders) return WEFT_ERROR_MEMORY;
    canvas->shaders = shaders;
    shaders[canvas->shader_count++] = shader;
    return WEFT_OK;
}

const WeftShader *weft_canvas_find_shader(const WeftCanvas *canvas, const char *name) {
    if (!canvas || !name) {
        weft_fail_null(__func__, canvas ? "name" : "canvas");
        return NULL;
    }
    for (size_t i = canvas->shader_count; i-- > 0;) {
        if (strcmp(canvas->shaders[i]->name, name) == 0) return canvas->shaders[i];
    }
    const WeftShader *builtins[] = {weft_shader_dissolve(), weft_shader_scanlines(),
                                    weft_shader_posterize(), NULL};
    for (const WeftShader **shader = builtins; *shader; shader++) {
        if (strcmp((*shader)->name, name) == 0) return *shader;
    }
    weft_fail(WEFT_ERROR_ARGUMENT, "%s: there is no shader named \"%.64s\"", __func__, name);
    return NULL;
}
