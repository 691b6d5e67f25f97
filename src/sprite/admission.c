#include "src/sprite/admission.h"

enum {
    WAYS = 4, /* the slots that one draw may take */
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

/* The draw's slot, or a free one that it takes; NULL if it has to wait for one. If it took a slot
 * that is in use, draws that share one would never be admitted. */
static Sighting *slot_for(const Admission *admission, uint64_t key) {
    Sighting *set = &admission->sightings[key % (SIGHTINGS / WAYS) * WAYS];
    const uint32_t tag = (uint32_t)(key >> 32);
    Sighting *unused = NULL;
    for (Sighting *slot = set; slot < set + WAYS; slot++) {
        if (slot->frames == 0 || (uint16_t)(admission->frame - slot->frame) > 1) {
            unused = slot;
        } else if (slot->tag == tag) {
            return slot;
        }
    }
    if (unused) *unused = (Sighting){tag, admission->frame, 1};
    return unused;
}

bool weft_admission_note(Admission *admission, uint64_t key, int frames) {
    Sighting *slot = slot_for(admission, key);
    if (!slot) return false;
    if (slot->frame != admission->frame && slot->frames < frames) slot->frames++;
    slot->frame = admission->frame;
    if (slot->frames < frames || admission->allowance <= 0) return false;
    slot->frames = 0;
    return true;
}

void weft_admission_spend(Admission *admission, int64_t pixels) {
    admission->allowance -= PART_OVERHEAD + pixels;
}
