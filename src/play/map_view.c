#include "play/map_view.h"

#include "play/links.h"
#include "util/clock.h"

enum { FIRST_REVEAL_MS = 250, REVEAL_MS = 70 };

static int change_count(const MapView *view)
{
    return view->session->travel ? view->session->travel->change_count : 0;
}

/* The way on */

static void draw_as_before(Piece *piece, const MapChange *change, const Tag *tag)
{
    bool stays = tag->type == TAG_LINK && piece->kind != object_kind(W_LEVEL);
    if (change->was == TAG_HIDDEN && !stays) {
        piece->x = -1;
    } else if (tag->type == TAG_GATE) {
        piece->kind = change->thing.kind;
        links_mark_gate(piece, tag);
    } else if (change->was == TAG_OPEN) {
        piece->link = LINK_MARK_OPEN;
    } else {
        piece->link = stays ? LINK_MARK_NONE : LINK_MARK_LOCKED;
    }
}

static void show_revealed(MapView *view)
{
    Session *session = view->session;
    Scene *scene = session->scene;
    session_capture(session);
    for (int i = view->revealed; i < change_count(view); i++) {
        const MapChange *change = &session->travel->changes[i];
        for (int p = 0; p < scene->piece_count; p++) {
            Piece *piece = &scene->pieces[p];
            if (piece->tag == change->thing.tag && piece->x == change->thing.x &&
                piece->y == change->thing.y)
                draw_as_before(piece, change, tags_get(&session->file->tags, piece->tag));
        }
    }
}

int map_view_advance(MapView *view, int timeout)
{
    if (view->revealed < change_count(view) && clock_ms() >= view->due) {
        const MapChange *changes = view->session->travel->changes;
        int distance = changes[view->revealed].distance;
        while (view->revealed < change_count(view) && changes[view->revealed].distance == distance)
            view->revealed++;
        view->due = clock_ms() + REVEAL_MS;
        show_revealed(view);
    }
    return view->revealed < change_count(view) ? timeout_until(timeout, view->due) : timeout;
}

void map_view_reveal_all(MapView *view)
{
    if (view->revealed < change_count(view)) {
        view->revealed = change_count(view);
        show_revealed(view);
    }
}

/* The level under the cursor */

static void drop_picture(MapView *view)
{
    if (view->picture)
        scene_free(view->picture);
    free(view->picture);
    view->picture = NULL;
}

static void select_level(MapView *view, World *world, int level)
{
    view->selected = level;
    buffer_truncate(&view->summary, 0);
    drop_picture(view);
    if (level == NO_LEVEL)
        return;
    travel_describe_level(&view->summary, view->session->travel, level);
    const LevelFile *file = world_file(world, level);
    if (!file)
        return;
    Game *game = xcheck(game_new(&file->level, (GameOptions){0}));
    view->picture = xcalloc(1, sizeof *view->picture);
    view->picture->appearance = &file->appearance;
    scene_capture(view->picture, game);
    links_mark(view->picture, game, file, NULL);
    game_free(game);
}

/* A level that is still to be won invites the player in. */
static void add_summary(MapView *view, World *world, const char *key)
{
    buffer_printf(&view->caption, "%s.", view->summary.data);
    if (view->picture && !world_counts_as_won(world, view->selected))
        buffer_printf(&view->caption, " Press %s to %s.", key,
                      world->levels[view->selected].is_map ? "go in" : "play");
    buffer_putc(&view->caption, '\n');
}

void map_view_update(MapView *view, const char *key)
{
    const Session *session = view->session;
    World *world = session_world(session);
    int level = world ? world_selected(world, session->game) : NO_LEVEL;
    if (level != view->selected)
        select_level(view, world, level);
    buffer_truncate(&view->caption, 0);
    if (world && view->summary.length)
        add_summary(view, world, key);
    links_read_nearby(&view->caption, session->scene, session->file, world);
    if (view->caption.length)
        buffer_truncate(&view->caption, view->caption.length - 1);
}

/* Counts that are still 0 are left out, so that the first bonus is a surprise. */
static void add_counts(Buffer *out, World *world)
{
    int here = world_here(world);
    if (world->here.clear && !world_is_cleared(world, here))
        buffer_printf(out, "%d/%d to clear", world_won_here(world, here), world->here.clear);
    for (GateKind kind = GATE_LEVELS; kind <= GATE_BONUSES; kind++) {
        int count = world_count(world, kind, here);
        if (count || kind == GATE_LEVELS) {
            buffer_puts(out, out->length ? "  " : "");
            gate_describe(out, &(Tag){.counts = kind, .count = count});
            buffer_puts(out, kind == GATE_LEVELS ? " won" : "");
        }
    }
}

void map_view_open(MapView *view, Session *session, bool animation)
{
    *view =
        (MapView){.session = session, .selected = NO_LEVEL, .due = clock_ms() + FIRST_REVEAL_MS};
    if (travel_is_on_map(session))
        add_counts(&view->counts, session_world(session));
    if (!animation)
        view->revealed = change_count(view);
    else if (change_count(view))
        show_revealed(view);
}

void map_view_close(MapView *view)
{
    drop_picture(view);
    buffer_free(&view->counts);
    buffer_free(&view->caption);
    buffer_free(&view->summary);
}

int map_view_ask_restore(const MapView *view, Screen *screen, Backdrop backdrop)
{
    int count, *levels = travel_transformed(view->session->travel, &count);
    Buffer *labels = xcalloc((size_t)count, sizeof *labels);
    MenuItem *items = xcalloc((size_t)count, sizeof *items);
    for (int i = 0; i < count; i++) {
        travel_describe_transformed(&labels[i], view->session->travel, levels[i]);
        items[i].label = labels[i].data;
    }
    Menu menu = {.items = items, .count = count};
    WidgetResult result = WIDGET_IGNORED;
    while (result != WIDGET_ACCEPTED && result != WIDGET_CANCELLED && !screen->quit) {
        backdrop.draw(backdrop.context);
        dialog_draw(&screen->ui, (Dialog){.title = "Make which a level again?", .menu = &menu});
        result = press_menu(&menu, screen_wait(screen, FOREVER));
    }
    int chosen = result == WIDGET_ACCEPTED ? levels[menu.selected] : NO_LEVEL;
    for (int i = 0; i < count; i++)
        buffer_free(&labels[i]);
    free(items);
    free(labels);
    free(levels);
    return chosen;
}
