#include "support/player.h"

#include <stdio.h>

#include "util/text.h"

Pty *player_start(PtyOptions options)
{
    const char *env[16] = {"ISYOU_LEVELS=" PACKS};
    for (int i = 0; options.env && options.env[i]; i++)
        env[i + 1] = options.env[i];
    options.env = env;
    return pty_start(options);
}

Pty *player_open(const char *home, const char *level)
{
    Pty *pty = player_start((PtyOptions){.home = home, .args = ARGS(level)});
    pty_expect(pty, "restart");
    return pty;
}

static bool top_line_ends(Pty *pty, const void *text)
{
    return text_ends_with(pty_row(pty, 0), text);
}

void player_expect_move(Pty *pty, int count)
{
    char text[32];
    snprintf(text, sizeof text, "move %d", count);
    pty_until(pty, top_line_ends, text, text);
}

void player_expect_cell(Pty *pty, int column, int row)
{
    char text[48];
    snprintf(text, sizeof text, "Column %d, row %d", column, row);
    pty_keys(pty, "i");
    pty_expect(pty, text);
    pty_keys(pty, "i");
    pty_expect_gone(pty, text);
}

void player_quit(Pty *pty)
{
    pty_keys(pty, "qq");
    assert_int_equal(pty_expect_exit(pty), 0);
    pty_expect_sane(pty);
    pty_free(pty);
}

void player_choose(Pty *pty, const char *label)
{
    int x, y;
    pty_expect(pty, label);
    pty_find(pty, label, &x, &y);
    pty_click(pty, x, y, 0);
}
