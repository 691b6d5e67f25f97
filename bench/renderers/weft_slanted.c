#include "bench/renderers/weft_slanted.h"

/* The posed sprite with one side a fifth longer and the other a fifth shorter. That keeps its area,
 * and puts the second side half as far away again. */
static WeftQuad quad_of(const Art *art, const Pose *pose, WeftPoint place) {
    const float width = (float)art->width;
    const float height = (float)art->height;
    const float lean = height / 10;
    const WeftTransform transform = bench_pose_transform(pose, place, art->width, art->height);
    WeftQuad quad = {{{0, -lean}, {width, lean}, {width, height - lean}, {0, height + lean}}};
    for (int i = 0; i < 4; i++) quad.corners[i] = weft_transform_apply(transform, quad.corners[i]);
    return quad;
}

/* The horizon lies just above the frame, so the ground covers all of it. */
static void draw_ground(WeftCanvas *canvas, WeftSprite *sprite, const Scene *scene, Frame frame) {
    const WeftArea area = {0, 0, (float)scene->width, (float)scene->height};
    const WeftGroundCamera camera = {{(float)frame.drift.x, (float)frame.drift.y},
                                     scene->poses->angle,
                                     .height = area.height / 10,
                                     .horizon = -area.height / 20};
    weft_draw_ground(canvas, sprite, &camera, area);
}

void bench_weft_draw_slanted(WeftCanvas *canvas, WeftSprite *const *sprites, const Scene *scene,
                             Frame frame) {
    if (scene->look.slant == SLANT_GROUND) {
        draw_ground(canvas, sprites[0], scene, frame);
        return;
    }
    for (int i = 0; i < scene->draw_count; i++) {
        const Draw *draw = &frame.draws[i];
        const Art *art = &scene->art[draw->art];
        weft_draw_quad(canvas, sprites[draw->art], (WeftRect){0, 0, art->width, art->height},
                       quad_of(art, &scene->poses[i], bench_place(draw, frame.drift)));
    }
}
