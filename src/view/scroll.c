#include "view/scroll.h"

int scroll_request(Input input, int page)
{
    if (input.type == INPUT_WHEEL)
        return input.wheel;
    switch (input.key) {
    case K_UP:
    case 'k':
    case 'w':
    case KEY_CTRL | 'p':
        return -1;
    case K_DOWN:
    case 'j':
    case 's':
    case KEY_CTRL | 'n':
        return 1;
    case K_PAGE_UP:
        return -greater(2, page - 1);
    case K_PAGE_DOWN:
        return greater(2, page - 1);
    case K_HOME:
        return -SCROLL_ALL;
    case K_END:
        return SCROLL_ALL;
    default:
        return 0;
    }
}

void scroll_bar(const Ui *ui, Rect area, int top, int total)
{
    if (total <= area.h || area.h < 1)
        return;
    Rect track = {area.x + area.w - 1, area.y, 1, area.h}, thumb = track;
    thumb.h = greater(1, area.h * area.h / total);
    thumb.y += (area.h - thumb.h) * top / (total - area.h);
    bool unicode = ui->canvas->unicode;
    canvas_fill(ui->canvas, track, unicode ? L'│' : '|', ui_style(ui, INK_FRAME));
    canvas_fill(ui->canvas, thumb, unicode ? L'█' : '#', ui_style(ui, INK_DIM));
}
