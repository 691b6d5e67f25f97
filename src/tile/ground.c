#include "src/tile/ground.h"

#include "src/base/hash.h"

enum {
    PROBES = 16,     /* along each side of the area that the lattice repeats */
    LEAST_ALPHA = 64 /* of a pixel that counts; shadows are fainter */
};

/* What a tile covers when every cell has it. */
typedef struct Cover {
    int probes;
    int covered;
    int64_t layers; /* over all the probes together */
} Cover;

/* How many copies of the tile cover a point. */
static int layers_at(const Image *image, WeftPoint period, bool staggered, WeftPoint point) {
    int layers = 0;
    for (int y = point.y; y < image->height; y += period.y) {
        for (int x = point.x; x < image->width; x += period.x) {
            layers += weft_image_pixel(image, x, y) >> 24 >= LEAST_ALPHA;
        }
        if (staggered) point.x = (point.x + period.x / 2) % period.x;
    }
    return layers;
}

static Cover cover_of(const Image *image, const Lattice *lattice) {
    const bool staggered = lattice->grid.orientation != WEFT_ORIENTATION_ORTHOGONAL;
    const WeftPoint period = {lattice->cell_step / 2, weft_max(lattice->row_step / 2, 1)};
    const WeftPoint count = {weft_min(period.x, PROBES), weft_min(period.y, PROBES)};
    Cover cover = {.probes = count.x * count.y};
    for (int i = 0; i < cover.probes; i++) {
        const WeftPoint point = {i % count.x * period.x / count.x,
                                 i / count.x * period.y / count.y};
        const int layers = layers_at(image, period, staggered, point);
        cover.covered += layers > 0;
        cover.layers += layers;
    }
    return cover;
}

static bool overhangs_both_ways(const TileEntry *entry, const WeftTileGrid *grid) {
    return (entry->offset.x < 0 && entry->offset.x + entry->size.x > (float)grid->cell_width) ||
           (entry->offset.y > 0 && entry->size.y - entry->offset.y > (float)grid->cell_height);
}

/* Three quarters are enough, since a tile's gaps may be where its neighbours have knobs. On an
 * orthogonal grid, trees and houses often cover as much, but they are larger or lean one way. */
static bool judge(const Image *image, const Lattice *lattice, const TileEntry *entry) {
    const Cover cover = cover_of(image, lattice);
    if (cover.covered * 4 < cover.probes * 3) return false;
    if (lattice->grid.orientation != WEFT_ORIENTATION_ORTHOGONAL) return true;
    const bool rectangle = cover.layers * lattice->grid.cell_width * lattice->grid.cell_height ==
                           (int64_t)cover.probes * image->width * image->height;
    return !rectangle && cover.layers * 2 <= (int64_t)cover.probes * 3 &&
           (cover.covered == cover.probes || overhangs_both_ways(entry, &lattice->grid));
}

bool weft_tile_interlocks(const TexelGrid *texels, const Lattice *lattice, TileEntry *entry) {
    const WeftTileGrid *grid = &lattice->grid;
    const bool within_cell =
        entry->size.x <= (float)grid->cell_width && entry->size.y <= (float)grid->cell_height;
    if (entry->stretched || (grid->orientation == WEFT_ORIENTATION_ORTHOGONAL && within_cell)) {
        return false;
    }
    const uint64_t key =
        weft_hash_pair(weft_hash(weft_texel_grid_version(texels, entry->sprite), grid->orientation),
                       lattice->cell_step, lattice->row_step) |
        1;
    if (entry->judged_for != key) {
        const Image *image = weft_texel_grid_image(texels, entry->sprite);
        if (!image) return false;
        entry->interlocks = judge(image, lattice, entry);
        entry->judged_for = key;
    }
    return entry->interlocks;
}
