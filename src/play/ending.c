#include "play/ending.h"

#include "engine/scramble.h"
#include "util/clock.h"
#include "view/palette.h"

enum {
    FRAME_MS = 90,
    LAST_FRAME = 90,
    ROCKET_FRAMES = 14,
    CELLS_PER_ROCKET = 160,
    TEXT_WIDTH = 50
};

/* One firework, `age` frames after it burst. A cell is about twice as tall as it is wide. */
static void draw_burst(const Ui *ui, Rect sky, uint64_t seed, int age)
{
    static const int RAYS[][2] = {{8, 0},  {7, 2},   {4, 3},   {0, 4},  {-4, 3}, {-7, 2},
                                  {-8, 0}, {-7, -2}, {-4, -3}, {0, -4}, {4, -3}, {7, -2}};
    int x = sky.x + (int)(seed % (unsigned)sky.w),
        y = sky.y + (int)((seed >> 16) % (unsigned)sky.h);
    Hue hue = (Hue)((seed >> 32) % (HUE_ROSY + 1));
    Style style = palette_on(ui, hue, ui_style(ui, INK_TEXT).bg);
    const char *spark = age < ROCKET_FRAMES / 3       ? "*"
                        : age < ROCKET_FRAMES * 2 / 3 ? "+"
                                                      : ui_symbol(ui, "·", ".");
    int reach = lesser(age + 1, 8), droop = greater(0, age - 8) / 2;
    for (int i = 0; i < COUNT_OF(RAYS); i++)
        canvas_text(ui->canvas, x + RAYS[i][0] * reach / 8, y + RAYS[i][1] * reach / 8 + droop, 1,
                    spark, style);
}

static void draw_fireworks(const Ui *ui, Rect sky, int frame)
{
    Rect clip = canvas_clip(ui->canvas, sky);
    for (int rocket = 0; rocket < sky.w * sky.h / CELLS_PER_ROCKET; rocket++) {
        int time = frame + rocket * 5;
        uint64_t seed = scramble((uint64_t)rocket << 32 | (unsigned)(time / ROCKET_FRAMES));
        draw_burst(ui, sky, seed, time % ROCKET_FRAMES);
    }
    ui->canvas->clip = clip;
}

static void draw_ending(const Screen *screen, const char *text, int frame)
{
    const Ui *ui = &screen->ui;
    const KeyHint hints[] = {{screen_key(screen, DO_CONFIRM), "go on"}, {0}};
    Rect sky = ui_begin(ui);
    ui_key_hints(ui, (Rect){1, --sky.h, sky.w - 1, 1}, hints);
    draw_fireworks(ui, sky, frame);
    Rect box = rect_centred(sky, TEXT_WIDTH + 4, sky.h);
    box = rect_centred(sky, box.w, prose_height(text, greater(1, box.w - 4)) + 2);
    pager_draw(ui, ui_box(ui, box, "The End"), text, NULL);
}

void page_ending(Screen *screen, const Travel *travel)
{
    Buffer text = {0};
    travel_describe_ending(&text, travel);
    int64_t start = clock_ms();
    for (bool done = false; !done && !screen->quit;) {
        int64_t frame = screen->config.animation ? (clock_ms() - start) / FRAME_MS : LAST_FRAME;
        draw_ending(screen, text.data, frame < LAST_FRAME ? (int)frame : LAST_FRAME);
        Press press = screen_wait(screen, frame < LAST_FRAME ? FRAME_MS : FOREVER);
        done = press.input.type == INPUT_PRESS || press.control == DO_CONFIRM ||
               press.control == DO_WAIT || press.control == DO_PAUSE || press.control == DO_QUIT;
    }
    screen_hold(screen);
    buffer_free(&text);
}
