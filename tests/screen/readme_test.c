/* The picture in the README is what the game draws. */
#include <stdio.h>
#include <string.h>

#include "support/player.h"
#include "util/file.h"

enum { COLUMNS = 80, ROWS = 24, INDENT = 4 };

TEST(the_picture_is_real)
{
    char *home = home_new();
    home_write(home, CONFIG, "[settings]\nidle_motion = off\n");
    Pty *pty = pty_start((PtyOptions){.args = ARGS("classic"),
                                      .env = ARGS("NO_COLOR=1"),
                                      .home = home,
                                      .columns = COLUMNS,
                                      .rows = ROWS});
    pty_expect(pty, "Space wait");
    Buffer picture = {0}, readme = {0};
    for (int y = 0; y < ROWS; y++) {
        const char *row = pty_row(pty, y);
        buffer_printf(&picture, "%*s%s\n", *row ? INDENT : 0, "", row);
    }
    assert_int_equal(file_read("README", 1 << 20, &readme), 0);
    if (!strstr(readme.data, picture.data)) {
        fputs(picture.data, stderr);
        fail_msg("the README should show that");
    }
    buffer_free(&picture);
    buffer_free(&readme);
    pty_free(pty);
    home_free(home);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_picture_is_real)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
