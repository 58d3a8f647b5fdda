#include "model/sound_bank.h"

#include "base/text.h"

const char *const cue_names[CUE_KIND_COUNT] = {
    [CUE_BUILD] = "build",
    [CUE_UPGRADE] = "upgrade",
    [CUE_SELL] = "sell",
    [CUE_UNDO] = "undo",
    [CUE_REFUSAL] = "refusal",
    [CUE_DRAFT] = "draft",
    [CUE_GAIN] = "gain",
    [CUE_SEND] = "send",
    [CUE_WAVE] = "wave",
    [CUE_CLEARED] = "cleared",
    [CUE_SHOT] = "shot",
    [CUE_KILL] = "kill",
    [CUE_LEAK] = "leak",
    [CUE_BROKEN] = "broken",
    [CUE_BOSS_ENTRY] = "boss_entry",
    [CUE_BOSS_WARNING] = "boss_warning",
    [CUE_BOSS_MOVE] = "boss_move",
    [CUE_BOSS_DEATH] = "boss_death",
    [CUE_VICTORY] = "victory",
    [CUE_DEFEAT] = "defeat",
};

int32_t sound_bank_find_shot(const struct sound_bank *bank, const char *tower)
{
    for (int32_t cue = CUE_KIND_COUNT; cue < bank->cue_count; cue++) {
        if (text_same(bank->cues[cue].tower, tower)) {
            return cue;
        }
    }
    return CUE_SHOT;
}
