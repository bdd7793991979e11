#include "view/art.h"

#include "util/alloc.h"

static const Art BUILT_IN[FIRST_OWN_WORD] = {
#define ART(noun, hue, form, glyph, ascii, ...)                                                    \
    [N_##noun] = {HUE_##hue, FORM_##form, glyph, ascii, {__VA_ARGS__}},
#include "view/art.def"
#undef ART
};

/* A level's own noun is one of these tops on one of these bottoms. */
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

static const Hue LIVELY[] = {HUE_RED,  HUE_ORANGE, HUE_YELLOW, HUE_LIME, HUE_GREEN,
                             HUE_CYAN, HUE_BLUE,   HUE_PURPLE, HUE_PINK, HUE_ROSY};

static unsigned hash(const char *name)
{
    uint32_t value = 2166136261U;
    while (*name)
        value = (value ^ (unsigned char)*name++) * 16777619U;
    return value >> 8;
}

static Hue lively_hue(const char *name)
{
    return LIVELY[hash(name) % COUNT_OF(LIVELY)];
}

static bool is_built_in(Word noun)
{
    return noun >= FIRST_NOUN && noun < FIRST_OWN_WORD && BUILT_IN[noun].glyph;
}

Art art_of(const Scene *scene, Word noun)
{
    if (is_built_in(noun))
        return BUILT_IN[noun];
    const char *name = word_name(&scene->lexicon, noun);
    Art art = {.hue = lively_hue(name), .form = FORM_THING};
    unsigned shape = hash(name) / COUNT_OF(LIVELY);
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
    if (!art->glyph && y >= side / 2) /* the bottom starts halfway down the rows */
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
    } MEANT[] = {
        {W_YOU, HUE_PINK},    {W_YOU2, HUE_PURPLE}, {W_WIN, HUE_YELLOW},   {W_STOP, HUE_GREEN},
        {W_PUSH, HUE_ORANGE}, {W_PULL, HUE_BROWN},  {W_MOVE, HUE_LIME},    {W_DEFEAT, HUE_RED},
        {W_SINK, HUE_CYAN},   {W_HOT, HUE_ORANGE},  {W_MELT, HUE_CYAN},    {W_OPEN, HUE_YELLOW},
        {W_SHUT, HUE_RED},    {W_FLOAT, HUE_CYAN},  {W_SHIFT, HUE_BLUE},   {W_TELE, HUE_CYAN},
        {W_BOOM, HUE_RED},    {W_SAFE, HUE_LIME},   {W_HEAVY, HUE_SILVER}, {W_BEST, HUE_YELLOW},
    };
    if (word >= W_RED && word <= W_BLACK)
        return (Hue)(word - W_RED);
    for (int i = 0; i < COUNT_OF(MEANT); i++)
        if (MEANT[i].word == word)
            return MEANT[i].hue;
    return lively_hue(word_name(NULL, word));
}

Hue word_hue(const Scene *scene, Word word)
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

Hue piece_hue(const Scene *scene, const Piece *piece)
{
    Word colour = piece->look.colour;
    return word_hue(scene, colour >= W_RED && colour <= W_BLACK ? colour : kind_word(piece->kind));
}

Form piece_form(const Piece *piece)
{
    Word noun = kind_word(piece->kind);
    return !kind_is_text(piece->kind) && is_built_in(noun) ? BUILT_IN[noun].form : FORM_THING;
}
