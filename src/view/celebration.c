/* What a win looks like: a ring of light and confetti from each winner, and a ribbon. */
#include <math.h>
#include <stdio.h>

#include "util/alloc.h"
#include "view/painter.h"

enum { MOST_WINNERS = 4, FLECKS = 72, RIBBON_AFTER = 120 };

/* It flies out from a cell, slows, and falls. `progress` is in hundredths. */
static void throw_confetti(const Painter *painter, Rect cell, int progress)
{
    static const char *const SHAPES[][2] = {
        {"✦", "*"}, {"▪", "o"}, {"●", "+"}, {"◆", "*"}, {"•", "'"}};
    const double golden_angle = 2.39996;
    double eased = 1 - pow(1 - progress / 100.0, 3), reach = 8 + 3 * cell.h;
    for (int i = 0; i < FLECKS; i++) {
        double distance = reach * eased * (25 + i * 37 % 76) / 100;
        int dx = (int)(2 * distance * cos(i * golden_angle));
        int dy = (int)(distance * sin(i * golden_angle)) + progress * progress / 1500;
        const char *const *shape = SHAPES[i % COUNT_OF(SHAPES)];
        if (progress <= 65 + i * 13 % 35)
            put_spark(painter, cell.x + cell.w / 2 + dx, cell.y + cell.h / 2 + dy,
                      ui_symbol(painter->ui, shape[0], shape[1]), (Hue)(i % HUE_ROSY));
    }
}

static void spread_light(const Painter *painter, Rect from, int age)
{
    enum { MS_PER_CELL = 45 };
    Rect cells = painter->cells;
    for (int y = cells.y; y < cells.y + cells.h; y++) {
        for (int x = cells.x; x < cells.x + cells.w; x++) {
            Rect cell = painter_rect(painter, x, y);
            int distance = (int)lround(
                hypot((double)(cell.x - from.x) / cell.w, (double)(cell.y - from.y) / cell.h));
            if (distance == age / MS_PER_CELL)
                paint_tint(painter, cell, HUE_YELLOW, 70);
        }
    }
}

/* The tiles of a rule, one by one, across the half of the board that the winner is not in. */
static void unroll_ribbon(const Painter *painter, Rect winner, int age)
{
    static const TileFace WORDS[] = {{"LEVEL", SHAPE_NOUN, HUE_PINK, true, false},
                                     {"IS", SHAPE_JOINER, HUE_PLAIN, true, false},
                                     {"WON", SHAPE_PROPERTY, HUE_YELLOW, true, false}};
    enum { WIDTH = 9, HEIGHT = 3 };
    Canvas *canvas = painter->ui->canvas;
    Rect board = canvas->clip, band = {board.x, board.y + board.h / 5, board.w, HEIGHT};
    if (board.w < COUNT_OF(WORDS) * WIDTH || board.h < 3 * HEIGHT || age < RIBBON_AFTER)
        return;
    if (winner.y + winner.h / 2 < board.y + board.h / 2)
        band.y = board.y + board.h - board.h / 5 - HEIGHT;
    Style page = ui_style(painter->ui, INK_TEXT);
    canvas_fill(canvas, band, ' ', page);
    Rect row = rect_centred(band, COUNT_OF(WORDS) * WIDTH, HEIGHT);
    for (int i = 0; i < COUNT_OF(WORDS) && i < age / RIBBON_AFTER; i++)
        paint_tile(painter, (Rect){row.x + i * WIDTH, row.y, WIDTH, HEIGHT}, WORDS[i], page.bg);
}

void paint_celebration(const Painter *painter, int age)
{
    Rect winners[MOST_WINNERS] = {rect_centred(painter->ui->canvas->clip, painter->size.w, 1)};
    int count = 0;
    for (int i = 0; i < painter->scene->piece_count && count < MOST_WINNERS; i++) {
        const Piece *piece = &painter->scene->pieces[i];
        if (piece->look.flags & LOOK_PLAYER)
            winners[count++] = board_cell_rect(painter, piece->x, piece->y);
    }
    if (painter->rich)
        spread_light(painter, winners[0], age);
    unroll_ribbon(painter, winners[0], age);
    for (int i = 0; i < greater(1, count); i++)
        throw_confetti(painter, winners[i], 5 + 95 * age / CELEBRATION);
}
