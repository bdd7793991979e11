#include "solver/compose.h"

#include <string.h>

#include "solver/reading.h"
#include "util/alloc.h"

/* N noun, V verb, O noun or property, & AND, ! NOT, i and p conditions that follow or precede the
 * noun. The plain form is the commonest, and the last two lengthen a sentence that stands. */
static const char *const FORMS[] = {"NVO",    "NVO",    "NVO",   "NVO",  "NVO",  "NVO",
                                    "NVO&O",  "N&NVO",  "NiNVO", "pNVO", "!NVO", "NV!O",
                                    "N!iNVO", "NVO&VO", "&O",    "N&"};

enum { MAX_SLOTS = 32, LONG_SPELLING = 5 };

typedef struct {
    Cell cell;
    const Unit *tile;
} Slot;

typedef struct {
    const Supply *stock;
    const Survey *survey;
    Project *project;
    Slot slots[MAX_SLOTS];
    int count;
} Draft;

/* What a slot asks for: one word exactly, or any in a set of classes. */
typedef struct {
    Word word;
    unsigned classes;
} Want;

static Want want_of(char part)
{
    static const char PARTS[] = "NVO&!ip";
    static const unsigned CLASSES[] = {CLASS(NOUN),  VERBS,      CLASS(NOUN) | CLASS(PROPERTY),
                                       CLASS(AND),   CLASS(NOT), CLASS(INFIX),
                                       CLASS(PREFIX)};
    return (Want){.classes = CLASSES[strchr(PARTS, part) - PARTS]};
}

static bool suits(Want want, Word word)
{
    return word && (word == want.word || want.classes >> class_of(word) & 1);
}

static bool is_spare(const Draft *draft, const Unit *tile, Want want)
{
    if (!suits(want, reading(draft->survey->box->game->rules, tile)))
        return false;
    for (int i = 0; i < draft->count; i++)
        if (draft->slots[i].tile == tile)
            return false;
    return true;
}

/* Mostly one that is there already. May be NULL. */
static const Unit *tile_for(const Draft *draft, Cell cell, Want want)
{
    const Supply *stock = draft->stock;
    bool replaceable = !want.word && draft->survey->terrain[cell] & TERRAIN_LOAD;
    EACH_IN_CELL (unit, draft->survey->board, cell)
        if (is_spare(draft, unit, want) && !(replaceable && one_in(stock->rng, 5)))
            return unit;
    const Unit *tile = NULL;
    for (int i = 0, total = 0; i < stock->load_count; i++)
        if (displaces(stock->rng, is_spare(draft, stock->loads[i], want), &total))
            tile = stock->loads[i];
    return tile;
}

static bool can_deliver_to(const Survey *survey, Cell cell)
{
    bool near = survey->remoteness[cell] < COST_BARRIER;
    for (Dir dir = RIGHT; dir <= DOWN; dir++)
        near |= survey->remoteness[cell + survey->board->step[dir]] < COST_BARRIER;
    return near && !terrain_is_firm(survey->terrain[cell]);
}

static bool fill(Draft *draft, Cell cell, Want want)
{
    const Survey *survey = draft->survey;
    Project *project = draft->project;
    if (cell < 0 || cell >= survey->cells || survey->terrain[cell] & TERRAIN_EDGE)
        return false;
    for (int i = 0; i < draft->count; i++)
        if (draft->slots[i].cell == cell)
            return suits(want, kind_word(draft->slots[i].tile->kind));
    const Unit *tile = tile_for(draft, cell, want);
    if (!tile || draft->count == MAX_SLOTS)
        return false;
    if (tile->cell != cell) {
        if (project->count == MAX_PARTS || !can_deliver_to(survey, cell))
            return false;
        project->parts[project->count++] = (Delivery){tile, cell, ANY_WAY};
    }
    draft->slots[draft->count++] = (Slot){cell, tile};
    project->wins |= kind_word(tile->kind) == W_WIN &&
                     !(tile->cell == cell && survey->terrain[cell] & TERRAIN_RULE);
    project->name = scramble(project->name) + tile->kind;
    return true;
}

/* Sometimes a word that suits and that the level's letters can spell; otherwise "". */
static const char *spelling_for(const Draft *draft, Want want)
{
    const Sandbox *box = draft->survey->box;
    Rng *rng = draft->stock->rng;
    if (!box->scope.spelling_count || one_in(rng, 2))
        return "";
    Word word = box->scope.spellings[roll(rng, box->scope.spelling_count)];
    return suits(want, word) ? word_name(&box->game->level.lexicon, word) : "";
}

static bool write_form(Draft *draft, const char *form, Cell cell, Cell step)
{
    for (; *form; form++) {
        const char *letter = spelling_for(draft, want_of(*form));
        do {
            Want want = *letter ? (Want){.word = (Word)(W_A + *letter++ - 'a')} : want_of(*form);
            if (!fill(draft, cell, want))
                return false;
            cell += step;
        } while (*letter);
    }
    return true;
}

static bool write_through(Draft *draft, Slot anchor, Cell step)
{
    Rng *rng = draft->stock->rng;
    Word word = kind_word(anchor.tile->kind);
    const char *form = FORMS[roll(rng, COUNT_OF(FORMS))];
    int length = (int)strlen(form), at = roll(rng, length);
    if (length == 2) {
        bool after = *form == '&';
        return draft->survey->terrain[anchor.cell] & TERRAIN_RULE &&
               suits(want_of(form[after]), word) &&
               write_form(draft, form, anchor.cell + (after ? step : -2 * step), step);
    }
    if (draft->survey->box->scope.spells)
        at += one_in(rng, 2) ? roll(rng, LONG_SPELLING) : 0;
    else if (!suits(want_of(form[at]), word))
        return false;
    return write_form(draft, form, anchor.cell - at * step, step);
}

static void shuffle_parts(Project *project, Rng *rng)
{
    for (int i = 1; i < project->count; i++) {
        int other = roll(rng, i + 1);
        Delivery part = project->parts[i];
        project->parts[i] = project->parts[other];
        project->parts[other] = part;
    }
}

bool compose(const Supply *stock, Project *project)
{
    if (!stock->anchor_count)
        return false;
    Rng *rng = stock->rng;
    *project = (Project){0};
    Draft draft = {stock, stock->survey, project, .count = 0};
    const Unit *anchor = stock->anchors[roll(rng, stock->anchor_count)];
    int axis = roll(rng, AXES);
    if (!write_through(&draft, (Slot){anchor->cell, anchor}, reading_step(stock->survey, axis)))
        return false;
    Slot crossing = draft.slots[roll(rng, draft.count)];
    if (crossing.tile && one_in(rng, 3) &&
        !write_through(&draft, crossing, reading_step(stock->survey, !axis)))
        return false;
    shuffle_parts(project, rng);
    return project->count > 0;
}
