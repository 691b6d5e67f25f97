// Dear ImGui over a Weft scene, worked with the mouse. Escape quits.
#include "imgui_weft.hpp"

#include <weft/app.h>

struct Scene {
    ImGuiWeft gui;
    bool shown = true;
    float radius = 80;
    float color[3] = {1, 0.5F, 0};
    bool demo = false;
};

static void pass_input(WeftApp *app, float delta) {
    ImGuiIO &io = ImGui::GetIO();
    const WeftCanvas *canvas = weft_app_canvas(app);
    const WeftMouse mouse = weft_app_mouse(app);
    const WeftVector size =
        weft_vector_from_point({weft_canvas_width(canvas), weft_canvas_height(canvas)});
    const WeftVector position = weft_vector_from_point(mouse.position);
    io.DisplaySize = {size.x, size.y};
    io.DeltaTime = delta;
    io.MousePos = {position.x, position.y};
    io.MouseDown[ImGuiMouseButton_Left] = mouse.left.down || mouse.left.pressed;
    io.MouseDown[ImGuiMouseButton_Right] = mouse.right.down || mouse.right.pressed;
    io.MouseWheel = static_cast<float>(mouse.wheel.y);
}

static void update(WeftApp *app, float delta, void *user) {
    Scene &scene = *static_cast<Scene *>(user);
    if (weft_app_key(app, SDL_SCANCODE_ESCAPE).pressed) weft_app_quit(app);
    pass_input(app, delta);
    ImGui::NewFrame();
    ImGui::SetNextWindowPos({20, 20}, ImGuiCond_Once);
    ImGui::SetNextWindowSize({300, 140}, ImGuiCond_Once);
    ImGui::Begin("Dear ImGui on Weft");
    ImGui::Checkbox("Circle", &scene.shown);
    ImGui::SliderFloat("Radius", &scene.radius, 0, 200, "%.0f");
    ImGui::ColorEdit3("Colour", scene.color);
    const bool toggled = ImGui::Checkbox("ImGui's own demo", &scene.demo);
    ImGui::End();
    if (scene.demo) ImGui::ShowDemoWindow(&scene.demo);
    if (toggled) {
        ImGui::SetWindowPos("Dear ImGui Demo", {390, 20});
        ImGui::SetWindowSize("Dear ImGui Demo", {550, 500});
    }
    ImGui::Render();
}

static void render(WeftApp * /*app*/, WeftCanvas *canvas, void *user) {
    Scene &scene = *static_cast<Scene *>(user);
    const auto channel = [&scene](int i) {
        return static_cast<int>(SDL_lroundf(scene.color[i] * 255));
    };
    const WeftColor color = weft_color_rgb(channel(0), channel(1), channel(2));
    weft_clear(canvas, 0xff203040);
    weft_set_antialias(canvas, true);
    if (scene.shown) weft_fill_circle(canvas, {480, 270}, scene.radius, color);
    scene.gui.draw(canvas, *ImGui::GetDrawData());
}

int main() {
    Scene scene;
    WeftModule module = {};
    module.user = &scene;
    module.update = update;
    module.render = render;
    WeftAppOptions options = {};
    options.window.canvas.track_damage = true;

    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    WeftApp *app = weft_app_create(&options);
    const bool ran = app != nullptr && ImGuiWeft::load_fonts(weft_app_cache(app)) &&
                     weft_app_add_module(app, &module) == WEFT_OK && weft_app_run(app) == WEFT_OK;
    if (!ran) SDL_Log("%s", weft_error());
    weft_app_destroy(app);
    ImGui::DestroyContext();
    return ran ? 0 : 1;
}
