// A renderer back end for Dear ImGui: it draws ImGui's output on a Weft canvas. An ImTextureID is a
// WeftSprite pointer.
#ifndef IMGUI_WEFT_HPP
#define IMGUI_WEFT_HPP

#include <weft/weft.h>

#include <imgui.h>
#include <vector>

class ImGuiWeft {
  public:
    // Makes a sprite of the font atlas, which `cache` owns. Call it after adding fonts.
    static bool load_fonts(WeftSpriteCache *cache) {
        ImGuiIO &io = ImGui::GetIO();
        unsigned char *rgba = nullptr;
        int width = 0;
        int height = 0;
        io.Fonts->GetTexDataAsRGBA32(&rgba, &width, &height);
        WeftSprite *atlas = weft_sprite_from_rgba(cache, rgba, width, height, width * 4);
        io.Fonts->SetTexID(atlas);
        io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
        return atlas != nullptr;
    }

    // Draws within the canvas's frame, under its transform and clip.
    void draw(WeftCanvas *canvas, const ImDrawData &data) {
        weft_save(canvas);
        weft_set_filter(canvas, WEFT_FILTER_BILINEAR);
        weft_scale(canvas, data.FramebufferScale.x, data.FramebufferScale.y);
        weft_translate(canvas, -data.DisplayPos.x, -data.DisplayPos.y);
        for (int i = 0; i < data.CmdListsCount; i++) {
            const ImDrawList &list = *data.CmdLists[i];
            for (const ImDrawCmd &command : list.CmdBuffer) {
                if (command.UserCallback == nullptr) {
                    draw_command(canvas, list, command);
                } else if (command.UserCallback != ImDrawCallback_ResetRenderState) {
                    command.UserCallback(&list, &command);
                }
            }
        }
        weft_restore(canvas);
    }

  private:
    std::vector<WeftVertex> vertices; // kept between frames, to reuse its memory

    static WeftColor color_from(ImU32 color) {
        const auto channel = [color](int shift) { return color >> shift & 0xff; };
        return channel(IM_COL32_A_SHIFT) << 24 | channel(IM_COL32_R_SHIFT) << 16 |
               channel(IM_COL32_G_SHIFT) << 8 | channel(IM_COL32_B_SHIFT);
    }

    // ImGui's texture coordinates run from 0 to 1, and Weft's are in pixels.
    void draw_command(WeftCanvas *canvas, const ImDrawList &list, const ImDrawCmd &command) {
        auto *sprite = static_cast<WeftSprite *>(command.GetTexID());
        const auto width = static_cast<float>(weft_sprite_width(sprite));
        const auto height = static_cast<float>(weft_sprite_height(sprite));
        const ImDrawIdx *indices = list.IdxBuffer.Data + command.IdxOffset;
        vertices.clear();
        for (unsigned i = 0; i < command.ElemCount; i++) {
            const ImDrawVert &vertex = list.VtxBuffer.Data[command.VtxOffset + indices[i]];
            vertices.push_back({vertex.pos.x, vertex.pos.y, color_from(vertex.col),
                                vertex.uv.x * width, vertex.uv.y * height});
        }
        const ImVec4 &clip = command.ClipRect;
        weft_save(canvas);
        weft_clip(canvas, {clip.x, clip.y, clip.z - clip.x, clip.w - clip.y});
        weft_draw_triangles(canvas, sprite, vertices.data(), vertices.size());
        weft_restore(canvas);
    }
};

#endif
