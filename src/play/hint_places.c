#include "play/hint_places.h"

#include <string.h>
#include <strings.h>

#include "engine/clone.h"
#include "util/alloc.h"
#include "util/text.h"
#include "view/properties.h"

enum { UNDO_BYTES = 4 << 20, MOST_THINGS = 4 };

/* A piece with a serial of 0 if there is none. */
static Piece find_piece(const Scene *scene, uint32_t serial)
{
    for (int i = 0; serial && i < scene->piece_count; i++)
        if (scene->pieces[i].serial == serial)
            return scene->pieces[i];
    return (Piece){0};
}

static bool same_cell(Piece a, Piece b)
{
    return a.serial && b.serial && a.x == b.x && a.y == b.y;
}

static void add_place(HintPlaces *places, Piece now, Piece then)
{
    if (places->count < MAX_HINT_PLACES)
        places->list[places->count++] = (HintPlace){now, then};
}

/* The tiles of a rule */

typedef struct {
    Piece list[MAX_HINT_PLACES];
    int count;
} RuleTiles;

static bool bears_first_word(const Scene *scene, const Piece *piece, const char *rule)
{
    const char *name = word_name(&scene->lexicon, kind_word(piece->kind));
    return strlen(name) == strcspn(rule, " ") && !strncasecmp(name, rule, strlen(name));
}

/* The lit tile in a cell, preferring one that bears the rule's first word; or NULL. */
static const Piece *lit_tile(const Scene *scene, int x, int y, const char *rule)
{
    const Piece *found = NULL;
    for (const Piece *piece = scene->pieces; piece < scene->pieces + scene->piece_count; piece++)
        if (piece->x == x && piece->y == y && piece->look.flags & LOOK_ACTIVE &&
            (!found || bears_first_word(scene, piece, rule)))
            found = piece;
    return found;
}

/* Whether the lit tiles from `first` on hold the rule's words in order. Others may come between,
 * as in a sentence with AND. */
static bool read_along(RuleTiles *tiles, const Scene *scene, const Piece *first, Dir dir,
                       const char *rule)
{
    tiles->count = 0;
    for (const Piece *tile = first; tile && *rule && tiles->count < MAX_HINT_PLACES;
         tile = lit_tile(scene, tile->x + (dir == RIGHT), tile->y + (dir == DOWN), rule)) {
        tiles->list[tiles->count++] = *tile;
        if (bears_first_word(scene, tile, rule))
            rule = text_skip_blanks(rule + strcspn(rule, " "));
    }
    return !*rule;
}

/* The rule is in `scene` and not in `other`. One that is spelt in letters is not found by its
 * words, and is taken to be the tiles that are lit in the one and not in the other. */
static RuleTiles find_rule_tiles(const Scene *scene, const Scene *other, const char *rule)
{
    RuleTiles best = {0}, tiles, newly_lit = {0};
    for (const Piece *piece = scene->pieces; piece < scene->pieces + scene->piece_count; piece++) {
        if (!(piece->look.flags & LOOK_ACTIVE))
            continue;
        for (Dir dir = RIGHT; dir <= DOWN && bears_first_word(scene, piece, rule); dir += DOWN)
            if (read_along(&tiles, scene, piece, dir, rule) &&
                (!best.count || tiles.count < best.count))
                best = tiles;
        if (newly_lit.count < MAX_HINT_PLACES &&
            !(find_piece(other, piece->serial).look.flags & LOOK_ACTIVE))
            newly_lit.list[newly_lit.count++] = *piece;
    }
    return best.count ? best : newly_lit;
}

/* Saying where */

static void add_name(Buffer *text, const Scene *scene, Kind kind)
{
    buffer_puts(text, kind_is_text(kind) ? "" : "the ");
    size_t start = text->length;
    buffer_puts(text, scene_word(scene, kind_word(kind)));
    if (kind_is_text(kind))
        text_upper(text->data + start);
}

static void add_cell(Buffer *text, const char *lead, Piece piece)
{
    buffer_printf(text, "%s column %d, row %d", lead, piece.x + 1, piece.y + 1);
}

static void add_extent(Buffer *text, const RuleTiles *tiles)
{
    Piece low = tiles->list[0], high = low;
    for (const Piece *tile = tiles->list; tile < tiles->list + tiles->count; tile++) {
        low = tile->x + tile->y < low.x + low.y ? *tile : low;
        high = tile->x + tile->y > high.x + high.y ? *tile : high;
    }
    if (low.y == high.y && low.x != high.x)
        buffer_printf(text, "in row %d, columns %d to %d", low.y + 1, low.x + 1, high.x + 1);
    else if (low.x == high.x && low.y != high.y)
        buffer_printf(text, "in column %d, rows %d to %d", low.x + 1, low.y + 1, high.y + 1);
    else
        add_cell(text, "at", low);
}

/* The three kinds of step. Each returns false if it finds nothing to point at. */

static bool place_making(HintPlaces *places, Buffer *text, const Scene *now, const Scene *then,
                         const char *rule)
{
    RuleTiles tiles = find_rule_tiles(then, now, rule);
    if (!tiles.count)
        return false;
    buffer_printf(text, "build %s ", rule);
    add_extent(text, &tiles);
    const char *lead = ", with ";
    for (const Piece *tile = tiles.list; tile < tiles.list + tiles.count; tile++) {
        Piece source = find_piece(now, tile->serial);
        add_place(places, source, *tile);
        if (source.serial && !same_cell(source, *tile)) {
            buffer_puts(text, lead);
            add_name(text, now, source.kind);
            add_cell(text, " from", source);
            lead = "; ";
        }
    }
    return true;
}

static bool place_breaking(HintPlaces *places, Buffer *text, const Scene *now, const Scene *then,
                           const char *rule)
{
    RuleTiles tiles = find_rule_tiles(now, then, rule);
    for (const Piece *tile = tiles.list; tile < tiles.list + tiles.count; tile++) {
        Piece moved = find_piece(then, tile->serial);
        if (!same_cell(*tile, moved)) {
            add_place(places, *tile, moved);
            buffer_printf(text, "break %s by %s ", rule,
                          moved.serial ? "moving" : "getting rid of");
            add_name(text, now, tile->kind);
            add_cell(text, ", at", *tile);
            return true;
        }
    }
    return false;
}

/* The things that must be moved or used up, or if there are none the cell to reach. */
static void place_things(HintPlaces *places, Buffer *text, const Scene *now, const Scene *then)
{
    const Piece *end = now->pieces + now->piece_count;
    for (const Piece *piece = now->pieces; piece < end && places->count < MOST_THINGS; piece++) {
        if (piece->look.flags & (LOOK_PLAYER | LOOK_DIRECTED | LOOK_HIDDEN))
            continue;
        Piece moved = find_piece(then, piece->serial);
        if (same_cell(*piece, moved))
            continue;
        buffer_printf(text, "%s%s ", places->count ? "; " : "", moved.serial ? "bring" : "use up");
        add_name(text, now, piece->kind);
        add_cell(text, " at", *piece);
        if (moved.serial)
            add_cell(text, " to", moved);
        add_place(places, *piece, moved);
    }
}

static void place_player(HintPlaces *places, Buffer *text, const Scene *then)
{
    Stakes stakes;
    stakes_find(&stakes, then);
    const Piece *player = NULL, *end = then->pieces + then->piece_count;
    for (const Piece *piece = then->pieces; piece < end; piece++)
        if (piece->look.flags & LOOK_PLAYER && (!player || piece_is_on_goal(then, &stakes, piece)))
            player = piece;
    if (!player)
        return;
    add_cell(text, places->count ? "; finish at" : "make for", *player);
    add_place(places, (Piece){0}, *player);
}

void hint_places_find(HintPlaces *places, Buffer *text, const Game *game, const Hint *hint)
{
    Scene *now = xcalloc(2, sizeof *now), *then = now + 1;
    Game *copy = xcheck(game_clone(game, (GameOptions){.undo_bytes = UNDO_BYTES}));
    scene_capture(now, copy);
    for (int i = 0; i < hint->step_length; i++)
        game_play(copy, hint->moves[i]);
    scene_capture(then, copy);
    places->count = 0;
    if (!*hint->rule ||
        !(hint->breaks ? place_breaking : place_making)(places, text, now, then, hint->rule)) {
        place_things(places, text, now, then);
        place_player(places, text, then);
    }
    game_free(copy);
    scene_free(now);
    scene_free(then);
    free(now);
}

int hint_places_mark(const HintPlaces *places, const Scene *scene, HintMark marks[MAX_HINT_MARKS])
{
    int count = 0;
    char number = '0';
    for (const HintPlace *place = places->list; place < places->list + places->count; place++) {
        Piece source = find_piece(scene, place->now.serial), target = place->then;
        bool to_move = source.serial && !same_cell(source, target);
        number = (char)(number + (place->now.serial && !same_cell(place->now, target)));
        char label = (char)(to_move && number > '0' ? number : 0);
        if (target.serial)
            marks[count++] = (HintMark){target.x, target.y, target.kind, label};
        if (to_move)
            marks[count++] = (HintMark){source.x, source.y, 0, label};
    }
    return count;
}
