#include "src/sprite/admission.h"

enum {
    LEAST_ALLOWANCE = 1 << 17,
    PART_OVERHEAD = 256 /* what making any part costs, in pixels */
};

/* Encoding a pixel costs several times as much as drawing it, so this is about one more frame. */
void weft_admission_begin(Admission *admission, int64_t target_pixels) {
    admission->frame++;
    admission->allowance = LEAST_ALLOWANCE + target_pixels / 4;
}

WeftStatus weft_admission_prepare(Admission *admission) {
    if (!admission->sightings) admission->sightings = weft_allocate(SIGHTINGS, sizeof(Sighting));
    return admission->sightings ? WEFT_OK : WEFT_ERROR_MEMORY;
}

bool weft_admission_note(Admission *admission, uint64_t key, int frames) {
    Sighting *slot = &admission->sightings[key % SIGHTINGS];
    const uint32_t tag = (uint32_t)(key >> 32);
    const uint16_t age = (uint16_t)(admission->frame - slot->frame);
    if (slot->frames == 0 || age > 1) *slot = (Sighting){tag, admission->frame, 1};
    /* A draw waits for the slot: if it took it, two that share one would never be admitted. */
    if (slot->tag != tag) return false;
    if (slot->frame != admission->frame && slot->frames < frames) slot->frames++;
    slot->frame = admission->frame;
    if (slot->frames < frames || admission->allowance <= 0) return false;
    slot->frames = 0;
    return true;
}

void weft_admission_spend(Admission *admission, int64_t pixels) {
    admission->allowance -= PART_OVERHEAD + pixels;
}
