/* Joints, palettes, sprites in motion, and a map's marks. */
#include <string.h>

#include "format/level_file.h"
#include "support/paper.h"
#include "support/unit.h"
#include "util/alloc.h"
#include "view/board_page.h"
#include "view/painter.h"
#include "view/widgets.h"

static Scene scene;

static Piece *begin_with(int width, int height, const char *noun)
{
    scene_free(&scene);
    scene = (Scene){.width = width, .height = height};
    Word word = word_find(NULL, noun);
    word = word ? word : lexicon_add(&scene.lexicon, noun, false);
    scene_add(&scene, (Piece){.serial = 1, .kind = object_kind(word)});
    return scene.pieces;
}

static uint64_t drawn(int width, int height, Depth depth, int phase)
{
    static Effects effects;
    effects.phase = phase;
    Ui ui = paper_begin(width, height, depth, true);
    board_draw(&ui, canvas_area(ui.canvas), &scene, &(Camera){0}, &effects);
    return paper_hash(&ui);
}

static void assert_broken(const char *word, int columns, const char *expected)
{
    BrokenWord broken;
    char text[3 * (MAX_NAME + 1)] = "";
    if (word_break(&broken, word, columns, 2))
        snprintf(text, sizeof text, "%s/%s", broken.lines[0], broken.lines[1]);
    assert_string_equal(text, expected);
}

TEST(words_break_only_at_their_joints)
{
    assert_broken("NORESET", 7, "NORESET/");
    assert_broken("NORESET", 6, "NO/RESET");
    assert_broken("NORESET", 4, "");
    assert_broken("STICKY", 5, "STICK/Y");
    assert_broken("STICKY", 4, "");
    assert_broken("LOCKEDRIGHT", 8, "LOCKED/RIGHT");
    assert_broken("PLAYER1", 6, "PLAYER/1");
    assert_broken("POWERED2", 6, "POW/ERED2");
    assert_broken("SKULL", 4, "");
    assert_broken("pepper", 5, "pep/per");
    assert_broken("wallflower", 8, "wall/flower");
    assert_broken("big_fish", 6, "big_/fish");
}

TEST(every_object_drawn_by_name_is_found_and_has_three_sprites_of_its_own)
{
    static const char *const NAMES[] = {
#define ART(name, ...) name,
#include "view/art_by_name.def"
#undef ART
    };
    static const size_t LENGTHS[SPRITE_ROWS] = {24, 24, 24, 24, 15, 15, 8, 8};
    uint64_t pictures[COUNT_OF(NAMES)];
    for (int rows = 2; rows <= 4; rows++) {
        for (int i = 0; i < COUNT_OF(NAMES); i++) {
            Art art = art_of(&scene, kind_word(begin_with(1, 1, NAMES[i])->kind));
            assert_false(art.generated);
            for (int y = 0; y < SPRITE_ROWS; y++)
                assert_int_equal(strspn(art.rows[y], " .#+-kroygcnsw"), LENGTHS[y]);
            pictures[i] = drawn(2 * rows, rows, DEPTH_256, 0);
        }
        assert_all_differ(pictures, COUNT_OF(pictures));
    }
}

TEST(a_character_faces_four_ways_and_steps)
{
    for (int rows = 3; rows <= 6; rows++) {
        uint64_t pictures[5];
        for (int i = 0; i < COUNT_OF(pictures); i++) {
            Piece *baba = begin_with(2, 1, "baba");
            baba->look.flags = LOOK_PLAYER;
            baba->facing = (uint8_t)(i % 4);
            baba->x = scene.scroll_x = i / 4; /* the next cell, drawn in the same place */
            pictures[i] = drawn(4 * rows, rows, DEPTH_256, 0);
        }
        assert_all_differ(pictures, COUNT_OF(pictures));
    }
}

TEST(a_player_whose_facing_matters_has_an_arrow_on_that_edge)
{
    static const int X[] = {7, 3, 0, 3}, Y[] = {1, 0, 1, 3};
    for (Dir dir = RIGHT; dir <= DOWN; dir++) {
        Piece *rock = begin_with(1, 1, "rock");
        rock->look.flags = LOOK_PLAYER | LOOK_DIRECTED;
        rock->facing = (uint8_t)dir;
        Ui ui = paper_begin(8, 4, DEPTH_NONE, true);
        board_draw(&ui, canvas_area(ui.canvas), &scene, &(Camera){0}, NULL);
        assert_int_equal(canvas_at(ui.canvas, X[dir], Y[dir])->code, L"→↑←↓"[dir]);
    }
}

TEST(water_and_fire_stir_but_ice_and_rocks_do_not)
{
    const char *const nouns[] = {"water", "lava", "fire", "ice", "rock"};
    for (int i = 0; i < COUNT_OF(nouns); i++) {
        begin_with(1, 1, nouns[i]);
        assert_int_equal(drawn(8, 4, DEPTH_256, 0) != drawn(8, 4, DEPTH_256, 1), i < 3);
    }
}

TEST(idle_motion_adds_nothing_to_the_frame_of_a_key_and_ends_at_rest)
{
    static Effects effects;
    effects_wake(&effects, 1000);
    int64_t now = 1000 + effects_advance(&effects, 1000);
    effects_wake(&effects, now);
    now += effects_advance(&effects, now);
    assert_int_equal(effects.phase, 0);
    assert_true(effects_advance(&effects, now) > 0);
    assert_int_equal(effects.phase, 1);
    assert_int_equal(effects_advance(&effects, now + IDLE_MOTION), -1);
    assert_int_equal(effects.phase, 0);
}

TEST(cutting_and_cooking_each_change_much_of_a_foods_picture)
{
    for (Word noun = N_TOMATO; noun < N_KNIFE; noun++) {
        Glyph raw[8 * 3];
        for (int marks = 0; marks <= MARK_COOKED; marks++) {
            begin_with(1, 1, word_name(NULL, noun))->marks = (uint8_t)marks;
            scene.ruleset = RULES_KITCHEN;
            Ui ui = paper_begin(8, 3, DEPTH_256, true);
            board_draw(&ui, canvas_area(ui.canvas), &scene, &(Camera){0}, NULL);
            if (!marks)
                memcpy(raw, ui.canvas->glyphs, sizeof raw);
            int changed = 0;
            for (int i = 0; i < COUNT_OF(raw); i++)
                changed += memcmp(&raw[i], &ui.canvas->glyphs[i], sizeof *raw) != 0;
            assert_true(!marks || changed >= 8);
        }
    }
}

TEST(food_that_is_both_cut_and_cooked_bears_its_name)
{
    for (int rows = 2; rows <= 3; rows++) {
        begin_with(1, 1, "tomato")->marks = MARK_CUT | MARK_COOKED;
        scene.ruleset = RULES_KITCHEN;
        Ui ui = paper_begin(2 * rows + 2, rows, DEPTH_256, true);
        board_draw(&ui, canvas_area(ui.canvas), &scene, &(Camera){0}, NULL);
        const wchar_t *caption = rows == 2 ? L"/toma≈" : L"/tomato≈";
        for (int x = 0; caption[x]; x++)
            assert_int_equal(canvas_at(ui.canvas, x, rows - 1)->code, caption[x]);
    }
}

TEST(a_cell_that_holds_one_hinted_tile_and_awaits_another_keeps_their_numbers_apart)
{
    begin_with(1, 1, "rock")->kind = text_kind(W_IS);
    const HintMark marks[] = {{.kind = text_kind(N_BABA), .number = '1'}, {.number = '2'}};
    Ui ui = paper_begin(8, 4, DEPTH_256, true);
    board_draw(&ui, canvas_area(ui.canvas), &scene, &(Camera){.marks = marks, .mark_count = 2},
               NULL);
    assert_int_equal(canvas_at(ui.canvas, 0, 0)->code, '2');
    assert_int_equal(canvas_at(ui.canvas, 0, 3)->code, '1');
}

TEST(a_detail_can_yield_to_a_long_label)
{
    MenuItem items[] = {{.label = "A rather long name", .detail = "best 9"},
                        {.label = "Short", .detail = "best 9"}};
    Menu menu = {.items = items, .count = 2, .details_yield = true};
    Ui ui = paper_begin(20, 2, DEPTH_NONE, true);
    menu_draw(&ui, canvas_area(ui.canvas), &menu);
    assert_int_equal(canvas_at(ui.canvas, 19, 0)->code, 'e');
    assert_int_equal(canvas_at(ui.canvas, 18, 1)->code, '9');
}

TEST(sprites_in_the_key_have_a_blank_row_between_them)
{
    const Word nouns[] = {N_CRAB, N_KEKE, N_PILLAR, N_DOOR, N_GHOST};
    for (int height = 24; height <= 55; height++) {
        begin_with(11, 7, "tile");
        for (int i = 0; i < COUNT_OF(nouns); i++)
            for (int text = 0; text < 2; text++)
                scene_add(&scene, (Piece){.kind = object_kind(nouns[i]) + text, .x = i, .y = text});
        Ui ui = paper_begin(height * 10 / 3, height, DEPTH_256, true);
        Camera camera = {0};
        board_page_draw(&ui, &(BoardPage){0}, &scene, &camera);
        Colour page = palette_surface(&ui, SURFACE_PAGE);
        for (int y = 1, run = 0; y < height - 2; y++) {
            bool has_sprite = false;
            for (int x = camera.screen.x + camera.screen.w + 1; x < ui.canvas->width; x++) {
                const Glyph *glyph = canvas_at(ui.canvas, x, y);
                has_sprite |=
                    glyph->style.bg != page || (glyph->code >= L'▀' && glyph->code <= L'▟');
            }
            run = has_sprite ? run + 1 : 0;
            assert_in_range(run, 0, 4);
        }
    }
}

TEST(locked_open_and_won_differ_without_colour_at_every_size)
{
    begin_with(1, 1, "level");
    for (int index = 0; index < cell_size_count(&scene); index++) {
        CellSize size = cell_size(&scene, index);
        uint64_t pictures[3];
        for (int i = 0; i < COUNT_OF(pictures); i++) {
            scene.pieces->link = (uint8_t)(LINK_MARK_LOCKED + i);
            strcpy(scene.pieces->label, "12");
            pictures[i] = drawn(size.w, size.h, DEPTH_NONE, 0);
        }
        assert_all_differ(pictures, COUNT_OF(pictures));
    }
}

TEST(a_path_joins_the_icons_beside_it)
{
    begin_with(2, 2, "line");
    scene_add(&scene, (Piece){.kind = object_kind(W_LEVEL), .x = 1, .link = LINK_MARK_OPEN});
    scene_add(&scene, (Piece){.kind = object_kind(N_LINE), .y = 1});
    Ui ui = paper_begin(4, 2, DEPTH_NONE, true);
    board_draw(&ui, canvas_area(ui.canvas), &scene, &(Camera){0}, NULL);
    assert_non_null(paper_find(&ui, "┏━?"));
}

TEST(a_mistake_in_a_palette_is_a_warning_and_spares_the_rest)
{
    const char *text = "[level]\npalette = Ocean, wall #12345, ROCK Pink,\n  text_is #A0b0C0\n"
                       "ground = lawn\n[legend]\nb = baba\n[map]\nb\n";
    Diagnostics diagnostics = {0};
    LevelFile *file = xcheck(level_file_parse(text, strlen(text), &diagnostics));
    assert_int_equal(diagnostics.warnings, 2);
    assert_non_null(strstr(diagnostics.items[0].message, "'wall #12345' is ignored"));
    assert_non_null(
        strstr(diagnostics.items[1].message, "'lawn' is ignored; expected one of plain"));
    begin_with(1, 1, "rock");
    scene.appearance = &file->appearance;
    Ui ui = paper_begin(1, 1, DEPTH_DIRECT, true);
    assert_int_equal(piece_hue(&scene, scene.pieces), HUE_PINK);
    assert_int_equal(word_hue(&scene, N_ROCK), HUE_PINK);
    assert_int_equal(palette_hue(&ui, word_hue(&scene, W_IS), SHADE_BASE), RGB(0xa0b0c0));
    ui.theme = THEME_COLOURBLIND;
    assert_int_equal(palette_hue(&ui, word_hue(&scene, W_IS), SHADE_BASE),
                     palette_hue(&ui, HUE_SLATE, SHADE_BASE));
    diagnostics_free(&diagnostics);
    level_file_free(file);
}

TEST(a_ready_made_palette_inherits_no_colour)
{
    static Appearance world, named, partial;
    assert_true(appearance_set_palette(&world, "ocean, rock red"));
    assert_true(appearance_set_ground(&world, "Waves"));
    assert_true(appearance_set_palette(&named, "default"));
    assert_true(appearance_set_palette(&partial, "accent lime"));
    appearance_inherit(&named, &world);
    appearance_inherit(&partial, &world);
    assert_int_equal(named.count + named.ground_paint, 0);
    assert_int_equal(named.ground, GROUND_WAVES);
    assert_int_equal(partial.accent, W_LIME);
    assert_int_equal(partial.count, world.count);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(words_break_only_at_their_joints),
        cmocka_unit_test(every_object_drawn_by_name_is_found_and_has_three_sprites_of_its_own),
        cmocka_unit_test(a_character_faces_four_ways_and_steps),
        cmocka_unit_test(a_player_whose_facing_matters_has_an_arrow_on_that_edge),
        cmocka_unit_test(water_and_fire_stir_but_ice_and_rocks_do_not),
        cmocka_unit_test(idle_motion_adds_nothing_to_the_frame_of_a_key_and_ends_at_rest),
        cmocka_unit_test(cutting_and_cooking_each_change_much_of_a_foods_picture),
        cmocka_unit_test(food_that_is_both_cut_and_cooked_bears_its_name),
        cmocka_unit_test(
            a_cell_that_holds_one_hinted_tile_and_awaits_another_keeps_their_numbers_apart),
        cmocka_unit_test(a_detail_can_yield_to_a_long_label),
        cmocka_unit_test(sprites_in_the_key_have_a_blank_row_between_them),
        cmocka_unit_test(locked_open_and_won_differ_without_colour_at_every_size),
        cmocka_unit_test(a_path_joins_the_icons_beside_it),
        cmocka_unit_test(a_mistake_in_a_palette_is_a_warning_and_spares_the_rest),
        cmocka_unit_test(a_ready_made_palette_inherits_no_colour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
