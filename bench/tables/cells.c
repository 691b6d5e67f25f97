#include "bench/tables/cells.h"

#include "src/base/printable.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

Cell bench_cell(const char *format, ...) {
    Cell cell;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cell.text, sizeof cell.text, format, arguments);
    va_end(arguments);
    return cell;
}

/* How many decimals give three digits; below 0.1 there are fewer. */
static int decimals_for(double value) {
    return (value < 0.9995) + (value < 9.995) + (value < 99.95);
}

Cell bench_ratio_cell(Layout *layout, Ratio ratio) {
    if (ratio.value <= 0) return bench_cell("-");
    const bool noisy = ratio.error > NOISY_ERROR;
    const int decimals = ratio.value < 0.0995 ? 3 : decimals_for(fmax(ratio.value, 1));
    layout->noisy |= noisy;
    return bench_cell("%s%.*fx", noisy ? "~" : "", decimals - (noisy && decimals > 0), ratio.value);
}

Cell bench_time_cell(double seconds) {
    return bench_cell("%.*f", decimals_for(seconds * 1e3), seconds * 1e3);
}

Cell bench_percent_cell(double fraction) {
    if (fraction > 0 && fraction < 0.005) return bench_cell("<1%%");
    return fraction > 1 ? bench_cell(">99%%") : bench_cell("%.0f%%", fraction * 100);
}

/* Returns how many more characters would fit. */
static int print_cut(const char *text, int columns) {
    char printable[256];
    weft_copy_printable(printable, sizeof printable, text);
    for (text = printable; *text; text++) {
        const bool starts_character = ((unsigned char)*text & 0xc0) != 0x80;
        if (starts_character && columns == 0) break;
        columns -= starts_character;
        putchar(*text);
    }
    return columns;
}

void bench_print_name(const char *text, int columns) {
    printf("%*s", print_cut(text, columns) + 1, "");
}

void bench_print_last_name(const char *text, int columns) {
    print_cut(text, columns);
    putchar('\n');
}

const char *bench_rival_name(Rival rival) {
    static const char *const names[RIVAL_COUNT] = {
        [RIVAL_FASTEST_PEER] = "the fastest peer",
        [RIVAL_BLEND2D] = "blend2d",
        [RIVAL_BLEND2D_HELD] = "blend2d, same ISA",
        [RIVAL_SDL2_OR_PIXMAN] = "sdl2 or pixman",
        [RIVAL_SDL2] = "sdl2",
        [RIVAL_CAIRO] = "cairo",
        [RIVAL_LIBYUV] = "libyuv",
        [RIVAL_OPENGL] = "opengl",
        [RIVAL_BUILT_IN] = "the built-in",
        [RIVAL_ONE_THREAD] = "one thread",
        [RIVAL_OLD] = "the old report",
    };
    return names[rival];
}

void bench_print_setting(const Layout *layout) {
    const Machine machine = bench_machine();
    const Lineup *lineup = layout->lineup;
    printf("Weft %s, %.36s, %d cores, %.18s\nPeers:", weft_version(), machine.cpu, machine.cores,
           machine.compiler);
    for (int i = 0; i < lineup->peer_count; i++) {
        const Renderer *peer = lineup->peers[i];
        printf("%s %s %s", i > 0 ? "," : "", peer->name, peer->draw ? peer->version() : "absent");
    }
    if (lineup->peer_count == 0) (void)fputs(lineup->opengl ? " opengl" : " none", stdout);
    putchar('\n');
}

void bench_print_outcome(const Result *result) {
    if (result->outcome == OUTCOME_WRONG) {
        printf(" WRONG PICTURE: off by up to %d, mean %.2f\n", result->difference.worst,
               result->difference.mean);
    } else {
        printf(" not measured: %s\n", bench_outcome_name(result->outcome));
    }
    if (!*result->note) return;
    (void)fputs("    ", stdout);
    bench_print_last_name(result->note, 76);
}

void bench_print_gathered(const SceneResults *scene) {
    const Gathered *found = &scene->gathered;
    if (found->files == 0) return;
    printf("  files: %d read, %d skipped; sheets cut: %d; sprites: %d\n", found->files,
           found->skipped, found->sheets, found->sprites);
}

void bench_print_footnotes(const Layout *layout, const Means *means) {
    for (const Group *group = means->groups; group < means->groups + means->count; group++) {
        if (group->entry != ENTRY_PLUGIN || group->scenes > 0) continue;
        (void)fputs("No means for a plug-in that drew nothing: ", stdout);
        bench_print_last_name(group->guest, 38);
    }
    if (layout->noisy) {
        puts("~ is too noisy to trust: stop other programs, or use --filter or --seconds.");
    }
}
