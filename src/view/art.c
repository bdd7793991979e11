#include "view/art.h"

#include <string.h>

#include "util/alloc.h"

static const Art BUILT_IN[FIRST_OWN_WORD] = {
#define ART(noun, hue, form, glyph, ascii, ...)                                                    \
    [N_##noun] = {HUE_##hue, FORM_##form, glyph, ascii, false, {__VA_ARGS__}},
#include "view/art.def"
#undef ART
};

typedef struct {
    const char *name;
    Art art;
} NamedArt;

static const NamedArt BY_NAME[] = {
#define ART(name, hue, form, glyph, ascii, ...)                                                    \
    {name, {HUE_##hue, FORM_##form, glyph, ascii, false, {__VA_ARGS__}}},
#include "view/art_by_name.def"
#undef ART
};

/* Any other noun is one of these tops on one of these bottoms. */
// clang-format off
static const char *const TOPS[][SPRITE_ROWS / 2] = {
    {"........ ..##.. ..####..", "..####.. .#+##. .#+#####", ".#+####. #+####", "#+######"},
    {"#......# #....# #......#", "##....## ##..## .######.", ".######. .#++#.", ".#+##+#."},
    {"...##... ..++.. ...++...", "...++... ..##.. .######.", "..####.. ######", "########"},
    {"#.#..#.# #.##.# #.#..#.#", "######## ###### ########", "#++##++# #+##+#", "########"},
};
static const char *const BOTTOMS[][SPRITE_ROWS / 2] = {
    {"######## ###### ######--", "#######- #####- ..----..", ".#####-. .#---.", "..----.."},
    {"##-##-## #-##-# ##-##-##", "######## ###### .##..##.", ".##..##. .-..-.", ".--..--."},
    {"###--### ##--## ..####..", ".######. ..##.. .------.", "...##... .----.", ".------."},
    {"#-####-# #-##-# #-####-#", "#-####-# ###### ########", "######## ------", "--------"},
};
// clang-format on

static const Hue BRIGHT_HUES[] = {HUE_RED,  HUE_ORANGE, HUE_YELLOW, HUE_LIME, HUE_GREEN,
                                  HUE_CYAN, HUE_BLUE,   HUE_PURPLE, HUE_PINK, HUE_ROSY};

static unsigned hash(const char *name)
{
    uint32_t value = 2166136261U;
    while (*name)
        value = (value ^ (unsigned char)*name++) * 16777619U;
    return value >> 8;
}

static Hue hue_from_name(const char *name)
{
    return BRIGHT_HUES[hash(name) % COUNT_OF(BRIGHT_HUES)];
}

static int compare_names(const void *name, const void *entry)
{
    return strcmp(name, ((const NamedArt *)entry)->name);
}

/* NULL if the noun has no picture of its own. */
static const Art *drawn_art(const Scene *scene, Word noun)
{
    if (noun < FIRST_OWN_WORD && BUILT_IN[noun].glyph)
        return &BUILT_IN[noun];
    const NamedArt *found = bsearch(word_name(&scene->lexicon, noun), BY_NAME, COUNT_OF(BY_NAME),
                                    sizeof *BY_NAME, compare_names);
    return found ? &found->art : NULL;
}

Art art_of(const Scene *scene, Word noun)
{
    const Art *drawn = drawn_art(scene, noun);
    if (drawn)
        return *drawn;
    const char *name = word_name(&scene->lexicon, noun);
    Art art = {.hue = hue_from_name(name), .form = FORM_THING, .generated = true};
    unsigned shape = hash(name) / COUNT_OF(BRIGHT_HUES);
    for (int row = 0; row < SPRITE_ROWS / 2; row++) {
        art.rows[row] = TOPS[shape % COUNT_OF(TOPS)][row];
        art.rows[SPRITE_ROWS / 2 + row] = BOTTOMS[shape / COUNT_OF(TOPS) % COUNT_OF(BOTTOMS)][row];
    }
    return art;
}

static char drawn_pixel(const Art *art, int side, int x, int y)
{
    if (x < 0 || y < 0 || x >= sprite_width(side) || y >= side || !art->rows[0])
        return '.';
    if (art->generated && y >= side / 2) /* the bottom starts halfway down the rows */
        y += (SPRITE_ROWS - side) / 2;
    return art->rows[y][(side == 8 ? 0 : side == 6 ? 9 : 16) + x];
}

/* Larger sprites are the 8 by 8 one doubled by Scale2x: a corner between two equal neighbours takes
 * their colour. */
char art_pixel(const Art *art, int side, int x, int y)
{
    if (side <= SPRITE_ROWS)
        return drawn_pixel(art, side, x, y);
    if (x < 0 || y < 0 || x >= side || y >= side)
        return '.';
    x = (2 * x + 1) * SPRITE_ROWS / side;
    y = (2 * y + 1) * SPRITE_ROWS / side;
    int dx = x % 2 ? 1 : -1, dy = y % 2 ? 1 : -1;
    side = SPRITE_ROWS;
    x /= 2;
    y /= 2;
    char beside = drawn_pixel(art, side, x + dx, y);
    if (beside == drawn_pixel(art, side, x, y + dy) &&
        beside != drawn_pixel(art, side, x - dx, y) && beside != drawn_pixel(art, side, x, y - dy))
        return beside;
    return drawn_pixel(art, side, x, y);
}

static Hue property_hue(Word word)
{
    static const struct {
        Word word;
        Hue hue;
    } CHOSEN_HUES[] = {
        {W_YOU, HUE_PINK},    {W_YOU2, HUE_PURPLE}, {W_WIN, HUE_YELLOW},   {W_STOP, HUE_GREEN},
        {W_PUSH, HUE_ORANGE}, {W_PULL, HUE_BROWN},  {W_MOVE, HUE_LIME},    {W_DEFEAT, HUE_RED},
        {W_SINK, HUE_CYAN},   {W_HOT, HUE_ORANGE},  {W_MELT, HUE_CYAN},    {W_OPEN, HUE_YELLOW},
        {W_SHUT, HUE_RED},    {W_FLOAT, HUE_CYAN},  {W_SHIFT, HUE_BLUE},   {W_TELE, HUE_CYAN},
        {W_BOOM, HUE_RED},    {W_SAFE, HUE_LIME},   {W_HEAVY, HUE_SILVER}, {W_BEST, HUE_YELLOW},
    };
    if (word >= W_RED && word <= W_BLACK)
        return (Hue)(word - W_RED);
    for (int i = 0; i < COUNT_OF(CHOSEN_HUES); i++)
        if (CHOSEN_HUES[i].word == word)
            return CHOSEN_HUES[i].hue;
    return hue_from_name(word_name(NULL, word));
}

static Hue usual_hue(const Scene *scene, Word word)
{
    switch (word_class(&scene->lexicon, word)) {
    case CLASS_NOUN:
        return art_of(scene, word).hue;
    case CLASS_PROPERTY:
        return property_hue(word);
    case CLASS_NOT:
        return HUE_RED;
    case CLASS_INERT:
        return HUE_GREY;
    case CLASS_LETTER:
        return HUE_PLAIN;
    default:
        return HUE_SLATE;
    }
}

static Hue painted_hue(Hue usual, Paint paint)
{
    if (paint & PAINT_RGB)
        return hue_with_rgb(usual, paint & ~(Paint)PAINT_RGB);
    return paint ? paint - W_RED : usual;
}

/* A word has its object's colour unless the palette gives it one of its own. */
static Hue kind_hue(const Scene *scene, Kind kind)
{
    const char *name = word_name(&scene->lexicon, kind_word(kind));
    Paint paint = 0;
    for (int i = 0; scene->appearance && i < scene->appearance->count; i++) {
        const PaintedThing *thing = &scene->appearance->things[i];
        bool for_word = text_starts_with(thing->name, "text_");
        if (strcmp(thing->name + (for_word ? strlen("text_") : 0), name) == 0 &&
            (for_word ? kind_is_text(kind) : !paint))
            paint = thing->paint;
    }
    return painted_hue(usual_hue(scene, kind_word(kind)), paint);
}

Hue word_hue(const Scene *scene, Word word)
{
    return kind_hue(scene, text_kind(word));
}

Hue piece_hue(const Scene *scene, const Piece *piece)
{
    Word colour = piece->look.colour;
    return colour >= W_RED && colour <= W_BLACK ? (Hue)(colour - W_RED)
                                                : kind_hue(scene, piece->kind);
}

Hue accent_hue(const Scene *scene)
{
    Paint accent = scene->appearance ? scene->appearance->accent : 0;
    return painted_hue(accent ? hue_nearest(accent) : HUE_SLATE, accent);
}

Form piece_form(const Scene *scene, const Piece *piece)
{
    const Art *art = kind_is_text(piece->kind) ? NULL : drawn_art(scene, kind_word(piece->kind));
    return art ? art->form : FORM_THING;
}
