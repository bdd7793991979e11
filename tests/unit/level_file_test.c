#include <string.h>

#include "format/level_file.h"
#include "format/thing.h"
#include "format/value.h"
#include "support/unit.h"

#define ROCK "[legend]\nr = rock\n"
#define KITCHEN "[level]\nrules = kitchen\n[legend]\n"

static LevelFile *parse_bytes(const char *bytes, size_t length)
{
    Diagnostics diagnostics = {0};
    LevelFile *file = level_file_parse(bytes, length, &diagnostics);
    if (!file)
        diagnostics_print(&diagnostics, "level", SEVERITY_NOTE, stderr);
    diagnostics_free(&diagnostics);
    assert_non_null(file);
    return file;
}

static LevelFile *parse(const char *text)
{
    return parse_bytes(text, strlen(text));
}

/* Checks the name, the size and the things in order, and frees the file. */
static void expect_level(LevelFile *file, const char *expected)
{
    const Level *level = &file->level;
    Buffer out = {0};
    buffer_printf(&out, "%s %dx%d", file->name, level->width, level->height);
    for (int i = 0; i < level->thing_count; i++) {
        buffer_printf(&out, " %d,%d=", level->things[i].x, level->things[i].y);
        thing_format(&out, &level->lexicon, level->things[i]);
    }
    assert_string_equal(buffer_text(&out), expected);
    buffer_free(&out);
    level_file_free(file);
}

/* Each diagnostic must begin as its line of `expected` does. */
static void expect_diagnostics(const char *text, const char *expected)
{
    Diagnostics diagnostics = {0};
    LevelFile *file = level_file_parse(text, strlen(text), &diagnostics);
    assert_int_equal(file == NULL, diagnostics.errors > 0);
    Buffer all = {0};
    const char *line = expected;
    for (int i = 0; i < diagnostics.count; i++) {
        size_t length = strcspn(line, "\n");
        Buffer one = {0};
        diagnostic_format(&one, "", &diagnostics.items[i]);
        buffer_printf(&all, "%s%.*s", i ? "\n" : "", length ? (int)length : 200, one.data + 1);
        buffer_free(&one);
        line += length + (line[length] != '\0');
    }
    assert_string_equal(buffer_text(&all), expected);
    buffer_free(&all);
    diagnostics_free(&diagnostics);
    level_file_free(file);
}

TEST(things_are_ordered_by_column_row_and_entry)
{
    expect_level(parse("[legend]\na = tile, flag:up\nb = text_is\n[map]\n.a\nbb\n"),
                 " 2x2 0,1=text_is 1,0=tile 1,0=flag:up 1,1=text_is");
}

TEST(any_printable_character_is_a_glyph)
{
    expect_level(parse("[legend]\n# = wall\n; = rock\n= = key\n: = box\n[ = bat\n]=cog\n"
                       "; a comment\n# another\n[map]\n[#;]\n;=:#\n"),
                 " 4x2 0,0=bat 0,1=rock 1,0=wall 1,1=key 2,0=rock 2,1=box 3,0=cog 3,1=wall");
    expect_level(parse("[legend]\n\xE2\x96\x88 = wall\n\xE2\x9D\xA4\xEF\xB8\x8F = love\n"
                       "[map]\n\xE2\x9D\xA4\xEF\xB8\x8F\xE2\x96\x88\xE2\x9D\xA4\n"),
                 " 3x1 0,0=love 1,0=wall 2,0=love");
    expect_level(parse("[legend]\n[ = bat\n] = cog\nx = key\n[map]\n[x]\n"),
                 " 3x1 0,0=bat 1,0=key 2,0=cog");
}

TEST(a_file_as_people_save_it_reads_like_a_clean_one)
{
    const char *const files[] = {
        "[level]\nname = Caf\xC3\xA9\n[legend]\nr = rock:up\n[map]\nr.\n",
        "\xEF\xBB\xBF[level]\r\nname = Caf\xC3\xA9\r\n[legend]\r\nr = rock:up\r\n[map]\r\nr.",
        "[level]\rname=Caf\xE9\r[legend]\rr=rock:up\r[map]\rr.\r\032",
        "My level: a draft\n[MAP]\n\n  r. \t\n\n[ Legend ] ; x\n\tr: ROCK : Up, ; y\n"
        "  [LEVEL]\n    Name: \"Caf\xC3\xA9\" ; z\n",
        "[level]\nname\xC2\xA0=\xC2\xA0"
        "Caf\xC3\xA9  # note\n[legend]\nr = \"rock:up\" # note\n[map]\nr.\n",
    };
    for (int i = 0; i < COUNT_OF(files); i++)
        expect_level(parse(files[i]), "Caf\xC3\xA9 2x1 0,0=rock:up");
}

TEST(utf16_reads_in_both_orders)
{
    const uint16_t units[] = u"\uFEFF[level]\r\nname = \U0001F411\r\n" ROCK "[map]\r\nr\r\n";
    for (int high = 0; high < 2; high++) {
        char bytes[sizeof units];
        for (int i = 0; i < COUNT_OF(units); i++) {
            bytes[2 * i + high] = (char)(units[i] >> 8);
            bytes[2 * i + !high] = (char)units[i];
        }
        expect_level(parse_bytes(bytes, sizeof bytes - 2), "\xF0\x9F\x90\x91 1x1 0,0=rock");
        expect_level(parse_bytes(bytes + 2, sizeof bytes - 4), "\xF0\x9F\x90\x91 1x1 0,0=rock");
    }
}

TEST(keys_reach_the_level)
{
    LevelFile *file = parse("[level]\nauthor = A\033[2J\nhint = Push; then = pull\n  and wait\n"
                            "seed = 4294967295\nvery_drunk = NO\nFloat-Breaks-Sticky = 0\n"
                            "very_sticky = on\nformat = 1\n[map]\n.\n");
    assert_string_equal(file->author, "A?[2J");
    assert_string_equal(file->hint, "Push; then = pull and wait");
    assert_int_equal(file->level.seed, UINT32_MAX);
    assert_false(file->level.very_drunk || file->level.float_breaks_sticky);
    assert_true(file->level.very_sticky);
    level_file_free(file);
}

TEST(a_long_value_is_whole_and_shifts_no_line)
{
    char *text = xprintf("[level]\nsolution = R%050000d=x\nbogus = 1\n[map]\n.\n", 1);
    LevelFile *file = parse(text);
    assert_int_equal(strlen(file->solution), 50003);
    expect_diagnostics(text, "3:1: warning: unknown key 'bogus'");
    level_file_free(file);
    free(text);
}

TEST(a_written_value_reads_back)
{
    const char *const values[] = {"plain", "a ; b",         "# 1 # 2  # 3", "; c",
                                  "\"d\"", "\"e\" ; \"f\"", "g=h:i",        ""};
    for (int i = 0; i < COUNT_OF(values); i++) {
        Buffer text = {0};
        buffer_puts(&text, "[map]\n.\n[level]\n");
        value_write(&text, "name", values[i]);
        LevelFile *file = parse(text.data);
        assert_string_equal(file->name, values[i]);
        level_file_free(file);
        buffer_free(&text);
    }
}

TEST(a_level_has_names_of_its_own)
{
    expect_level(parse("[legend]\nC = text_r2-d_2\nw = text_wobble:inert\ni = text_is:inert\n"
                       "c = R2-D_2\n[map]\nCwi\n"),
                 " 3x1 0,0=text_r2-d_2 1,0=text_wobble:inert 2,0=text_is");
    expect_level(parse(KITCHEN "o = floor_hot, orange:cooked:cut\n[map]\no\n"),
                 " 1x1 0,0=floor_hot 0,0=orange:cut:cooked");
}

TEST(mistakes_in_the_legend)
{
    expect_diagnostics("[legend]\np = rock, text_psuh\nq = rock:north\nw = win\nc = rock:cut\n"
                       "e =\nab = rock\n. = rock\np = key\nx rock\ns = big rock\nt = key:up:down\n"
                       "i = key:inert\n\a = key\n[map]\npq\n",
                       "2:11: unknown word 'text_psuh'; did you mean 'text_push'?\n"
                       "3:5: unknown mark ':north'\n"
                       "4:5: 'win': that is a word, not an object\n"
                       "5:5: 'rock:cut': :cut and :cooked need 'rules = kitchen'\n"
                       "6:4: this glyph stands for nothing\n"
                       "7:1: a glyph is one character\n"
                       "8:1: '.' is always an empty cell\n"
                       "9:1: 'p' is already defined on line 2\n"
                       "10:1: cannot read 'x rock' in [legend]\n"
                       "11:5: 'big rock' is not a name\n"
                       "12:5: a thing faces one way\n"
                       "13:5: only a word can be :inert\n"
                       "14:1: U+0007 cannot be a glyph");
}

TEST(mistakes_in_the_kitchen)
{
    expect_diagnostics(KITCHEN "a = text_is\nb = egg, knife\nc = floor_you, floor_win\n"
                               "d = wall:cooked\ne = knife:cut\n[map]\na\n",
                       "4:5: 'text_is': a kitchen level has no word tiles\n"
                       "5:10: 'knife': a kitchen cell holds one object or wall at most\n"
                       "6:16: 'floor_win': a kitchen cell has one floor at most\n"
                       "7:5: 'wall:cooked': walls and floors cannot be cut or cooked\n"
                       "8:5: 'knife:cut': only food can be cut");
}

TEST(mistakes_in_the_map)
{
    expect_diagnostics(ROCK "[map]\nrr\n  r\xC3\xA9?\n??r\nr r\n; the end\nrrrr\n",
                       "4:3: this row is 2 cells wide; expected 3\n"
                       "5:4: '\xC3\xA9' is not in the legend\n"
                       "5:5: '?' is not in the legend\n"
                       "7:2: a blank inside a row\n"
                       "8:1: the map has no comments\n"
                       "9:4: this row is 4 cells wide; expected 3");
    expect_diagnostics("", "1:1: there is no [map]");
    expect_diagnostics(ROCK "[map]\n\n", "3:1: the map is empty");
    expect_diagnostics(ROCK "[map]\nr\n[map]\nr\n", "5:1: a second [map]");
}

TEST(mistakes_in_the_keys)
{
    expect_diagnostics("seed = 1\n[level]\nrules = chess\nseed = -1\nvery_drunk = maybe\n"
                       "soluton = R\nname = a\nname = b\n[legnd]\nanything\n[map]\n.\n",
                       "1:1: warning: 'seed' is ignored above the first section\n"
                       "3:9: rules is 'chess'; expected words or kitchen\n"
                       "4:8: seed is '-1'; expected a whole number from 0 to 4294967295\n"
                       "5:14: very_drunk is 'maybe'; expected true or false\n"
                       "6:1: warning: unknown key 'soluton'; did you mean 'solution'?\n"
                       "7:1: warning: 'name' is set again on line 8\n"
                       "9:1: warning: unknown section 'legnd'; did you mean 'legend'?");
    expect_diagnostics("[level]\nrules = kichen\n[legend]\ne = egg:cut\n[map]\ne\n",
                       "2:9: rules is 'kichen'");
    expect_diagnostics("[level]\nformat = 2\nwhat is this\n",
                       "2:10: format 2 needs a newer isyou; this one reads format 1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(things_are_ordered_by_column_row_and_entry),
        cmocka_unit_test(any_printable_character_is_a_glyph),
        cmocka_unit_test(a_file_as_people_save_it_reads_like_a_clean_one),
        cmocka_unit_test(utf16_reads_in_both_orders),
        cmocka_unit_test(keys_reach_the_level),
        cmocka_unit_test(a_long_value_is_whole_and_shifts_no_line),
        cmocka_unit_test(a_written_value_reads_back),
        cmocka_unit_test(a_level_has_names_of_its_own),
        cmocka_unit_test(mistakes_in_the_legend),
        cmocka_unit_test(mistakes_in_the_kitchen),
        cmocka_unit_test(mistakes_in_the_map),
        cmocka_unit_test(mistakes_in_the_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
