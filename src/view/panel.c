#include "view/panel.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "util/alloc.h"
#include "util/text.h"
#include "view/widgets.h"

enum { GAP = 2, RULE_ROOM = 2 * RULE_TEXT };

static void end_line(Flow *flow)
{
    flow->y += flow->x > 0;
    flow->x = 0;
}

Rect flow_remainder(const Flow *flow)
{
    int used = flow->y + (flow->x > 0);
    used += used > 0;
    return (Rect){flow->area.x, flow->area.y + used, flow->area.w, flow->area.h - used};
}

/* An item of several rows, or as wide as the flow, has its lines to itself. */
static bool flow_take(Flow *flow, int w, int h, Rect *place)
{
    Flow next = *flow;
    if (h > 1 || next.x + w > next.area.w)
        end_line(&next);
    if (w < 1 || w > next.area.w || next.y + h > next.area.h)
        return false;
    *place = (Rect){next.area.x + next.x, next.area.y + next.y, w, h};
    next.x += h > 1 ? next.area.w : w + GAP;
    next.y += h - 1;
    *flow = next;
    return true;
}

static void begin_section(Panel *panel, const char *title)
{
    Flow *flow = panel->first;
    end_line(flow);

    int gap = flow->y > 0;
    if (!flow->headed || !title || flow->y + gap + 2 > flow->area.h)
        return;
    const Ui *ui = panel->painter->ui;
    Rect line = {flow->area.x, flow->area.y + flow->y + gap, flow->area.w, 1};
    canvas_fill(ui->canvas, line, ui->canvas->unicode ? L'─' : '-', ui_style(ui, INK_FRAME));
    int used = ui_text(ui, line.x, line.y, line.w, INK_DIM, title);
    ui_text(ui, line.x + used, line.y, line.w - used, INK_DIM, " ");
    flow->y += gap + 1;
}

void panel_prose(Panel *panel, const char *title, const char *text)
{
    begin_section(panel, title);
    Flow *flow = panel->first;
    int wanted = prose_height(text, flow->area.w);
    int rows = lesser(wanted, flow->area.h - flow->y);
    Rect place;
    panel->dropped += rows < wanted;
    if (rows > 0 && flow_take(flow, flow->area.w, rows, &place))
        pager_draw(panel->painter->ui, place, text, NULL);
}

/* The pattern */

static Rect pattern_extent(const Scene *scene, int pattern)
{
    Rect extent = {0};
    for (const GoalTile *tile = scene->goal; tile < scene->goal + scene->goal_count; tile++) {
        if (tile->pattern == pattern) {
            extent.w = greater(extent.w, tile->x + 1);
            extent.h = greater(extent.h, tile->y + 1);
        }
    }
    return extent;
}

static void paint_pattern(const Painter *board, int pattern, CellSize size, Rect place)
{
    const Scene *scene = board->scene;
    Piece pieces[MAX_GOAL_TILES];
    Painter painter;
    painter_prepare(&painter, board->ui, scene, size);
    painter_open(&painter, pattern_extent(scene, pattern), place.x, place.y);
    for (int i = 0; i < scene->goal_count; i++) {
        const GoalTile *tile = &scene->goal[i];
        pieces[i] = (Piece){.kind = tile->kind ? tile->kind : object_kind(N_FLOOR_WIN),
                            .marks = tile->marks};
        if (tile->pattern == pattern)
            painter_place(&painter, &pieces[i], tile->x, tile->y);
    }
    paint_cells(&painter);
    painter_close(&painter);
}

/* At the board's own size if that leaves most of the panel free, and otherwise smaller. */
static bool place_pattern(const Painter *painter, Flow *flow, int pattern)
{
    Rect extent = pattern_extent(painter->scene, pattern), place;
    for (int i = cell_size_count(painter->scene); i--;) {
        CellSize size = cell_size(painter->scene, i);
        if (i && (size.w > painter->size.w || size.h > painter->size.h ||
                  extent.h * size.h > flow->area.h / 3))
            continue;
        if (flow_take(flow, extent.w * size.w, extent.h * size.h, &place)) {
            paint_pattern(painter, pattern, size, place);
            return true;
        }
    }
    return false;
}

void panel_goal(Panel *panel)
{
    const Scene *scene = panel->painter->scene;
    for (int i = 0; i < scene->goal_count; i++) {
        int pattern = scene->goal[i].pattern;
        if (i && pattern == scene->goal[i - 1].pattern)
            continue;
        const char *title = i                            ? "Or this"
                            : panel->first->area.w >= 20 ? "Make this elsewhere"
                                                         : "Make this";
        begin_section(panel, title);
        Rect place;
        if (!panel->first->headed && flow_take(panel->first, text_columns(title), 1, &place))
            ui_text(panel->painter->ui, place.x, place.y, place.w, INK_DIM, title);
        panel->dropped += !place_pattern(panel->painter, panel->first, pattern) &&
                          !place_pattern(panel->painter, panel->second, pattern);
    }
}

/* The rules */

static Style word_style(const Ui *ui, const Scene *scene, Word word)
{
    return palette_on(ui, word_hue(scene, word), palette_surface(ui, SURFACE_PAGE));
}

static Style token_style(const Painter *painter, const char *token, size_t length)
{
    const Scene *scene = painter->scene;
    char name[MAX_NAME + 1];
    snprintf(name, sizeof name, "%.*s", (int)length, token);
    Word word = word_find(&scene->lexicon, text_lower(name));
    for (int seat = 0; seat < MAX_SEATS; seat++)
        if (!word && !strcasecmp(name, scene->seat_names[seat]))
            word = (Word)(N_PLAYER1 + seat);
    if (!word && !strcmp(name, "cold")) /* the kitchen's own property */
        word = N_FLOOR_COLD;
    return word ? word_style(painter->ui, scene, word) : ui_style(painter->ui, INK_TEXT);
}

/* Wraps with a hanging indent. Draws only if there is a painter, and returns the rows. */
static int lay_out_rule(const Painter *painter, Rect place, const char *text, bool cancelled)
{
    int rows = 0;
    for (; *text; rows++, text = text_skip_blanks(text)) {
        int x = rows ? 1 : 0;
        const char *end = text + prose_line(text, place.w - x);
        for (size_t length; painter && text < end; text += length) {
            length = (size_t)clamped((int)strcspn(text, " "), 1, (int)(end - text));
            Style style =
                cancelled ? ui_style(painter->ui, INK_DIM) : token_style(painter, text, length);
            x += canvas_span(painter->ui->canvas, place.x + x, place.y + rows, text, length, style);
        }
        text = end;
    }
    return rows;
}

static bool place_rule(Flow *flow, const char *text, Rect *place)
{
    int width = text_columns(text);
    if (width <= flow->area.w)
        return flow_take(flow, flow->listed ? flow->area.w : width + 1 - (width == flow->area.w), 1,
                         place);
    return flow->area.w > 0 &&
           flow_take(flow, flow->area.w, lay_out_rule(NULL, flow->area, text, false), place);
}

static void add_rule(Panel *panel, const RuleLine *rule)
{
    const Painter *painter = panel->painter;
    char text[RULE_ROOM];
    int mark = rule->info.cancelled
                   ? snprintf(text, sizeof text, "%s ", ui_symbol(painter->ui, "✗", "x"))
                   : 0;
    scene_rename(painter->scene, rule->text, text + mark, sizeof text - (size_t)mark);
    Rect place;
    if (!place_rule(panel->first, text, &place) && !place_rule(panel->second, text, &place))
        panel->dropped++;
    else if (painter->ui->canvas->clip.w)
        lay_out_rule(painter, place, text, rule->info.cancelled);
}

void panel_rules(Panel *panel, int spare)
{
    const Scene *scene = panel->painter->scene;
    int shown = 0;
    for (int i = 0; i < scene->rule_count; i++)
        shown += !scene->rules[i].info.base;
    if (!shown && panel->painter->present[object_kind(N_CURSOR)])
        return; /* a map needs none */
    begin_section(panel, "Rules");
    for (int i = 0; i < scene->rule_count; i++)
        if (!scene->rules[i].info.base)
            add_rule(panel, &scene->rules[i]);
    Rect place;
    if (!shown && place_rule(panel->first, "No rules", &place))
        ui_text(panel->painter->ui, place.x, place.y, place.w, INK_DIM, "No rules");
    while (spare-- > 0)
        add_rule(panel, &(RuleLine){.text = "SOME IS OTHER"});
}

/* The key */

/* Entries line up in columns where there is more than one to a line. */
static bool place_entry(Panel *panel, int width, Rect *place)
{
    enum { COLUMN = 10 };
    Flow *flows[] = {panel->first, panel->second};
    for (int i = 0; i < COUNT_OF(flows); i++) {
        int room = flows[i]->area.w, columns = greater(1, (room + GAP) / (COLUMN + GAP));
        int column = (room + GAP) / columns - GAP;
        if (flow_take(flows[i], flows[i]->headed ? greater(width, column) : width, 1, place))
            return true;
    }
    return false;
}

static bool has_icon(const Painter *painter, Word word)
{
    return painter->present[object_kind(word)] && !painter->size.sprite;
}

static void add_word(Panel *panel, Word word)
{
    const Painter *painter = panel->painter;
    char name[MAX_NAME + 1];
    snprintf(name, sizeof name, "%s", scene_word(painter->scene, word));
    int label = (int)strlen(painter->labels.of[word]), icon = has_icon(painter, word) ? 3 : 0;
    int width = label + 1 + text_columns(text_upper(name));
    Rect place;
    if (!place_entry(panel, width + icon, &place) && !place_entry(panel, width, &place)) {
        panel->dropped++;
        return;
    }
    paint_word_tile(painter, (Rect){place.x, place.y, label, 1}, &(Piece){.kind = text_kind(word)},
                    palette_surface(painter->ui, SURFACE_PAGE));
    canvas_text(painter->ui->canvas, place.x + label + 1, place.y, place.w, name,
                word_style(painter->ui, painter->scene, word));
    if (icon && place.w >= width + icon)
        paint_icon(painter, place.x + width + 1, place.y, word);
}

static void add_object(Panel *panel, Word noun, bool pad)
{
    const Painter *painter = panel->painter;
    char name[MAX_NAME + 8];
    snprintf(name, sizeof name, pad ? "%s tile" : "%s",
             scene_word(painter->scene, noun) + (pad ? strlen("floor_") : 0));
    Rect place;
    if (place_entry(panel, 3 + text_columns(name), &place)) {
        paint_icon(painter, place.x, place.y, noun);
        ui_text(painter->ui, place.x + 3, place.y, place.w, INK_DIM, name);
    }
}

/* Before the board is painted, only those that a piece has by itself are known. */
static bool is_in_use(const Painter *painter, BadgeId badge)
{
    if (painter->badges >> badge & 1)
        return true;
    for (int i = 0; badge < BADGE_GOAL && i < painter->scene->piece_count; i++)
        if (piece_has_badge(&painter->scene->pieces[i], badge))
            return true;
    return false;
}

static void add_badge(Panel *panel, BadgeId id)
{
    const Ui *ui = panel->painter->ui;
    const Badge *badge = &BADGES[id];
    Rect place;
    if (!is_in_use(panel->painter, id) ||
        !place_entry(panel, 3 + text_columns(badge->meaning), &place))
        return;
    canvas_text(ui->canvas, place.x, place.y, 1, ui_symbol(ui, badge->symbol, badge->ascii),
                palette_on(ui, badge->hue, palette_surface(ui, SURFACE_PAGE)));
    ui_text(ui, place.x + 3, place.y, place.w, INK_DIM, badge->meaning);
}

static void add_entries(Panel *panel)
{
    const Painter *painter = panel->painter;
    for (int i = 0; i < MAX_WORDS; i++) {
        Word word = (Word)((i + FIRST_NOUN) % MAX_WORDS); /* the nouns read best first */
        if (*painter->labels.of[word])
            add_word(panel, word);
    }
    for (BadgeId badge = 0; badge < BADGE_COUNT; badge++)
        add_badge(panel, badge);
    for (Word noun = FIRST_NOUN; noun < MAX_WORDS; noun++) {
        if (!painter->present[object_kind(noun)])
            continue;
        bool pad = piece_form(painter->scene, &(Piece){.kind = object_kind(noun)}) == FORM_PAD;
        if (pad || (has_icon(painter, noun) && !*painter->labels.of[noun]))
            add_object(panel, noun, pad);
    }
}

void panel_key(Panel *panel)
{
    /* A dry run in an unlimited flow shows whether there is anything to put under the heading. */
    Canvas *canvas = panel->painter->ui->canvas;
    Flow trial = {.area = {0, 0, INT16_MAX, INT16_MAX}};
    Rect clip = canvas_clip(canvas, (Rect){0});
    add_entries(&(Panel){panel->painter, &trial, &trial, 0});
    canvas->clip = clip;
    if (trial.x || trial.y) {
        begin_section(panel, panel->first->listed || panel->first->y ? "Key" : NULL);
        add_entries(panel);
    }
}
