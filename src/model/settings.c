#include "model/settings.h"

enum {
    DEFAULT_FRAME_RATE = 20,
};

const char *const palette_names[PALETTE_COUNT] = {"standard", "colour-blind", "monochrome"};
const char *const animation_level_names[ANIMATION_LEVEL_COUNT] = {"full", "light", "off"};
const char *const zoom_names[ZOOM_COUNT] = {"automatic", "small", "large"};
const char *const volume_names[VOLUME_COUNT] = {"off", "quiet", "medium", "loud"};

void settings_init(struct settings *settings)
{
    *settings = (struct settings){
        .palette = PALETTE_STANDARD,
        .animations = ANIMATIONS_FULL,
        .frame_rate = DEFAULT_FRAME_RATE,
    };
}
