#include "term/key.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "util/alloc.h"
#include "util/utf8.h"

/* A key is shown by its first name here. */
static const struct {
    Key key;
    const char *name;
} NAMES[] = {
    {K_RIGHT, "Right"},    {K_UP, "Up"},         {K_LEFT, "Left"},
    {K_DOWN, "Down"},      {K_ENTER, "Enter"},   {K_ENTER, "Return"},
    {K_ESCAPE, "Esc"},     {K_ESCAPE, "Escape"}, {K_TAB, "Tab"},
    {K_DELETE, "Delete"},  {K_DELETE, "Del"},    {K_BACKSPACE, "Backspace"},
    {K_INSERT, "Insert"},  {K_HOME, "Home"},     {K_END, "End"},
    {K_PAGE_UP, "PageUp"}, {K_PAGE_UP, "PgUp"},  {K_PAGE_DOWN, "PageDown"},
    {K_PAGE_DOWN, "PgDn"}, {' ', "Space"},       {K_F1, "F1"},
    {K_F1 + 1, "F2"},      {K_F1 + 2, "F3"},     {K_F1 + 3, "F4"},
    {K_F1 + 4, "F5"},      {K_F1 + 5, "F6"},     {K_F1 + 6, "F7"},
    {K_F1 + 7, "F8"},      {K_F1 + 8, "F9"},     {K_F1 + 9, "F10"},
    {K_F1 + 10, "F11"},    {K_F1 + 11, "F12"},
};

static bool take_modifier(const char **name, const char *modifier)
{
    size_t length = strlen(modifier);
    if (strncasecmp(*name, modifier, length) || ((*name)[length] != '-' && (*name)[length] != '+'))
        return false;
    *name += length + 1;
    return true;
}

static Key parse_bare(const char *name)
{
    for (int i = 0; i < COUNT_OF(NAMES); i++)
        if (!strcasecmp(name, NAMES[i].name))
            return NAMES[i].key;
    uint32_t rune = utf8_next(&name);
    return !*name && rune_is_printable(rune) ? rune : K_NONE;
}

Key key_parse(const char *name)
{
    Key modifiers = 0;
    for (;;) {
        if (take_modifier(&name, "ctrl"))
            modifiers |= KEY_CTRL;
        else if (take_modifier(&name, "shift"))
            modifiers |= KEY_SHIFT;
        else
            break;
    }
    Key key = parse_bare(name);
    if (!key_is_character(key) || !modifiers)
        return key ? key | modifiers : K_NONE;

    /* A terminal sends Shift-a as A, and Ctrl-A as Ctrl-a. */
    bool letter = (key | 0x20) >= 'a' && (key | 0x20) <= 'z';
    if (modifiers & KEY_CTRL)
        return KEY_CTRL | (letter ? key | 0x20 : key);
    return letter ? key & ~0x20U : K_NONE;
}

const char *key_text(Key key, char name[KEY_NAME])
{
    Key bare = key & ~(Key)(KEY_CTRL | KEY_SHIFT);
    char character[UTF8_SIZE] = "";
    const char *text = character;
    if (rune_is_printable(bare) && key_is_character(bare))
        utf8_encode(bare, character);
    for (int i = COUNT_OF(NAMES); i--;)
        if (NAMES[i].key == bare)
            text = NAMES[i].name;
    snprintf(name, KEY_NAME, "%s%s%s", key & KEY_CTRL ? "Ctrl-" : "",
             key & KEY_SHIFT ? "Shift-" : "", text);
    return name;
}
