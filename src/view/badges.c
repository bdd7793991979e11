/* Small marks and captions for what a sprite or glyph cannot say. They need no colour. */
#include <stdio.h>
#include <string.h>

#include "util/text.h"
#include "view/painter.h"

const Badge BADGES[BADGE_COUNT] = {
    [BADGE_CUT] = {"/", "/", "cut", .hue = HUE_PLAIN},
    [BADGE_COOKED] = {"≈", "~", "cooked", .hue = HUE_ORANGE},
    [BADGE_HOT] = {"▲", "^", "hot", .hue = HUE_ORANGE, .flag = LOOK_HOT},
    [BADGE_COLD] = {"✻", "*", "cold", .hue = HUE_CYAN, .flag = LOOK_COLD},
    [BADGE_HEAVY] = {"#", "#", "heavy", .hue = HUE_SILVER, .flag = LOOK_HEAVY},
    [BADGE_GOAL] = {"✦", "*", "wins", .hue = HUE_YELLOW},
    [BADGE_DEADLY] = {"!", "!", "deadly", .hue = HUE_RED},
    [BADGE_STACK] = {"+", "+", "stacked", .hue = HUE_PLAIN},
    [BADGE_WON] = {"✓", "+", "won", .hue = HUE_LIME},
    [BADGE_LOCKED] = {"×", "x", "locked", .hue = HUE_SILVER},
    [BADGE_FLOATING] = {"°", "'", "floating", .hue = HUE_CYAN, .flag = LOOK_FLOATING},
    [BADGE_ASLEEP] = {"z", "z", "asleep", .hue = HUE_BLUE, .flag = LOOK_ASLEEP},
    [BADGE_BEST] = {"★", "%", "best", .hue = HUE_YELLOW, .flag = LOOK_BEST},
    [BADGE_BONUS] = {"◆", "$", "bonus", .hue = HUE_PINK, .property = W_BONUS},
    [BADGE_SAD] = {"☂", ";", "sad", .hue = HUE_BLUE, .property = W_SAD},
    [BADGE_WONDER] = {"?", "?", "wondering", .hue = HUE_PURPLE, .property = W_WONDER},
    [BADGE_NOTE] = {"♪", "d", "playing", .hue = HUE_CYAN, .property = W_PLAY},
    [BADGE_PARTY] = {"✺", "~", "partying", .hue = HUE_LIME, .property = W_PARTY},
    [BADGE_PET] = {"♥", "3", "petted", .hue = HUE_ROSY, .property = W_PET},
};

static const Badge ARROWS[] = {{"→", ">", .hue = HUE_PLAIN},
                               {"↑", "^", .hue = HUE_PLAIN},
                               {"←", "<", .hue = HUE_PLAIN},
                               {"↓", "v", .hue = HUE_PLAIN}};

bool piece_has_badge(const Piece *piece, BadgeId badge)
{
    if (badge == BADGE_CUT || badge == BADGE_COOKED)
        return piece->marks & (badge == BADGE_CUT ? MARK_CUT : MARK_COOKED);
    if (badge == BADGE_WON || badge == BADGE_LOCKED)
        return piece->link == (badge == BADGE_WON ? LINK_MARK_WON : LINK_MARK_LOCKED);
    return piece->look.flags & BADGES[badge].flag || piece_is(piece, BADGES[badge].property);
}

enum { TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT };

/* A cell that is being marked. */
typedef struct {
    Painter *painter;
    const CellView *view;
    const Piece *piece; /* the highest */
    Rect cell;
    Colour behind;
    unsigned used; /* a bit for each corner */
} Marking;

static void put_badge(const Marking *marking, int x, int y, const Badge *badge)
{
    const Ui *ui = marking->painter->ui;
    Style style = palette_on(ui, badge->hue, marking->behind);
    if (badge == &BADGES[BADGE_DEADLY] && marking->painter->rich && marking->cell.h > 2)
        style = (Style){RGB(0xffffff), RGB(0xd70000), 0};
    style.attributes = BOLD;
    canvas_text(ui->canvas, x, y, 1, ui_symbol(ui, badge->symbol, badge->ascii), style);
}

/* Along the bottom row. False if there is no room for it. */
static bool put_caption(Marking *marking, const char *text, Style style)
{
    Rect cell = marking->cell;
    Canvas *canvas = marking->painter->ui->canvas;
    int width = text_columns(text), y = cell.y + cell.h - 1;
    if (cell.h == 1 || width > cell.w)
        return false;
    for (int x = cell.x; kind_is_text(marking->piece->kind) && x < cell.x + cell.w; x++)
        if (canvas_at(canvas, x, y) && glyph_is_letter(canvas_at(canvas, x, y)))
            return false;
    canvas_text(canvas, cell.x + (cell.w - width) / 2, y, width, text, style);
    marking->used |= width > cell.w - 2 ? 1 << BOTTOM_LEFT | 1 << BOTTOM_RIGHT : 0;
    return true;
}

/* Little is left of the shape or colour of food that is both cut and cooked. */
static void name_food(Marking *marking)
{
    const Painter *painter = marking->painter;
    char name[MAX_NAME + 1];
    snprintf(name, sizeof name, "%s", scene_word(painter->scene, kind_word(marking->piece->kind)));
    name[text_fit(name, marking->cell.w - 2)] = '\0';
    put_caption(marking, name,
                palette_block(painter->ui, piece_hue(painter->scene, marking->piece)));
}

/* Each property has a corner of its own. In a single row, cut and cooked share a place. */
static void mark_food(Marking *marking)
{
    static const Badge BOTH = {"%", "%", "cut and cooked", HUE_ORANGE, 0, W_NONE};
    const Piece *piece = marking->piece;
    Rect cell = marking->cell;
    if (!marking->painter->size.sprite) /* a glyph does not grow with its cell, so keep close */
        cell = rect_centred(cell, lesser(cell.w, 8), lesser(cell.h, 4));
    int right = cell.x + cell.w - 1, bottom = cell.y + cell.h - 1;
    bool cut = piece_has_badge(piece, BADGE_CUT), cooked = piece_has_badge(piece, BADGE_COOKED);
    if (cut && cooked && marking->painter->size.sprite)
        name_food(marking);
    if (piece_has_badge(piece, BADGE_HEAVY))
        put_badge(marking, cell.x, cell.y, &BADGES[BADGE_HEAVY]);
    for (BadgeId heat = BADGE_HOT; heat <= BADGE_COLD; heat++)
        if (piece_has_badge(piece, heat))
            put_badge(marking, right, cell.y, &BADGES[heat]);
    if (cut)
        put_badge(marking, cell.h > 1 ? cell.x : right - 1, bottom, &BADGES[BADGE_CUT]);
    if (cooked)
        put_badge(marking, right - (cell.h == 1), bottom,
                  cut && cell.h == 1 ? &BOTH : &BADGES[BADGE_COOKED]);
}

static bool hides_something(const Painter *painter, const CellView *view)
{
    bool covered =
        view->top && (!painter->rich || (kind_is_text(view->top->kind) && painter->size.h < 3));
    bool on_path = view->top && view->top->link && view->ground;
    return view->count > (view->top != NULL) + (view->ground && (!covered || on_path));
}

static bool shows_facing(const Painter *painter, const Piece *piece)
{
    Form form = piece_form(painter->scene, piece);
    if (piece->kind == object_kind(N_BELT) || (form == FORM_POINTER && painter->size.sprite > 4))
        return false; /* it points the way itself */
    if (painter->size.sprite && piece_is_mine(painter->scene, piece) &&
        piece->look.flags & LOOK_DIRECTED && !kind_is_text(piece->kind))
        return false; /* see put_heading */
    return piece->look.flags & LOOK_DIRECTED || (painter->editing && piece->facing != RIGHT);
}

static bool is_free(const Marking *marking, int x, int y)
{
    const Glyph *glyph = canvas_at(marking->painter->ui->canvas, x, y);
    bool lettered = kind_is_text(marking->piece->kind) || piece_is_level_icon(marking->piece);
    if (marking->cell.w == 2 && x == marking->cell.x)
        return false;
    return glyph &&
           !(lettered && glyph->code != ' ' && (glyph->code < 0x80 || glyph_is_letter(glyph)));
}

/* A badge never covers a letter of a word, or another badge: it tries the other corners. */
static bool put_near(Marking *marking, unsigned wanted, const Badge *badge)
{
    Rect cell = marking->cell;
    for (unsigned n = 0; n < 4; n++) {
        unsigned corner = (wanted ^ n) & (cell.h > 1 ? 3 : 1);
        int x = cell.x + (corner & 1 ? cell.w - 1 : 0), y = cell.y + (corner & 2 ? cell.h - 1 : 0);
        if (!(marking->used & 1 << corner) && is_free(marking, x, y)) {
            marking->used |= 1 << corner;
            put_badge(marking, x, y, badge);
            return true;
        }
    }
    return false;
}

static bool add_badge(Marking *marking, unsigned corner, BadgeId badge)
{
    bool placed = put_near(marking, corner, &BADGES[badge]);
    marking->painter->badges |= (unsigned)placed << badge;
    return placed;
}

/* In co-op, the name or number of the first seat that moves it. */
static void name_player(Marking *marking)
{
    const Painter *painter = marking->painter;
    int seat = 0;
    while (!(marking->piece->seats >> seat & 1))
        seat++;
    char name[MAX_NAME + 1];
    if (*painter->scene->seat_names[seat])
        snprintf(name, sizeof name, "%s", painter->scene->seat_names[seat]);
    else
        snprintf(name, sizeof name, "P%d", seat + 1);
    name[text_fit(name, marking->cell.w - 2)] = '\0';
    Hue hue = word_hue(painter->scene, (Word)(N_PLAYER1 + seat));
    if (painter->size.sprite > 4)
        put_caption(marking, name,
                    piece_is_mine(painter->scene, marking->piece)
                        ? palette_block(painter->ui, hue)
                        : palette_on(painter->ui, hue, marking->behind));
}

/* A covered word is shown as a caption. Failing that it is left for the page to announce. */
static void show_covered_word(Marking *marking)
{
    Painter *painter = marking->painter;
    const Piece *word = marking->view->word;
    char name[MAX_NAME + 1];
    snprintf(name, sizeof name, "%s", scene_word(painter->scene, kind_word(word->kind)));
    Style style = palette_block(painter->ui, piece_hue(painter->scene, word));
    bool shown = put_caption(marking, text_upper(name), style);
    if (!shown || marking->view->word_count > 1) {
        if (!painter->crowded_count++ || marking->piece->look.flags & LOOK_PLAYER)
            painter->crowded = *marking->piece;
    }
}

/* The glint goes round the corners while the board is in motion. */
static void mark_goal(Marking *marking)
{
    static const unsigned ROUND[] = {TOP_RIGHT, BOTTOM_RIGHT, BOTTOM_LEFT, TOP_LEFT};
    static const Badge FAINT = {"✧", "+", NULL, HUE_YELLOW, 0, W_NONE};
    int phase = marking->painter->phase;
    if (marking->cell.h < 3) {
        if (phase % 2)
            put_near(marking, TOP_RIGHT, &FAINT);
        else
            add_badge(marking, TOP_RIGHT, BADGE_GOAL);
        marking->painter->badges |= 1 << BADGE_GOAL;
        return;
    }
    add_badge(marking, ROUND[phase % 4], BADGE_GOAL);
    put_near(marking, ROUND[(phase + 1) % 4], &FAINT);
    if (marking->cell.h > 3)
        put_near(marking, ROUND[(phase + 3) % 4], &FAINT);
}

/* On one row if it fits, or else as a number above its unit, or else as the number alone. */
static void mark_gate(Marking *marking)
{
    const Ui *ui = marking->painter->ui;
    const char *price = marking->piece->label;
    Style style = palette_block(ui, HUE_YELLOW);
    Rect cell = marking->cell;
    if (text_columns(price) < cell.w && put_caption(marking, price, style))
        return;
    int digits = (int)strcspn(price, " ");
    bool stacked = price[digits] && put_caption(marking, price + digits + 1, style);
    if (stacked || !kind_is_text(marking->piece->kind))
        canvas_span(ui->canvas, cell.x + greater(0, cell.w - digits + (cell.h == 1)) / 2,
                    cell.y + cell.h - 1 - stacked, price, (size_t)digits, style);
}

/* A level that has been turned into something else. */
static void mark_link(Marking *marking)
{
    const Painter *painter = marking->painter;
    const Piece *piece = marking->piece;
    char text[LINK_TEXT];
    link_text(painter->ui, piece, marking->cell.w, text);
    Style style = palette_block(painter->ui, HUE_PLAIN);
    if (!put_caption(marking, text, style) && !kind_is_text(piece->kind)) {
        int width = lesser(text_columns(text), marking->cell.w);
        canvas_text(painter->ui->canvas, marking->cell.x + marking->cell.w - width, marking->cell.y,
                    width, text, style);
    }
}

static void mark_word_game(Marking *marking, bool textured)
{
    static const unsigned ARROW_CORNERS[] = {TOP_RIGHT, TOP_RIGHT, TOP_LEFT, BOTTOM_RIGHT};
    const CellView *view = marking->view;
    const Piece *piece = marking->piece;
    if (view->word)
        show_covered_word(marking);
    else if (piece->link == LINK_MARK_GATE)
        mark_gate(marking);
    else if (piece->link && !piece_is_level_icon(piece))
        mark_link(marking);
    else if (piece->seats)
        name_player(marking);
    if (shows_facing(marking->painter, piece))
        put_near(marking, ARROW_CORNERS[piece->facing & 3], &ARROWS[piece->facing & 3]);
    if (view->deadly && textured)
        add_badge(marking, TOP_RIGHT, BADGE_DEADLY);
    if (view->goal)
        mark_goal(marking);
    if (hides_something(marking->painter, view) && !add_badge(marking, BOTTOM_RIGHT, BADGE_STACK)) {
        Glyph *first = canvas_at(marking->painter->ui->canvas, marking->cell.x, marking->cell.y);
        if (first)
            first->style.attributes |= UNDERLINE;
    }
    for (BadgeId badge = BADGE_WON; badge <= BADGE_LOCKED; badge++) /* link_text shows these */
        marking->painter->badges |= (unsigned)piece_has_badge(piece, badge) << badge;
    for (BadgeId badge = BADGE_FLOATING; badge < BADGE_COUNT; badge++)
        if (piece_has_badge(piece, badge))
            add_badge(marking, TOP_LEFT, badge);
}

void paint_badges(Painter *painter, int x, int y)
{
    const CellView *view = painter_cell(painter, x, y);
    Marking marking = {painter,
                       view,
                       view->top ? view->top : view->ground,
                       painter_rect(painter, x, y),
                       painter_backdrop(painter, view),
                       0};
    if (painter->scene->ruleset == RULES_KITCHEN)
        mark_food(&marking);
    else
        mark_word_game(&marking, view->deadly && (view->top || painter_is_textured(painter, x, y)));
}

/* It is in the player's own ink, so that a step sends no further change of colour. */
static bool put_pointer(const Painter *painter, int x, int y, const char *symbol, Hue hue)
{
    const Glyph *glyph = canvas_at(painter->ui->canvas, x, y);
    if (!glyph || glyph_is_letter(glyph))
        return false;
    put_spark(painter, x, y, symbol, hue);
    return true;
}

/* Where a player's facing matters, as under 3D, an arrow stands on the edge that it faces. */
static void put_heading(const Painter *painter, Rect cell, const Piece *piece)
{
    Dir dir = piece->facing & 3;
    int x = cell.x + (dir == RIGHT ? cell.w - 1 : dir == LEFT ? 0 : (cell.w - 1) / 2);
    int y = cell.y + (dir == DOWN ? cell.h - 1 : dir == UP ? 0 : (cell.h - 1) / 2);
    const Glyph *glyph = canvas_at(painter->ui->canvas, x, y);
    if (glyph && !glyph_is_letter(glyph))
        canvas_text(painter->ui->canvas, x, y, 1,
                    ui_symbol(painter->ui, ARROWS[dir].symbol, ARROWS[dir].ascii),
                    palette_block(painter->ui, HUE_YELLOW));
}

/* From above if it can, and else from below or from within. A glyph is inverted instead. */
void paint_player_pointer(const Painter *painter, int x, int y)
{
    const Ui *ui = painter->ui;
    const CellView *view = painter_cell(painter, x, y);
    const Piece *piece = view->top ? view->top : view->ground;
    if (!piece || !piece_is_mine(painter->scene, piece) ||
        (!painter->size.sprite && !kind_is_text(piece->kind)))
        return;
    Rect cell = painter_rect(painter, x, y);
    Hue hue = piece_hue(painter->scene, piece);
    if (piece->look.flags & LOOK_DIRECTED && cell.h > 1)
        put_heading(painter, cell, piece);
    int middle = cell.x + (cell.w - 1) / 2, above = cell.y - 1 - sprite_lift(painter, piece) / 2;
    if (!put_pointer(painter, middle, above, ui_symbol(ui, "▼", "v"), hue) &&
        !put_pointer(painter, middle, cell.y + cell.h, ui_symbol(ui, "▲", "^"), hue))
        put_pointer(painter, cell.x, cell.y, ui_symbol(ui, "▶", ">"), hue);
}
