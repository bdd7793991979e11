#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "format/rule_text.h"
#include "support/paper.h"
#include "support/unit.h"
#include "util/alloc.h"
#include "util/utf8.h"
#include "view/board_page.h"
#include "view/painter.h"

static Scene scene;

static void begin_scene(int width, int height)
{
    scene_free(&scene);
    scene = (Scene){.width = width, .height = height};
}

static void put(Kind kind, int x, int y, int flags)
{
    scene_add(&scene, (Piece){.serial = (uint32_t)scene.piece_count + 1,
                              .kind = kind,
                              .x = (int16_t)x,
                              .y = (int16_t)y,
                              .look.flags = (uint16_t)flags});
}

static void add_rule(Word noun, Word property, const char *text)
{
    int y = scene.rule_count;
    put(text_kind(noun), 0, y, LOOK_ACTIVE);
    put(text_kind(W_IS), 1, y, LOOK_ACTIVE);
    put(text_kind(property), 2, y, LOOK_ACTIVE);
    snprintf(scene.rules[scene.rule_count++].text, RULE_TEXT, "%s", text);
}

static void crowded_scene(void)
{
    begin_scene(33, 18);
    add_rule(N_BABA, W_YOU, "BABA IS YOU");
    add_rule(N_WALL, W_STOP, "WALL IS STOP");
    add_rule(N_WATER, W_SINK, "WATER IS SINK");
    add_rule(N_SKULL, W_DEFEAT, "SKULL IS DEFEAT");
    add_rule(N_FLAG, W_WIN, "FLAG IS WIN");
    add_rule(N_FLOWER, W_FLOAT, "FLOWER IS FLOAT");
    add_rule(N_ROCK, W_PUSH, "ROCK IS PUSH");
    add_rule(N_ROCKET, W_MOVE, "ROCKET IS MOVE");
    add_rule(N_DOOR, W_SHUT, "DOOR IS SHUT");
    add_rule(N_KEY, W_OPEN, "KEY IS OPEN");
    put(object_kind(N_BABA), 32, 17, LOOK_PLAYER);
}

/* A hash of the board as drawn in `width` by `height`. */
static uint64_t picture(int width, int height, Depth depth, bool unicode, const Effects *effects)
{
    Ui ui = paper_begin(width, height, depth, unicode);
    board_draw(&ui, canvas_area(ui.canvas), &scene, &(Camera){0}, effects);
    return paper_hash(&ui);
}

TEST(every_built_in_noun_has_glyphs_and_three_sprites)
{
    static const size_t LENGTHS[SPRITE_ROWS] = {24, 24, 24, 24, 15, 15, 8, 8};
    paper_begin(1, 1, DEPTH_NONE, true);
    for (Word noun = FIRST_NOUN; noun < FIRST_OWN_WORD; noun++) {
        Art art = art_of(&scene, noun);
        if (!art.glyph) {
            fail_msg("art.def lacks %s", word_name(NULL, noun));
            return; /* cmocka does not declare that a failure never returns */
        }
        assert_int_equal(text_columns(art.glyph), 2);
        assert_int_equal(utf8_count(art.glyph, strlen(art.glyph)), 2);
        assert_int_equal(strlen(art.ascii), 2);
        for (int y = 0; y < SPRITE_ROWS && art.form != FORM_PAD; y++) {
            assert_int_equal(strlen(art.rows[y]), LENGTHS[y]);
            assert_int_equal(strspn(art.rows[y], " .#+-kroygcnsw"), LENGTHS[y]);
        }
    }
}

TEST(no_two_nouns_look_alike_even_without_colour)
{
    uint64_t pictures[FIRST_OWN_WORD - FIRST_NOUN];
    for (int unicode = 0; unicode < 2; unicode++) {
        for (Word noun = FIRST_NOUN; noun < FIRST_OWN_WORD; noun++) {
            begin_scene(1, 1);
            put(object_kind(noun), 0, 0, 0);
            bool pad = piece_form(&scene, scene.pieces) == FORM_PAD;
            scene.ruleset = pad ? RULES_KITCHEN : RULES_WORDS;
            pictures[noun - FIRST_NOUN] = picture(pad ? 4 : 2, 1, DEPTH_NONE, unicode, NULL);
        }
        assert_all_differ(pictures, COUNT_OF(pictures));
    }
}

TEST(labels_are_unique_even_with_every_word_on_the_board)
{
    static Labels labels;
    bool wanted[MAX_WORDS] = {0};
    begin_scene(1, 1);
    for (int i = 0; i < MAX_OWN_WORDS; i++) {
        char name[MAX_NAME];
        snprintf(name, sizeof name, "%s%d", i % 2 ? "wallflowerbed" : "éé", i);
        lexicon_add(&scene.lexicon, name, false);
    }
    memset(wanted + 1, true, MAX_WORDS - 1);
    for (int room = 2; room <= 12; room++) {
        labels_make(&labels, &scene, wanted, room, 1);
        const char *shown[MAX_WORDS];
        for (Word word = 1; word < MAX_WORDS; word++) {
            shown[word] = *labels.of[word] ? labels.of[word] : scene_word(&scene, word);
            assert_in_range(text_columns(shown[word]), 1, room);
            for (Word other = 1; other < word; other++)
                if (!strcasecmp(shown[word], shown[other]))
                    fail_msg("%s stands for two words", shown[word]);
        }
    }
}

TEST(labels_keep_what_identifies_a_word)
{
    static Labels labels;
    bool wanted[MAX_WORDS] = {
        [N_WALL] = true, [N_WATER] = true, [N_ME] = true, [W_MELT] = true, [W_POWER2] = true};
    begin_scene(1, 1);
    labels_make(&labels, &scene, wanted, 2, 1);
    assert_string_equal(labels.of[N_WALL], "WA");
    assert_string_equal(labels.of[N_WATER], "WT");
    assert_string_equal(labels.of[W_MELT], "ML");
    assert_string_equal(labels.of[W_POWER2], "P2");
    labels_make(&labels, &scene, wanted, 4, 1);
    assert_string_equal(labels.of[N_WALL], "");
    assert_string_equal(labels.of[N_WATER], "WATR");
}

TEST(a_full_board_its_rules_and_its_key_fit_80_by_24)
{
    crowded_scene();
    Ui ui = paper_begin(80, 24, DEPTH_NONE, false);
    Camera camera = {0};
    board_page_draw(&ui, &(BoardPage){0}, &scene, &camera);
    assert_int_equal(camera.screen.w, 66);
    assert_int_equal(camera.screen.h, 18);
    for (int i = 0; i < scene.rule_count; i++)
        assert_non_null(paper_find(&ui, scene.rules[i].text));
    assert_non_null(paper_find(&ui, "Wt WATER"));
    assert_non_null(paper_find(&ui, "Rc ROCKET"));
    assert_null(paper_find(&ui, "more"));
    assert_false(board_page_shows_whole_words(&scene, 80, 24));
    assert_true(board_page_shows_whole_words(&scene, 200, 55));
}

TEST(in_any_window_the_player_is_in_view_and_can_be_clicked)
{
    crowded_scene();
    scene.scroll_x = 5;
    for (int height = 0; height < 70; height += 1 + height / 8) {
        for (int width = 0; width < 220; width += 1 + width / 6) {
            Ui ui = paper_begin(width, height, DEPTH_256, true);
            Camera camera = {.zoom = (width + height) % 3};
            board_page_draw(&ui, &(BoardPage){.banner = "Stuck", .aside = "Ada"}, &scene, &camera);
            if (width < 16 || height < 5)
                continue;
            assert_true(camera.screen.y >= 1 && camera.screen.y + camera.screen.h <= height - 2);
            assert_true(camera.screen.x >= 0 && camera.screen.x + camera.screen.w <= width);
            int hits = 0;
            for (int i = 0, x, y; i < width * height; i++)
                hits += camera_cell(&camera, &scene, i % width, i / width, &x, &y) && x == 32 &&
                        y == 17;
            assert_int_equal(hits, camera.cell_w * camera.cell_h);
        }
    }
}

TEST(a_tiny_window_says_so)
{
    crowded_scene();
    Ui ui = paper_begin(12, 4, DEPTH_256, true);
    board_page_draw(&ui, &(BoardPage){0}, &scene, &(Camera){0});
    assert_non_null(paper_find(&ui, "small"));
}

TEST(the_cell_does_not_grow_when_rules_break)
{
    crowded_scene();
    scene.width = 24;
    Ui ui = paper_begin(80, 24, DEPTH_256, true);
    Camera camera = {0}, fresh = {0};
    board_page_draw(&ui, &(BoardPage){0}, &scene, &camera);
    scene.rule_count = 1;
    scene.piece_count = 3;
    board_page_draw(&ui, &(BoardPage){0}, &scene, &camera);
    board_page_draw(&ui, &(BoardPage){0}, &scene, &fresh);
    assert_int_equal(camera.cell_w, 2);
    assert_int_equal(fresh.cell_w, 3);
}

TEST(objects_and_each_state_of_a_word_differ_at_every_size_and_depth)
{
    const int flags[] = {0, LOOK_ACTIVE, LOOK_ACTIVE | LOOK_CANCELLED};
    for (int setting = 0; setting < 2 * (DEPTH_DIRECT + 1); setting++) {
        begin_scene(1, 1);
        for (int index = 0; index < cell_size_count(&scene); index++) {
            CellSize size = cell_size(&scene, index);
            uint64_t pictures[4];
            for (int i = 0; i < COUNT_OF(pictures); i++) {
                scene.piece_count = 0;
                put(i < 3 ? text_kind(N_ME) : object_kind(N_ME), 0, 0, flags[i % 3]);
                pictures[i] = picture(size.w, size.h, setting / 2, setting % 2, NULL);
            }
            assert_all_differ(pictures, COUNT_OF(pictures));
        }
    }
}

TEST(each_look_and_facing_shows_without_colour)
{
    const int flags[] = {LOOK_DIRECTED, LOOK_DIRECTED, LOOK_DIRECTED, LOOK_DIRECTED, 0,
                         LOOK_FLOATING, LOOK_ASLEEP,   LOOK_BEST,     LOOK_HIDDEN};
    begin_scene(1, 1);
    for (int index = 0; index < 2 * cell_size_count(&scene); index++) {
        CellSize size = cell_size(&scene, index / 2);
        uint64_t pictures[COUNT_OF(flags) + 1];
        for (int i = 0; i < COUNT_OF(pictures); i++) {
            scene.piece_count = 0;
            put(object_kind(N_ROCK), 0, 0, i < COUNT_OF(flags) ? flags[i] : 0);
            scene.pieces->facing = i < 4 ? (uint8_t)i : RIGHT;
            if (i == COUNT_OF(flags))
                put(object_kind(N_ROCK), 0, 0, 0);
            pictures[i] = picture(size.w, size.h, DEPTH_NONE, index % 2, NULL);
        }
        assert_all_differ(pictures, COUNT_OF(pictures));
    }
}

TEST(every_colour_word_is_a_colour_of_its_own)
{
    uint64_t colours[W_BLACK - W_RED + 1];
    for (Theme theme = 0; theme < THEME_COUNT; theme += 1 + (theme == THEME_LIGHT)) {
        for (Word word = W_RED; word <= W_BLACK; word++) {
            begin_scene(1, 1);
            put(object_kind(N_LOVE), 0, 0, 0);
            scene.pieces->look.colour = word;
            Ui ui = paper_begin(8, 4, DEPTH_256, true);
            ui.theme = theme;
            board_draw(&ui, canvas_area(ui.canvas), &scene, &(Camera){0}, NULL);
            colours[word - W_RED] = (uint64_t)colour_nearest(canvas_at(ui.canvas, 3, 2)->style.fg);
        }
        assert_all_differ(colours, COUNT_OF(colours));
    }
}

TEST(every_state_of_a_food_and_its_tile_shows_without_colour)
{
    const int gifts[] = {
        0, LOOK_HOT, LOOK_COLD, LOOK_HEAVY, LOOK_HEAVY | LOOK_HOT, LOOK_HEAVY | LOOK_COLD};
    enum { TILES = N_FLOOR_COLD - N_FLOOR_YOU + 1 };
    begin_scene(1, 1);
    scene.ruleset = RULES_KITCHEN;
    for (int index = 0; index < 2 * cell_size_count(&scene); index++) {
        CellSize size = cell_size(&scene, index / 2);
        uint64_t pictures[4 * (COUNT_OF(gifts) + TILES)];
        for (int i = 0; i < COUNT_OF(pictures); i++) {
            int place = i / 4;
            scene.piece_count = 0;
            put(object_kind(N_TOMATO), 0, 0, place < TILES ? 0 : gifts[place - TILES]);
            scene.pieces->marks = (uint8_t)(i % 4);
            if (place < TILES)
                put(object_kind((Word)(N_FLOOR_YOU + place)), 0, 0, 0);
            pictures[i] = picture(size.w, size.h, DEPTH_NONE, index % 2, NULL);
        }
        assert_all_differ(pictures, COUNT_OF(pictures));
    }
}

TEST(no_two_cut_foods_look_alike_in_the_smallest_cell)
{
    uint64_t pictures[N_KNIFE - N_TOMATO];
    for (int unicode = 0; unicode < 2; unicode++) {
        for (Word noun = N_TOMATO; noun < N_KNIFE; noun++) {
            begin_scene(1, 1);
            scene.ruleset = RULES_KITCHEN;
            put(object_kind(noun), 0, 0, 0);
            scene.pieces->marks = MARK_CUT;
            pictures[noun - N_TOMATO] = picture(4, 1, DEPTH_NONE, unicode, NULL);
        }
        assert_all_differ(pictures, COUNT_OF(pictures));
    }
}

TEST(food_is_named_where_there_is_no_colour)
{
    begin_scene(1, 1);
    scene.ruleset = RULES_KITCHEN;
    put(object_kind(N_MUSHROOM), 0, 0, 0);
    for (int index = 2; index < cell_size_count(&scene); index++) {
        CellSize size = cell_size(&scene, index);
        Ui ui = paper_begin(size.w, size.h, DEPTH_NONE, true);
        board_draw(&ui, canvas_area(ui.canvas), &scene, &(Camera){0}, NULL);
        assert_non_null(paper_find(&ui, "mush"));
    }
}

TEST(players_names_stand_in_on_tiles_and_in_rules)
{
    begin_scene(8, 4);
    add_rule(N_PLAYER2, W_YOU, "PLAYER2 IS YOU");
    strcpy(scene.seat_names[1], "Ada");
    Ui ui = paper_begin(80, 24, DEPTH_256, true);
    board_page_draw(&ui, &(BoardPage){0}, &scene, &(Camera){0});
    assert_non_null(paper_find(&ui, "ADA IS YOU"));
    assert_null(paper_find(&ui, "PLAYER"));
    char text[40];
    scene_rename(&scene, "Player2 met player1, not player22.", text, sizeof text);
    assert_string_equal(text, "Ada met player1, not player22.");
}

TEST(a_slide_is_shown_step_by_step_and_a_single_step_costs_no_frame)
{
    static Effects effects;
    Event steps[3];
    uint64_t frames[3];
    begin_scene(4, 1);
    put(object_kind(N_BABA), 0, 0, 0);
    for (int i = 0; i < 3; i++) {
        steps[i] = (Event){.type = EVENT_MOVED,
                           .kind = object_kind(N_BABA),
                           .serial = 1,
                           .beat = (uint16_t)i,
                           .x = (int16_t)(i + 1)};
        scene.pieces->x++;
        frames[i] = picture(8, 1, DEPTH_256, true, NULL);
    }
    effects_start(&effects, NULL, &scene, steps, 3, false, 1000);
    for (int i = 0, now = 1000; i < 3; i++) {
        int wait = effects_advance(&effects, now);
        assert_int_equal(picture(8, 1, DEPTH_256, true, &effects), frames[i]);
        assert_int_equal(wait < 0, i == 2);
        now += wait;
    }
    effects_start(&effects, &scene, &scene, steps, 1, false, 2000);
    assert_int_equal(effects_advance(&effects, 2000), -1);
}

TEST(a_rule_that_forms_flashes_and_then_is_still)
{
    static Effects effects;
    static Scene before;
    begin_scene(3, 1);
    add_rule(N_BABA, W_YOU, "BABA IS YOU");
    for (int i = 0; i < scene.piece_count; i++)
        scene_add(&before, (Piece){.serial = scene.pieces[i].serial});
    uint64_t still = picture(12, 2, DEPTH_256, true, NULL);
    effects_start(&effects, &before, &scene, NULL, 0, false, 0);
    assert_true(effects_advance(&effects, 0) > 0);
    assert_int_not_equal(picture(12, 2, DEPTH_256, true, &effects), still);
    assert_int_equal(effects_advance(&effects, 500), -1);
    assert_int_equal(picture(12, 2, DEPTH_256, true, &effects), still);
}

TEST(a_preview_of_the_largest_board_stays_in_its_box)
{
    begin_scene(MAX_SIDE, MAX_SIDE);
    put(object_kind(N_BABA), MAX_SIDE - 1, MAX_SIDE - 1, 0);
    Ui ui = paper_begin(12, 7, DEPTH_NONE, false);
    board_preview(&ui, (Rect){1, 1, 10, 5}, &scene);
    assert_string_equal(paper_row(&ui, 5), "   ....@");
    assert_string_equal(paper_row(&ui, 6), "");
}

TEST(the_key_explains_the_stack_mark_while_there_is_one)
{
    begin_scene(20, 10);
    for (int rocks = 1; rocks <= 2; rocks++) {
        put(object_kind(N_ROCK), 3, 3, 0);
        Ui ui = paper_begin(120, 30, DEPTH_256, true);
        board_page_draw(&ui, &(BoardPage){0}, &scene, &(Camera){0});
        assert_int_equal(paper_find(&ui, "+  stacked") != NULL, rocks == 2);
    }
}

/* Where a name stands in the window, counted in characters; -1 if it is not there. */
static long name_place(Camera *camera, const char *name)
{
    Ui ui = paper_begin(80, 24, DEPTH_256, true);
    board_page_draw(&ui, &(BoardPage){0}, &scene, camera);
    const Glyph *found = paper_find(&ui, name);
    return found ? found - ui.canvas->glyphs : -1;
}

TEST(sprites_that_a_word_names_are_shown_with_it_and_hold_still)
{
    Camera camera = {0};
    begin_scene(11, 7);
    add_rule(N_BABA, W_YOU, "BABA IS YOU");
    add_rule(N_ROCK, W_PUSH, "ROCK IS PUSH");
    put(object_kind(N_BABA), 5, 5, LOOK_PLAYER);
    put(object_kind(N_ROCK), 6, 5, 0);
    put(object_kind(N_FLOWER), 7, 5, 0);
    long rock = name_place(&camera, "rock");
    assert_true(rock > 0 && name_place(&camera, "baba") > 0);
    assert_int_equal(name_place(&camera, "flower"), -1);
    scene.rule_count--;
    assert_int_equal(name_place(&camera, "rock"), rock);
    put(text_kind(W_F), 9, 5, 0);
    assert_true(name_place(&camera, "flower") > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_built_in_noun_has_glyphs_and_three_sprites),
        cmocka_unit_test(no_two_nouns_look_alike_even_without_colour),
        cmocka_unit_test(labels_are_unique_even_with_every_word_on_the_board),
        cmocka_unit_test(labels_keep_what_identifies_a_word),
        cmocka_unit_test(a_full_board_its_rules_and_its_key_fit_80_by_24),
        cmocka_unit_test(in_any_window_the_player_is_in_view_and_can_be_clicked),
        cmocka_unit_test(a_tiny_window_says_so),
        cmocka_unit_test(the_cell_does_not_grow_when_rules_break),
        cmocka_unit_test(objects_and_each_state_of_a_word_differ_at_every_size_and_depth),
        cmocka_unit_test(each_look_and_facing_shows_without_colour),
        cmocka_unit_test(every_colour_word_is_a_colour_of_its_own),
        cmocka_unit_test(every_state_of_a_food_and_its_tile_shows_without_colour),
        cmocka_unit_test(no_two_cut_foods_look_alike_in_the_smallest_cell),
        cmocka_unit_test(food_is_named_where_there_is_no_colour),
        cmocka_unit_test(players_names_stand_in_on_tiles_and_in_rules),
        cmocka_unit_test(a_slide_is_shown_step_by_step_and_a_single_step_costs_no_frame),
        cmocka_unit_test(a_rule_that_forms_flashes_and_then_is_still),
        cmocka_unit_test(a_preview_of_the_largest_board_stays_in_its_box),
        cmocka_unit_test(the_key_explains_the_stack_mark_while_there_is_one),
        cmocka_unit_test(sprites_that_a_word_names_are_shown_with_it_and_hold_still),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
