#include "solver/compose.h"

#include <string.h>

#include "engine/words/grammar.h"
#include "engine/words/query.h"
#include "util/text.h"

enum {
    MAX_TILES = 64,
    DRAFTS = 32,   /* most of which lack a tile, */
    SHORTLIST = 4, /* until so many are whole */
    MAX_LENGTH = 16
};

/* A unit that can be read, in the area or beside it. */
typedef struct {
    const Unit *unit;
    Word word;
    WordClass class;
    const char *name;
    int weight; /* of choosing to move it; 0 if it cannot be */
} UsableTile;

typedef struct {
    Rollout *rollout;
    Survey *survey;
    UsableTile tiles[MAX_TILES];
    int tile_count;
    bool wordy; /* there are words for a sentence of more than three */

    /* The draft. */
    SentencePlan plan;
    Parser parser;
    Word subject;
    Cell cell, step; /* of the next word */
    uint64_t used;   /* a bit for each tile */
    uint64_t name;   /* a hash of its words, and of those that it takes from other sentences */
    int appeal;      /* how much it seems worth building */
} Composer;

static int tile_weight(Composer *composer, const Unit *unit)
{
    Survey *survey = composer->survey;
    Terrain terrain = survey->terrain[unit->cell];
    bool movable = terrain & (TERRAIN_PULL | TERRAIN_SWAP) ||
                   (terrain & TERRAIN_PUSH && survey_range(survey, unit->cell)->count > 1);
    bool at_hand = false;
    for (Dir dir = RIGHT; dir <= DOWN && movable && !at_hand; dir++)
        at_hand = flood_has(&composer->rollout->walk, unit->cell - survey->board->step[dir]) &&
                  (terrain & TERRAIN_PULL || survey_can_push(survey, unit->cell, dir));
    if (!movable)
        return 0;
    return terrain & TERRAIN_VITAL || !at_hand ? 1 : terrain & TERRAIN_RULE ? 12 : 24;
}

static void list_tiles(Composer *composer, Word noun)
{
    const Survey *survey = composer->survey;
    const Lexicon *lexicon = &survey->box->game->level.lexicon;
    EACH_OF_KIND (unit, survey->board, object_kind(noun)) {
        bool near = false;
        for (Dir dir = RIGHT; dir <= DOWN; dir++)
            near |= flood_has(&survey->area, unit->cell + survey->board->step[dir]);
        if (composer->tile_count == MAX_TILES)
            break;
        Word word = kind_word(unit->kind);
        WordClass class = word_class(lexicon, word);
        if (near) {
            composer->tiles[composer->tile_count++] = (UsableTile){
                unit, word, class, word_name(lexicon, word), tile_weight(composer, unit)};
            composer->wordy |= class >= CLASS_PREFIX;
        }
    }
    survey->box->work += 1 + (uint64_t)survey->board->by_noun[noun].count / 32;
}

static bool can_come_next(const Composer *composer, Word word, WordClass class)
{
    Parser parser = composer->parser;
    return class == CLASS_LETTER ? false : parser_advance(&parser, word, class) != ROLE_MISFIT;
}

/* Whether a tile fits the next cell: as the next word, or if `letters` is given, as their start. */
static bool tile_fits(const Composer *composer, const UsableTile *tile, const char *letters)
{
    if (!letters)
        return can_come_next(composer, tile->word, tile->class);
    return tile->class == CLASS_LETTER && *tile->name == *letters &&
           text_starts_with(letters, tile->name);
}

static bool can_reach(const Composer *composer, const UsableTile *tile)
{
    Survey *survey = composer->survey;
    Cell from = tile->unit->cell;
    return survey->terrain[from] & (TERRAIN_PULL | TERRAIN_SWAP)
               ? flood_has(&survey->area, composer->cell)
               : range_has(survey_range(survey, from), composer->cell);
}

/* Puts a tile in the next cell: mostly the one that is there already. NULL if none will do. */
static const UsableTile *place_tile(Composer *composer, const char *letters)
{
    Rng *rng = &composer->rollout->rng;
    const Terrain *terrain = composer->survey->terrain;
    if (composer->cell <= 0 || composer->cell >= composer->survey->cells ||
        composer->survey->blank[composer->cell])
        return NULL;
    int chosen = -1, total = 0;
    for (int i = 0; i < composer->tile_count; i++) {
        const UsableTile *tile = &composer->tiles[i];
        bool there = tile->unit->cell == composer->cell;
        if (!(there || tile->weight) || composer->used >> i & 1 ||
            !tile_fits(composer, tile, letters))
            continue;
        if (there && (!tile->weight || !one_in(rng, 4))) {
            chosen = i;
            break;
        }
        if (!there && can_reach(composer, tile) && displaces(rng, tile->weight, &total))
            chosen = i;
    }
    if (chosen < 0)
        return NULL;
    const UsableTile *tile = &composer->tiles[chosen];
    if (tile->unit->cell != composer->cell) {
        if (composer->plan.count == MAX_SENTENCE_PARTS)
            return NULL;
        composer->plan.parts[composer->plan.count++] =
            (Delivery){tile->unit, composer->cell, ANY_WAY};
        composer->name += terrain[tile->unit->cell] & TERRAIN_RULE ? 1U + tile->unit->serial : 0;
        composer->name += terrain[composer->cell] & TERRAIN_RULE ? 1U << 20 : 0;
    }
    composer->used |= (uint64_t)1 << chosen;
    composer->cell += composer->step;
    return tile;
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
    for (const char *letters = word_name(lexicon, word); *letters;) {
        const UsableTile *tile = place_tile(composer, letters);
        if (!tile)
            return W_NONE;
        letters += strlen(tile->name);
    }
    return word;
}

/* Whether the draft would only say that a thing is itself, or what it is already. */
static bool changes_little(const Composer *composer, Word object)
{
    const WordEngine *engine = composer->survey->box->game->rules;
    return object == composer->subject ||
           (object < FIRST_NOUN &&
            engine->book.noun_rules[composer->subject].has[object] == ALWAYS);
}

/* Notes how much a word in this role makes the sentence worth building. */
static void weigh_word(Composer *composer, Word word, WordRole role)
{
    const SearchGoal *goal = &composer->survey->box->goal;
    if (role == ROLE_SUBJECT && word >= FIRST_NOUN && !composer->survey->board->by_noun[word].count)
        composer->appeal /= 4;
    if (role == ROLE_SUBJECT)
        composer->subject = word;
    if (role == ROLE_OBJECT && changes_little(composer, word))
        composer->appeal /= 2;
    if (role == ROLE_OBJECT &&
        (goal->object ? word == goal->object : word_traits(word) & TRAIT_WINS))
        composer->appeal *= 3;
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
        one_in(rng, 12) ? survey->area.cells[roll(rng, survey->area.count)] : anchor->unit->cell;
    composer->step = survey->board->step[one_in(rng, 2) ? RIGHT : DOWN];
    composer->cell = through - cells_before(composer, anchor) * composer->step;
    composer->plan.count = 0;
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
        composer->name = scramble(composer->name) + word;
        weigh_word(composer, word,
                   parser_advance(&composer->parser, word,
                                  word_class(&survey->box->game->level.lexicon, word)));
    }
    return false;
}

bool compose(Rollout *rollout, SentencePlan *plan)
{
    Survey *survey = &rollout->survey;
    Composer composer;
    composer.rollout = rollout;
    composer.survey = survey;
    const WordEngine *engine = survey->box->game->rules;
    composer.tile_count = 0;
    composer.wordy = false;
    list_tiles(&composer, W_TEXT);
    EACH_RULE (rule, engine, W_WORD)
        if (rule->subject != W_TEXT)
            list_tiles(&composer, rule->subject);

    int best = 0, drafts = 0;
    uint64_t name = 0;
    for (int whole = 0; composer.tile_count > 2 && drafts < DRAFTS && whole < SHORTLIST; drafts++) {
        if (!draft(&composer))
            continue;
        int tries = rollout->situation ? tally_count(&rollout->situation->tally, composer.name) : 0;
        int rank = 1 + 256 * (1 + tries) * composer.plan.count / (1 + composer.appeal);
        if (!whole++ || rank < best) {
            best = rank;
            name = composer.name;
            *plan = composer.plan;
        }
    }
    survey->box->work += (uint64_t)(drafts * composer.tile_count / 32);
    if (!best)
        return false;
    if (rollout->situation)
        tally_add(&rollout->situation->tally, rollout->archive->arena, name);
    for (int i = 1; i < plan->count; i++) {
        int other = roll(&rollout->rng, i + 1);
        Delivery part = plan->parts[i];
        plan->parts[i] = plan->parts[other];
        plan->parts[other] = part;
    }
    return true;
}
