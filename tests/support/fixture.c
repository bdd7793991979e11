#include "support/fixture.h"

#include "format/moves.h"
#include "support/unit.h"

static Picture picture_of_rows(const char *rows)
{
    Picture picture = {0};
    Strings lines = strings_split(rows, "|\n");
    for (int i = 0; i < lines.count; i++)
        picture_add_row(&picture, lines.items[i]);
    strings_free(&lines);
    return picture;
}

LevelFile *fixture_level(const char *keys, const char *rows)
{
    Picture picture = picture_of_rows(rows);
    Buffer text = {0};
    Diagnostics diagnostics = {0};
    buffer_printf(&text, "[level]\n%s\n", keys);
    picture_write_level(&text, &picture);
    LevelFile *file = level_file_parse(text.data, text.length, &diagnostics);
    if (diagnostics.count)
        fail_msg("%s, in\n%s", diagnostics.items[0].message, rows);
    diagnostics_free(&diagnostics);
    buffer_free(&text);
    picture_free(&picture);
    return file;
}

Game *fixture_game(const char *keys, const char *rows, GameOptions options)
{
    LevelFile *file = fixture_level(keys, rows);
    Game *game = xcheck(game_new(&file->level, options));
    level_file_free(file);
    return game;
}

PlayResult fixture_play(Game *game, const char *moves)
{
    MoveList list = {0};
    MoveError error;
    assert_true(moves_parse(moves, game->seats, &list, &error));
    PlayResult result = PLAY_UNCHANGED;
    for (int i = 0; i < list.count; i++)
        result = game_play(game, list.moves[i]);
    move_list_free(&list);
    return result;
}

const Unit *fixture_unit(const Game *game, int x, int y)
{
    const Unit *newest = NULL;
    EACH_IN_CELL (unit, &game->board, board_cell(&game->board, x, y))
        newest = unit;
    assert_non_null(newest);
    return newest;
}

void assert_rows(const Game *game, const char *rows)
{
    Picture expected = picture_of_rows(rows), actual = picture_of_game(game);
    if (!picture_matches(&expected, &actual, &actual)) {
        picture_print(&actual, "    ");
        fail_msg("the board above should end in: %s", rows);
    }
    picture_free(&expected);
    picture_free(&actual);
}
