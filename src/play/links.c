#include "play/links.h"

#include <string.h>

#include "util/text.h"
#include "util/utf8.h"

static int target_of(const World *world, const Piece *piece)
{
    return world ? world_exit(world, world_here(world), piece->tag - 1) : NO_LEVEL;
}

/* A level's number in its group of the pack, or a map's initial. */
static void label_by_default(Piece *piece, World *world)
{
    int level = target_of(world, piece);
    if (level == NO_LEVEL)
        return;
    const Pack *pack = world->pack;
    if (!world->levels[level].is_map) {
        snprintf(piece->label, sizeof piece->label, "%d",
                 (level - pack->worlds[pack->levels[level].world].first + 1) % 1000);
        return;
    }
    char *name = text_upper(xstrdup(world_name(world, level)));
    const char *initial = name + strspn(name, "0123456789. ");
    initial += text_starts_with(initial, "THE ") ? strlen("THE ") : 0;
    utf8_encode(*initial ? utf8_next(&initial) : '?', piece->label);
    free(name);
}

/* Only an icon shows that its link is locked; any other carrier keeps that secret. */
static void mark_link(Piece *piece, const Tag *tag, TagState state, World *world)
{
    if (state == TAG_LOCKED && piece->kind != object_kind(W_LEVEL))
        return;
    piece->link = state == TAG_WON    ? LINK_MARK_WON
                  : state == TAG_OPEN ? LINK_MARK_OPEN
                                      : LINK_MARK_LOCKED;
    snprintf(piece->label, sizeof piece->label, "%s", tag->label);
    text_clean(piece->label); /* it may have been cut within a character */
    if (!*tag->label)
        label_by_default(piece, world);
}

void links_mark_gate(Piece *piece, const Tag *gate)
{
    static const char UNITS[GATE_KINDS][2][sizeof "bonus"] = {
        {"win", "wins"}, {"map", "maps"}, {"bonus", "bonus"}, {"here", "here"}};
    piece->link = LINK_MARK_GATE;
    snprintf(piece->label, sizeof piece->label, "%u %s", (unsigned)gate->count % 100000,
             UNITS[gate->counts][gate->count != 1]);
}

void links_mark(Scene *scene, const Game *game, const LevelFile *file, World *world)
{
    if (!file->tags.count)
        return;
    Piece *piece = scene->pieces;
    EACH_UNIT (unit, &game->board) { /* in the order of scene_capture */
        const Tag *tag = tags_get(&file->tags, unit->tag);
        piece->tag = unit->tag;
        if (tag->type == TAG_LINK)
            mark_link(piece, tag, tag_state_of(unit->marks), world);
        else if (tag->type == TAG_GATE && !(unit->marks & MARK_OPEN))
            links_mark_gate(piece, tag);
        piece++;
    }
}

static void describe_gate(Buffer *out, const Tag *gate, World *world)
{
    static const char *const VERBS[GATE_KINDS] = {" won", " cleared", "", " won"};
    buffer_puts(out, "The gate wants ");
    gate_describe(out, gate);
    buffer_puts(out, VERBS[gate->counts]);
    if (world)
        buffer_printf(out, "; you have %d", world_count(world, gate->counts, world_here(world)));
    buffer_puts(out, ".\n");
}

static bool is_on_board(const Scene *scene, const Piece *piece)
{
    return piece->x >= 0 && piece->x < scene->width && piece->y >= 0 && piece->y < scene->height;
}

/* A new grid, with a cell more all round: whether a player is on or beside each cell. */
static bool *find_players(const Scene *scene)
{
    int stride = scene->width + 2;
    bool *near = xcalloc((size_t)stride * (size_t)(scene->height + 2), sizeof *near);
    for (int p = 0; p < scene->piece_count; p++) {
        const Piece *piece = &scene->pieces[p];
        for (int i = 0; i < 9 && piece->look.flags & LOOK_PLAYER && is_on_board(scene, piece); i++)
            near[(piece->y + i / 3) * stride + piece->x + i % 3] = true;
    }
    return near;
}

/* The pieces that have a tag, then the signs that are fixed to their cells, in a new array. */
static Piece *find_tagged(const Scene *scene, const LevelFile *file, int *count)
{
    Piece *found = NULL;
    *count = 0;
    for (int p = 0; p < scene->piece_count; p++) {
        const Piece *piece = &scene->pieces[p];
        if (piece->tag && is_on_board(scene, piece))
            *APPEND(found, *count) = *piece;
    }
    for (int t = 0; t < file->drawn_count; t++) {
        const Thing *thing = &file->drawn[t];
        if (tagged_is_fixed_sign(*thing))
            *APPEND(found, *count) = (Piece){.x = thing->x, .y = thing->y, .tag = thing->tag};
    }
    return found;
}

void links_read_nearby(Buffer *out, const Scene *scene, const LevelFile *file, World *world)
{
    if (!file->tags.count)
        return;
    int count;
    Piece *tagged = find_tagged(scene, file, &count);
    bool *near = find_players(scene), *read = xcalloc((size_t)file->tags.count + 1, sizeof *read);
    for (int i = 0; i < count; i++) {
        const Piece *piece = &tagged[i];
        const Tag *tag = tags_get(&file->tags, piece->tag);
        if (!near[(piece->y + 1) * (scene->width + 2) + piece->x + 1] || read[piece->tag])
            continue;
        read[piece->tag] = true;
        if (tag->type == TAG_SIGN)
            buffer_printf(out, "%s\n", tag->text);
        else if (piece->link == LINK_MARK_GATE)
            describe_gate(out, tag, world);
    }
    free(read);
    free(near);
    free(tagged);
}

static void describe_piece(Buffer *out, const Piece *piece, const Tag *tag, World *world)
{
    static const char *const STATES[] = {
        [LINK_MARK_LOCKED] = "locked", [LINK_MARK_OPEN] = "open", [LINK_MARK_WON] = "won"};
    if (tag->type == TAG_SIGN) {
        buffer_printf(out, "A sign: %s\n", tag->text);
    } else if (piece->link == LINK_MARK_GATE) {
        describe_gate(out, tag, world);
    } else {
        int level = target_of(world, piece);
        const char *name = level == NO_LEVEL ? tag->text : world_name(world, level);
        buffer_printf(out, "%s, %s.\n", name, STATES[piece->link]);
    }
}

static bool is_described(const Piece *piece, const Tag *tag)
{
    return (piece->link || tag->type == TAG_SIGN) && !(piece->look.flags & LOOK_HIDDEN);
}

void links_list(Buffer *out, const Scene *scene, const LevelFile *file, World *world)
{
    int count;
    Piece *tagged = find_tagged(scene, file, &count);
    for (int i = 0; i < count; i++) {
        const Tag *tag = tags_get(&file->tags, tagged[i].tag);
        if (!is_described(&tagged[i], tag) || !tagged[i].kind)
            continue;
        buffer_printf(out, "Column %d, row %d: ", tagged[i].x + 1, tagged[i].y + 1);
        if (tag->type == TAG_SIGN)
            buffer_puts(out, "A sign.\n");
        else
            describe_piece(out, &tagged[i], tag, world);
    }
    free(tagged);
}

void links_describe_cell(Buffer *out, const Scene *scene, const LevelFile *file, World *world,
                         int x, int y)
{
    int count;
    Piece *tagged = find_tagged(scene, file, &count);
    bool *near = find_players(scene), legible = near[(y + 1) * (scene->width + 2) + x + 1];
    for (int i = 0; i < count; i++) {
        const Tag *tag = tags_get(&file->tags, tagged[i].tag);
        if (tagged[i].x == x && tagged[i].y == y && is_described(&tagged[i], tag) &&
            (legible || tag->type != TAG_SIGN))
            describe_piece(out, &tagged[i], tag, world);
    }
    free(near);
    free(tagged);
}
