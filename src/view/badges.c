/* Small marks for what a sprite or glyph cannot say, and that need no colour. */
#include <ctype.h>

#include "view/sheet.h"

const Badge BADGES[BADGE_COUNT] = {
    [BADGE_CUT] = {"/", "/", "cut", HUE_PLAIN},
    [BADGE_COOKED] = {"≈", "~", "cooked", HUE_BROWN},
    [BADGE_HOT] = {"▲", "^", "hot", HUE_ORANGE},
    [BADGE_COLD] = {"✻", "*", "cold", HUE_CYAN},
    [BADGE_HEAVY] = {"#", "#", "heavy", HUE_SILVER},
    [BADGE_STACK] = {"+", "+", "stacked", HUE_PLAIN},
    [BADGE_FLOATING] = {"°", "'", "floating", HUE_CYAN},
    [BADGE_ASLEEP] = {"z", "z", "asleep", HUE_BLUE},
    [BADGE_BEST] = {"✦", "*", "best", HUE_YELLOW},
};

bool piece_wears(const Piece *piece, BadgeId badge)
{
    static const uint16_t FLAGS[BADGE_COUNT] = {
        [BADGE_HOT] = LOOK_HOT,           [BADGE_COLD] = LOOK_COLD,     [BADGE_HEAVY] = LOOK_HEAVY,
        [BADGE_FLOATING] = LOOK_FLOATING, [BADGE_ASLEEP] = LOOK_ASLEEP, [BADGE_BEST] = LOOK_BEST,
    };
    if (badge == BADGE_CUT || badge == BADGE_COOKED)
        return piece->marks & (badge == BADGE_CUT ? MARK_CUT : MARK_COOKED);
    return piece->look.flags & FLAGS[badge];
}

static void pin(const Sheet *sheet, int x, int y, const Badge *badge, Colour behind)
{
    Style style = palette_on(sheet->ui, badge->hue, behind);
    style.attributes = BOLD;
    canvas_text(sheet->ui->canvas, x, y, 1, ui_symbol(sheet->ui, badge->symbol, badge->ascii),
                style);
}

/* Each property has a corner of its own. In a single row, cut and cooked share a place. */
static void paint_kitchen(const Sheet *sheet, Rect cell, const Piece *piece, Colour behind)
{
    static const Badge BOTH = {"%", "%", "cut and cooked", HUE_BROWN};
    if (!sheet->size.sprite) /* a glyph does not grow with its cell, so keep close to it */
        cell = rect_centred(cell, lesser(cell.w, 8), lesser(cell.h, 4));
    int right = cell.x + cell.w - 1, bottom = cell.y + cell.h - 1;
    bool cut = piece_wears(piece, BADGE_CUT), cooked = piece_wears(piece, BADGE_COOKED);
    if (piece_wears(piece, BADGE_HEAVY))
        pin(sheet, cell.x, cell.y, &BADGES[BADGE_HEAVY], behind);
    for (BadgeId heat = BADGE_HOT; heat <= BADGE_COLD; heat++)
        if (piece_wears(piece, heat))
            pin(sheet, right, cell.y, &BADGES[heat], behind);
    if (cut)
        pin(sheet, cell.h > 1 ? cell.x : right - 1, bottom, &BADGES[BADGE_CUT], behind);
    if (cooked)
        pin(sheet, right - (cell.h == 1), bottom,
            cut && cell.h == 1 ? &BOTH : &BADGES[BADGE_COOKED], behind);
}

static bool hides_something(const Sheet *sheet, const Spot *spot)
{
    bool covered =
        spot->top && (!sheet->rich || (kind_is_text(spot->top->kind) && sheet->size.h < 3));
    return spot->count > (spot->top != NULL) + (spot->ground && !covered);
}

static bool shows_facing(const Sheet *sheet, const Piece *piece)
{
    Form form = piece_form(piece);
    if (form == FORM_TRACK || (form == FORM_POINTER && sheet->size.sprite > 4))
        return false; /* it points the way itself */
    return piece->look.flags & LOOK_DIRECTED || (sheet->editing && piece->facing != RIGHT);
}

/* A badge never covers a letter of a word, or another badge: it tries the other corners, and
 * failing those the cell is underlined. */
typedef struct {
    const Sheet *sheet;
    Rect cell;
    bool word;
    Colour behind;
    unsigned used; /* a bit for each corner */
} Corners;

static bool is_free(const Corners *corners, int x, int y)
{
    const Glyph *glyph = canvas_at(corners->sheet->ui->canvas, x, y);
    if (corners->cell.w == 2 && x == corners->cell.x)
        return false;
    return glyph && !(corners->word && glyph->code < 0x80 && isalnum((int)glyph->code));
}

static bool pin_near(Corners *corners, unsigned wanted, const Badge *badge)
{
    Rect cell = corners->cell;
    Canvas *canvas = corners->sheet->ui->canvas;
    for (unsigned n = 0; n < 4; n++) {
        unsigned corner = (wanted ^ n) & (cell.h > 1 ? 3 : 1);
        int x = cell.x + (corner & 1 ? cell.w - 1 : 0), y = cell.y + (corner & 2 ? cell.h - 1 : 0);
        if (!(corners->used & 1 << corner) && is_free(corners, x, y)) {
            corners->used |= 1 << corner;
            pin(corners->sheet, x, y, badge, corners->behind);
            return true;
        }
    }
    Glyph *first = canvas_at(canvas, cell.x, cell.y);
    if (first && badge == &BADGES[BADGE_STACK])
        first->style.attributes |= UNDERLINE;
    return false;
}

void paint_badges(Sheet *sheet, Rect cell, const Spot *spot)
{
    enum { TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT };
    static const Badge ARROWS[] = {{"▸", ">", NULL, HUE_PLAIN},
                                   {"▴", "^", NULL, HUE_PLAIN},
                                   {"◂", "<", NULL, HUE_PLAIN},
                                   {"▾", "v", NULL, HUE_PLAIN}};
    static const unsigned ARROW_CORNERS[] = {TOP_RIGHT, TOP_RIGHT, TOP_LEFT, BOTTOM_RIGHT};
    const Piece *piece = spot->top ? spot->top : spot->ground;
    Corners corners = {sheet, cell, kind_is_text(piece->kind), sheet_backdrop(sheet, spot), 0};
    if (sheet->scene->ruleset == RULES_KITCHEN) {
        paint_kitchen(sheet, cell, piece, corners.behind);
        return;
    }
    if (shows_facing(sheet, piece))
        pin_near(&corners, ARROW_CORNERS[piece->facing & 3], &ARROWS[piece->facing & 3]);
    if (hides_something(sheet, spot))
        sheet->stacked |= pin_near(&corners, BOTTOM_RIGHT, &BADGES[BADGE_STACK]);
    for (BadgeId badge = BADGE_FLOATING; badge < BADGE_COUNT; badge++)
        if (piece_wears(piece, badge))
            pin_near(&corners, TOP_LEFT, &BADGES[badge]);
}
