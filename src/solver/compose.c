#include "solver/compose.h"

#include <string.h>

#include "engine/words/grammar.h"
#include "engine/words/query.h"
#include "util/text.h"

enum {
    MAX_TILES = 64,
    DRAFTS = 32,   /* most of which lack a tile, */
    SHORTLIST = 3, /* until so many are whole */
    MAX_LENGTH = 16
};

/* A unit that can be read, in or beside the area or a lane. */
typedef struct {
    const Unit *unit;
    Word word;
    WordClass class;
    int weight; /* of choosing to move it; 0 if it cannot be */
} UsableTile;

typedef struct {
    Rollout *rollout;
    Survey *survey;
    UsableTile tiles[MAX_TILES];
    int tile_count;
    bool wordy; /* there are words for a sentence of more than three */

    /* The draft. */
    Plan plan;
    Parser parser;
    Cell cell, step; /* of the next word */
    uint64_t used;   /* a bit for each tile */
    uint64_t name;   /* a hash of its words, and of those that it takes from other sentences */
    int trouble; /* about how many hauls it takes, more if they are blocked or break sentences */
    int appeal;  /* how much it seems worth building */
} Composer;

static int tile_weight(Composer *composer, const Unit *unit)
{
    Survey *survey = composer->survey;
    Terrain terrain = survey->terrain[unit->cell];
    if (terrain & TERRAIN_PUSH && flood_has(&survey->lanes, unit->cell))
        return 4;
    bool movable = terrain & (TERRAIN_PULL | TERRAIN_SWAP) ||
                   (terrain & TERRAIN_PUSH && survey_range(survey, unit->cell)->count > 1);
    if (!movable)
        return 0;
    bool at_hand = false;
    for (Dir dir = RIGHT; dir <= DOWN && !at_hand; dir++)
        at_hand = flood_has(&composer->rollout->walk, unit->cell - survey->board->step[dir]) &&
                  (terrain & TERRAIN_PULL || survey_can_push(survey, unit->cell, dir));
    return terrain & TERRAIN_VITAL || !at_hand ? 1 : terrain & TERRAIN_RULE ? 4 : 32;
}

static void list_tiles(Composer *composer, Word noun)
{
    const Survey *survey = composer->survey;
    const Lexicon *lexicon = &survey->box->game->level.lexicon;
    EACH_OF_KIND (unit, survey->board, object_kind(noun)) {
        if (composer->tile_count == MAX_TILES)
            break;
        bool near = false;
        EACH_DIR (dir)
            near |= flood_has(&survey->area, unit->cell + survey->board->step[dir]) ||
                    flood_has(&survey->lanes, unit->cell + survey->board->step[dir]);
        if (!near)
            continue;
        Word word = kind_word(unit->kind);
        WordClass class = word_class(lexicon, word);
        composer->tiles[composer->tile_count++] =
            (UsableTile){unit, word, class, tile_weight(composer, unit)};
        composer->wordy |= class >= CLASS_PREFIX;
    }
    survey->box->work += 1 + (uint64_t)survey->board->by_noun[noun].count / 32;
}

static bool can_come_next(const Composer *composer, Word word, WordClass class)
{
    Parser parser = composer->parser;
    return class != CLASS_LETTER && parser_advance(&parser, word, class) != ROLE_MISFIT;
}

static const char *name_of(const Composer *composer, Word word)
{
    return word_name(&composer->survey->box->game->level.lexicon, word);
}

/* Whether a tile fits the next cell: as the next word, or if `letters` is given, as their start. */
static bool tile_fits(const Composer *composer, int index, const char *letters)
{
    const UsableTile *tile = &composer->tiles[index];
    if (composer->used >> index & 1)
        return false;
    return letters ? tile->class == CLASS_LETTER &&
                         text_starts_with(letters, name_of(composer, tile->word))
                   : can_come_next(composer, tile->word, tile->class);
}

/* Adds to the plan the haul of some tile to the next cell, and returns its index; or -1. */
static int bring_tile(Composer *composer, const char *letters)
{
    const Terrain *terrain = composer->survey->terrain;
    Cell cell = composer->cell;
    int chosen = -1, trouble = 0;
    if (terrain_is_firm(terrain[cell]) || composer->plan.count == MAX_PARTS)
        return -1;
    for (int i = 0, total = 0; i < composer->tile_count; i++) {
        const UsableTile *tile = &composer->tiles[i];
        if (!tile->weight || tile->unit->cell == cell || !tile_fits(composer, i, letters))
            continue;
        int hauls = plan_trouble(composer->rollout, (Delivery){tile->unit, cell, ANY_WAY});
        if (hauls && displaces(&composer->rollout->rng, tile->weight, &total)) {
            chosen = i;
            trouble = hauls;
        }
    }
    if (chosen < 0)
        return -1;
    const Unit *unit = composer->tiles[chosen].unit;
    Delivery part = {unit, cell, ANY_WAY};
    composer->plan.parts[composer->plan.count++] = part;
    composer->trouble += trouble == 1 && !haul_is_likely(&composer->rollout->haul, part) ? 6 : 0;
    Terrain source = terrain[unit->cell];
    composer->trouble += trouble + (source & TERRAIN_VITAL ? 6 : source & TERRAIN_RULE ? 1 : 0);
    composer->name += trouble > 1 ? (uint64_t)cell << 32 : 0;
    composer->name += source & TERRAIN_RULE ? 1U + unit->serial : 0;
    composer->name += terrain[cell] & TERRAIN_RULE ? 1U << 20 : 0;
    return chosen;
}

/* Puts a tile in the next cell: mostly the one that is there already. NULL if none will do. */
static const UsableTile *place_tile(Composer *composer, const char *letters)
{
    const Survey *survey = composer->survey;
    Cell cell = composer->cell;
    if (!survey_has_cell(survey, cell))
        return NULL;
    int chosen = -1;
    for (int i = 0; survey->board->squares[cell].first && i < composer->tile_count; i++)
        if (composer->tiles[i].unit->cell == cell && tile_fits(composer, i, letters) &&
            (!composer->tiles[i].weight || !one_in(&composer->rollout->rng, 4)))
            chosen = i;
    if (chosen < 0 && (chosen = bring_tile(composer, letters)) < 0)
        return NULL;
    composer->used |= (uint64_t)1 << chosen;
    composer->cell += composer->step;
    return &composer->tiles[chosen];
}

/* Writes the next word, with its own tile or with letters. W_NONE if it cannot. */
static Word place_word(Composer *composer)
{
    const Sandbox *box = composer->survey->box;
    const Lexicon *lexicon = &box->game->level.lexicon;
    Rng *rng = &composer->rollout->rng;
    Word word = W_NONE;
    bool spells = box->scope.spelling_count && one_in(rng, 2);
    for (int i = 0, total = 0; spells && i < box->scope.spelling_count; i++) {
        Word spelling = box->scope.spellings[i];
        if (can_come_next(composer, spelling, word_class(lexicon, spelling)) &&
            displaces(rng, 1, &total))
            word = spelling;
    }
    if (!word) {
        const UsableTile *tile = place_tile(composer, NULL);
        return tile ? tile->word : W_NONE;
    }
    for (const char *letters = name_of(composer, word); *letters;) {
        const UsableTile *tile = place_tile(composer, letters);
        if (!tile)
            return W_NONE;
        letters += strlen(name_of(composer, tile->word));
    }
    return word;
}

/* Notes how much a word in this role makes the sentence worth building. */
static void weigh_word(Composer *composer, Word word, WordRole role)
{
    const SearchGoal *goal = &composer->survey->box->goal;
    if (role == ROLE_SUBJECT && word >= FIRST_NOUN && !composer->survey->board->by_noun[word].count)
        composer->appeal /= 4;
    bool wanted = goal->object ? word == goal->object : word_traits(word) & TRAIT_WINS;
    composer->appeal *= role == ROLE_OBJECT && wanted ? 4 : 1;
    for (int i = 0; i < goal->word_count; i++)
        composer->appeal +=
            word == goal->words[i] && composer->appeal < 1024 ? composer->appeal / 2 : 0;
}

/* How many cells before a tile its sentence might begin. */
static int cells_before(Composer *composer, const UsableTile *anchor)
{
    Rng *rng = &composer->rollout->rng;
    int usual = anchor->class == CLASS_PROPERTY ? 2
                : anchor->class != CLASS_NOUN   ? 1
                                                : 2 * roll(rng, 2);
    if (anchor->class == CLASS_LETTER || (composer->survey->box->scope.spells && one_in(rng, 2)))
        return roll(rng, 8);
    return composer->wordy && one_in(rng, 2) ? roll(rng, usual + 4) : usual;
}

/* Drafts a sentence that passes through the cell of some tile, or now and then any cell. */
static bool draft(Composer *composer)
{
    Rng *rng = &composer->rollout->rng;
    const Survey *survey = composer->survey;
    const UsableTile *anchor = &composer->tiles[roll(rng, composer->tile_count)];
    Cell through =
        one_in(rng, 24) ? survey->area.cells[roll(rng, survey->area.count)] : anchor->unit->cell;
    composer->step = survey->board->step[one_in(rng, 2) ? RIGHT : DOWN];
    composer->cell = through - cells_before(composer, anchor) * composer->step;
    composer->plan.count = composer->trouble = 0;
    composer->parser = (Parser){0};
    composer->used = composer->name = 0;
    composer->appeal = 16;
    bool longer = composer->wordy && one_in(rng, 3);
    for (int length = 0; length < MAX_LENGTH; length++) {
        bool whole = composer->parser.role == ROLE_OBJECT && composer->cell > through &&
                     composer->plan.count;
        if (whole && !longer)
            return true;
        longer &= !whole;
        Word word = place_word(composer);
        if (!word)
            return whole;
        composer->name = scramble(scramble(composer->name) + word);
        weigh_word(composer, word,
                   parser_advance(&composer->parser, word,
                                  word_class(&survey->box->game->level.lexicon, word)));
    }
    return false;
}

bool compose(Rollout *rollout, Plan *plan)
{
    Survey *survey = &rollout->survey;
    const WordEngine *engine = survey->box->game->rules;
    Composer composer = {.rollout = rollout, .survey = survey};
    list_tiles(&composer, W_TEXT);
    EACH_RULE (rule, engine, W_WORD)
        if (rule->subject != W_TEXT)
            list_tiles(&composer, rule->subject);

    int best = 0, drafts = 0;
    uint64_t name = 0;
    for (int whole = 0; composer.tile_count > 2 && drafts < DRAFTS && whole < SHORTLIST; drafts++) {
        if (!draft(&composer))
            continue;
        int tries = rollout_tries(rollout, composer.name);
        int rank = 1 + 256 * (6 + tries) * composer.trouble / (1 + composer.appeal);
        if (!whole++ || rank < best) {
            best = rank;
            name = composer.name;
            *plan = composer.plan;
        }
    }
    survey->box->work += (uint64_t)(drafts * composer.tile_count / 32);
    if (best && rollout->situation)
        tally_add(&rollout->situation->tally, name);
    return best;
}
