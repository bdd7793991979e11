/* Decides when the rules need reading, and reads until the WORD objects settle. */
#include "engine/words/read.h"

#include "engine/words/query.h"
#include "engine/words/turn.h"

enum { MAX_REREADS = 200 };

static int texts_beyond(const Board *board, Cell cell, Cell step)
{
    return !board->squares[cell + step].texts ? 0 : 1 + !!board->squares[cell + 2 * step].texts;
}

/* A sentence takes three tiles in a line, though two letters can put a noun on the list. */
static bool in_a_line(const World *world, Cell cell)
{
    const Board *board = world->board;
    int others = world->spells ? 1 : 2;
    return texts_beyond(board, cell, -1) + texts_beyond(board, cell, 1) >= others ||
           texts_beyond(board, cell, -board->stride) + texts_beyond(board, cell, board->stride) >=
               others;
}

static void notice(Board *board, const Unit *unit)
{
    World *world = ((Game *)board)->rules;
    if (!world->stale && (in_use(world, W_WORD) || in_a_line(world, unit->cell))) {
        world->stale = true;
        world->due |= READS;
    }
}

void open_reader(World *world)
{
    Board *board = world->board;
    board->notice = notice;
    for (Word word = 0; word < MAX_WORDS; word++)
        board->watched[text_kind(word)] = true;
    EACH_UNIT (unit, board) {
        Word word = kind_word(unit->kind);
        list_noun(world, word);
        world->spells |= word_class(&world->game->level.lexicon, word) == CLASS_LETTER;
        world->may_go_back |= word == W_BACK || word == W_K;
    }
    world->stale = true;
}

static bool same_words(const Text *a, const Text *b)
{
    if (a->sentence_count != b->sentence_count || a->token_count != b->token_count)
        return false;
    for (int i = 0; i < a->sentence_count; i++)
        if (a->sentences[i].length != b->sentences[i].length)
            return false;
    for (int i = 0; i < a->token_count; i++)
        if (a->tokens[i].word != b->tokens[i].word)
            return false;
    return true;
}

static void read_once(World *world)
{
    Text spare = world->previous_text;
    world->previous_text = world->text;
    world->text = (Text){.sentences = spare.sentences, .tokens = spare.tokens};
    int listed = world->book.noun_count;
    scan_board(world);
    world->looks = 0;
    if (world->book.rule_count && listed == world->book.noun_count &&
        same_words(&world->text, &world->previous_text))
        return;

    clear_index(&world->book);
    parse_sentences(world);
    expand_statements(world);
    index_rules(world);
    world->status_stale = true;
    world->game->outlasts_undo = in_use(world, W_NOUNDO) ? outlasts_undo : NULL;
    world->game->facts.settled = false;
}

/* Makes `units` the objects that read as words. Returns whether they were already. */
static bool set_readable(World *world, Units units)
{
    int kept = 0;
    Stamp before = world->reading;
    world->reading = new_stamp(world);
    int count_before = world->readable.count;
    world->readable.count = 0;
    for (int i = 0; i < units.count; i++) {
        Unit *unit = units.at[i];
        if (kind_is_text(unit->kind))
            continue;
        kept += notes_on(world, unit)->readable == before;
        notes_on(world, unit)->readable = world->reading;
        add_unit(world, &world->readable, unit);
    }
    return kept == count_before && kept == world->readable.count;
}

/* Watches the objects that are WORD. Returns whether that is enough to know when to read again. */
static bool watch_objects(World *world)
{
    bool enough = !in_use(world, W_WORD) || !in_use(world, W_BROKEN);
    EACH_RULE (rule, world, W_WORD) {
        world->board->watched[object_kind(rule->subject)] = true;
        enough = enough && !rule->when;
    }
    return enough;
}

/* Starting from no WORD objects at all keeps a rule from holding itself up. */
static void read_afresh(World *world)
{
    set_readable(world, (Units){0});
    read_once(world);
    world->fickle = false;
    for (int round = 0; in_use(world, W_WORD) || world->readable.count; round++) {
        world->fickle |= !watch_objects(world);
        if (set_readable(world, gather(world, W_WORD)))
            break;
        if (round == MAX_REREADS || !world->fuel) {
            condemn(world, OUTCOME_LOOP);
            break;
        }
        read_once(world);
    }
    world->stale = !world->fuel;
    world->edits_seen = world->board->edits;
    world->due = (world->due & ~READS) | world->book.wakes | STATUS | (world->fickle ? READS : 0);
}

/* Whether an object is part of a sentence about WORD, which might then be its only support. */
static bool objects_speak_of_word(const Text *text)
{
    for (const Sentence *s = text->sentences; s < text->sentences + text->sentence_count; s++) {
        bool object = false, word = false;
        for (const Token *token = s->tokens; token < s->tokens + s->length; token++) {
            object |= token->tile && !kind_is_text(token->tile->kind);
            word |= token->word == W_WORD;
        }
        if (object && word)
            return true;
    }
    return false;
}

/* A conditional WORD rule can change its mind although no word has moved. */
static bool conditions_changed(World *world)
{
    bool looked = world->phase > PHASE_READ_MOVED && world->phase <= PHASE_READ_LAST &&
                  world->edits_seen == world->board->edits;
    world->edits_seen = world->board->edits;
    if (looked)
        return false;
    return objects_speak_of_word(&world->text) || !set_readable(world, gather(world, W_WORD));
}

void read_rules(World *world)
{
    if (world->stale || (world->fickle && conditions_changed(world)))
        read_afresh(world);
}
