/* Choosing a card's connector, mode and CRTC. */
#include "src/screen/console/libdrm.h"

#ifdef HAVE_LIBDRM
#include <stdio.h>
#include <string.h>

typedef struct Card {
    const Libdrm *drm;
    int file;
    const drmModeRes *resources;
} Card;

/* Some panels cannot tell whether they are connected. */
static drmModeConnector *find_connector(const Card *card, drmModeConnection connection) {
    for (int i = 0; i < card->resources->count_connectors; i++) {
        drmModeConnector *connector =
            card->drm->ModeGetConnector(card->file, card->resources->connectors[i]);
        if (connector && connector->connection == connection && connector->count_modes > 0) {
            return connector;
        }
        card->drm->ModeFreeConnector(connector);
    }
    return NULL;
}

/* The CRTC that drives the connector now, or else the first that can. */
static uint32_t find_crtc(const Card *card, const drmModeConnector *connector) {
    uint32_t crtc = 0;
    for (int i = 0; i < connector->count_encoders; i++) {
        drmModeEncoder *encoder = card->drm->ModeGetEncoder(card->file, connector->encoders[i]);
        if (!encoder) continue;
        if (encoder->encoder_id == connector->encoder_id && encoder->crtc_id) {
            crtc = encoder->crtc_id;
        }
        for (int k = 0; !crtc && k < card->resources->count_crtcs; k++) {
            if (encoder->possible_crtcs >> k & 1) crtc = card->resources->crtcs[k];
        }
        card->drm->ModeFreeEncoder(encoder);
    }
    return crtc;
}

static bool mode_suits(const drmModeModeInfo *mode, const ConsoleSettings *settings) {
    return (!settings->width ||
            (mode->hdisplay == settings->width && mode->vdisplay == settings->height)) &&
           (!settings->refresh_rate || mode->vrefresh == (uint32_t)settings->refresh_rate);
}

/* The kernel lists the preferred mode first, and the others from the largest and fastest down. */
static WeftStatus choose_mode(const drmModeConnector *connector, const ConsoleSettings *settings,
                              Output *output) {
    char names[400] = "";
    for (int i = 0; i < connector->count_modes; i++) {
        const drmModeModeInfo *mode = &connector->modes[i];
        if (mode_suits(mode, settings)) {
            output->mode = *mode;
            return WEFT_OK;
        }
        char name[32];
        const size_t length = (size_t)snprintf(name, sizeof name, " %ux%u@%u", mode->hdisplay,
                                               mode->vdisplay, mode->vrefresh);
        const size_t used = strlen(names);
        if (!strstr(names, name) && used + length < sizeof names) {
            memcpy(names + used, name, length + 1);
        }
    }
    return weft_fail(WEFT_ERROR_ARGUMENT, "%s: the display has no such mode; choose from%s",
                     MODE_VARIABLE, names);
}

/* The property's values are: normal, upside down, left side up, right side up. */
static int panel_turns(const Card *card, const drmModeConnector *connector) {
    static const int turns[] = {0, 2, 3, 1};
    uint64_t orientation = 0;
    for (int i = 0; i < connector->count_props; i++) {
        drmModePropertyRes *property = card->drm->ModeGetProperty(card->file, connector->props[i]);
        if (property && strcmp(property->name, "panel orientation") == 0) {
            orientation = connector->prop_values[i];
        }
        card->drm->ModeFreeProperty(property);
    }
    return turns[orientation % 4];
}

/* The firmware's framebuffer has a connector of unknown type. Older headers lack the last two. */
static bool is_indirect(const drmModeConnector *connector) {
    const uint32_t spi = 19;
    const uint32_t usb = 20;
    const uint32_t type = connector->connector_type;
    return type == DRM_MODE_CONNECTOR_Unknown || type == DRM_MODE_CONNECTOR_VIRTUAL ||
           type == spi || type == usb;
}

WeftStatus weft_output_find(const Libdrm *drm, const Device *device,
                            const ConsoleSettings *settings, Output *output) {
    drmModeRes *resources = drm->ModeGetResources(device->file);
    if (!resources) return weft_device_fail(device, "list the displays of");
    const Card card = {drm, device->file, resources};
    drmModeConnector *connector = find_connector(&card, DRM_MODE_CONNECTED);
    if (!connector) connector = find_connector(&card, DRM_MODE_UNKNOWNCONNECTION);
    *output = (Output){.crtc = connector ? find_crtc(&card, connector) : 0};
    WeftStatus status = WEFT_OK;
    if (connector && output->crtc) {
        output->connector = connector->connector_id;
        output->quarter_turns = panel_turns(&card, connector);
        output->is_indirect = is_indirect(connector);
        status = choose_mode(connector, settings, output);
    } else {
        status = weft_fail(WEFT_ERROR_SYSTEM, "there is no display on %s", device->path);
    }
    drm->ModeFreeConnector(connector);
    drm->ModeFreeResources(resources);
    return status;
}
#endif
