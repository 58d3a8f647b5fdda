/* What of data/ a player's overlays and scenarios may name for ever. Add here, and remove nothing.
 */
#include <string.h>

#include "base/hash.h"
#include "base/text.h"
#include "format/map_file.h"
#include "support/harness.h"
#include "support/shipped_content.h"
#include "sys/file.h"

static const struct {
    const char *path; /* keys, from the top of the content */
    const char *ids;
} released[] = {
    {"relics", "sea-fog rust camp-fever tax-collector tailwind thick-hides lean-year "
               "dark-omen glass-cannon blood-pact midas-glove hair-trigger long-barrels "
               "shrapnel storm-crown winters-heart cheap-timber open-gates quicksilver "
               "earthbound forced-march hermits-lamp phalanx-banner lighthouse ley-lines "
               "militia-drum masters-seal collectors-case last-stand ballista-bolts "
               "fire-arrows forked-arrows grapeshot concussion-shells brittle-ice monsoon "
               "plague-mask wildfire slow-glass alembic copper-spire giant-slayer "
               "grappling-iron grudge headsmans-axe periscope bramble-seed powder-keg "
               "usurers-ledger surveyors-chain laurel-wreath war-horn pawnbrokers-sign "
               "rich-veins guild-charter masons-trowel fortunes-deck healing-spring "
               "road-toll old-stones long-view barrow-curse lucky-coins fairy-wind "
               "pilgrims-blessing market-dues gallows-curse whetstone smugglers-hoard "
               "fair-day signal-fires may-dance millstones deep-curse high-tide "
               "dragons-lesson brimstone shipwreck bog-water hard-frost storm-altar bandits "
               "restless-dead lost-armoury undertow"},
    {"blocks", "long-wall short-wall elbow boot left-boot tee cup zigzag stairs slant "
               "chevron bastion knoll ridge bluff twin-peaks smithy foundry twin-forges "
               "shaft gold-seam tar-slick tar-pit spike-strip caltrops jetty sandbank"},
    {"abilities", "heal regenerate shield haste gallop frenzy split jump burrow steal break "
                  "cleanse summon bulwark brood burst demolish rampage cloak blink jam tempest "
                  "flock raise purge feast"},
    {"buildings", "wall camp lodge rampart high-ground forge mine tar spikes"},
    {"damage_kinds", "pierce blast cold toxic shock fire heavy"},
    {"statuses", "stun poison burn slow mark shred wet"},
    {"themes", "mixed swarm fast armoured air support tricks"},
    {"enemies", "grunt runner swarm brute shielded healer splitter flyer cloaked charger "
                "jumper digger regenerator drummer thief wrecker"},
    {"traits", "plated swift warded giant relentless ghostly pure frenzied"},
    {"bosses", "warden broodmother juggernaut phantom stormcaller lich"},
    {"sends", "grunts runners swarm brutes flyers healers shades wreckers titans warlord"},
    {"towers", "arrow cannon frost venom tesla sniper burner lance mortar hook net obelisk"},
    {"tiles", "corner copse-corner masons-corner glint-corner headland homestead "
              "wishing-well miners-turn dogleg glade gravel-pit lagoon smallholding "
              "fairy-ring hairpin shepherds-crook fish-hook quarry-loop crag-loop tarn-loop "
              "switchback pilgrims-way long-bow orchard-bow stone-bow oxbow gem-bow "
              "duck-pond crescent-bay lookout hermits-bow barrow-walk causeway gorge "
              "deep-wood mother-lode drowned-road dragons-teeth sea-arch cave-mouth "
              "volcano-rim thicket cliff-corner reef-corner geode bog-corner corkscrew "
              "serpent-isle ice-stair ravine-fork delta trident bandit-pass labyrinth "
              "four-bridges catacombs citadel maelstrom crossroads four-oaks stonecross "
              "star-cross fairground signal-cross roundabout crown maypole pinwheel "
              "windmill whirlpool three-ways timber-fork masons-fork jewellers-fork "
              "trading-post harbour-fork gallows-fork wishbone antlers anvil chalice "
              "estuary long-way-round drovers-fork smugglers-fork left-hand-path "
              "village-green fountain-court home-island open-road avenue quarry-road "
              "prospect sawpit-lane towpath millrace market-road gem-coast toll-gate "
              "logging-road standing-stones"},
    {"trees", "enrage-at-half three-stages warden broodmother juggernaut phantom "
              "stormcaller lich shielded healer splitter charger jumper digger regenerator "
              "drummer thief wrecker pure frenzied"},
    {"towers arrow specialisations", "repeater barbs"},
    {"towers cannon specialisations", "bombard quake"},
    {"towers frost specialisations", "blizzard sleet"},
    {"towers venom specialisations", "plague acid"},
    {"towers tesla specialisations", "storm overload"},
    {"towers sniper specialisations", "assassin spotter"},
    {"towers burner specialisations", "inferno pitch"},
    {"towers lance specialisations", "railgun prism"},
    {"towers mortar specialisations", "siege firebomb"},
    {"towers hook specialisations", "harpoon undertow"},
    {"towers net specialisations", "flak trawl"},
    {"towers obelisk specialisations", "warsong beacon"},
};

TEST(every_released_id_still_ships)
{
    for (int i = 0; i < COUNT_OF(released); i++) {
        char word[ID_BYTES];
        const struct json *object = shipped_catalogue()->document;
        struct line path = {.text = released[i].path, .length = strlen(released[i].path)};
        while (line_take_word(&path, word, sizeof word)) {
            object = json_get(object, word);
        }
        struct line ids = {.text = released[i].ids, .length = strlen(released[i].ids)};
        while (line_take_word(&ids, word, sizeof word)) {
            REQUIRE(json_get(object, word) != NULL, "%s lacks %s", released[i].path, word);
        }
    }
}

TEST(ids_with_an_underscore_are_left_to_players)
{
    const struct content *content = shipped_content();
    for (enum section section = 0; section < SECTION_COUNT; section++) {
        for (int i = 0; i < content->counts[section]; i++) {
            const char *id = content_label(content, section, i)->id;
            REQUIRE(strchr(id, '_') == NULL, "%s", id);
        }
    }
}

static const char *const released_maps[][2] = {
    {"archipelago", "cd205ccd95527768"}, {"canyon", "cedd64fee3ce0cbd"},
    {"highway", "5810db9453f58637"},     {"horseshoe", "eef63d8db2e655f2"},
    {"keep", "1ecc2aab20f55069"},        {"meadow", "3fae58b1271458b8"},
    {"pincer", "928e42d81060d5ae"},
};

TEST_EACH(a_released_map_never_changes, COUNT_OF(released_maps))
{
    char path[FILE_PATH_BYTES];
    text_format(path, sizeof path, "%s/data/maps/%s.txt", SOURCE_ROOT, released_maps[row][0]);
    struct error error;
    struct buffer text = {0};
    struct map map = {0};
    ck_assert_msg(
        file_read(path, MAP_MAX_FILE_BYTES, &text, &error) &&
            map_read((struct source){path, text.bytes, text.length}, MAP_FOR_GAME, &map, &error),
        "%s", error.text);
    buffer_truncate(&text, 0);
    map_write(&map, MAP_FORM_GRID, &text);
    char hash[HASH_TEXT_BYTES];
    hash_to_text(hash_bytes(text.bytes, text.length, 0), hash);
    ck_assert_str_eq(hash, released_maps[row][1]);
    map_free(&map);
    buffer_free(&text);
}
