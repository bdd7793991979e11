#include "store/bindings.h"

#include <stdio.h>
#include <string.h>

#include "engine/level.h"

static void relabel(Bindings *bindings, int control)
{
    if (bindings->of[control].count)
        key_text(bindings->of[control].keys[0], bindings->of[control].label);
    else
        strcpy(bindings->of[control].label, "(none)");
}

void bindings_clear(Bindings *bindings, int control)
{
    bindings->of[control].count = 0;
    relabel(bindings, control);
}

static void unbind(Bindings *bindings, Key key)
{
    for (int control = 0; control < bindings->count; control++) {
        Key *keys = bindings->of[control].keys;
        int kept = 0;
        for (int i = 0; i < bindings->of[control].count; i++)
            if (keys[i] != key)
                keys[kept++] = keys[i];
        if (kept < bindings->of[control].count) {
            bindings->of[control].count = kept;
            relabel(bindings, control);
        }
    }
}

bool bindings_add(Bindings *bindings, int control, Key key)
{
    if (bindings->of[control].count == MAX_BOUND)
        return false;
    unbind(bindings, key);
    bindings->of[control].keys[bindings->of[control].count++] = key;
    relabel(bindings, control);
    return true;
}

void bindings_reset(Bindings *bindings, const ControlInfo *controls)
{
    *bindings = (Bindings){.controls = controls};
    while (controls[bindings->count].name) {
        int control = bindings->count++;
        for (const Key *key = controls[control].usual; *key; key++)
            bindings_add(bindings, control, *key);
    }
}

int bindings_find(const Bindings *bindings, Key key)
{
    for (int control = 0; control < bindings->count; control++)
        for (int i = 0; i < bindings->of[control].count; i++)
            if (bindings->of[control].keys[i] == key)
                return control;
    return key >= 'A' && key <= 'Z' ? bindings_find(bindings, key - 'A' + 'a') : bindings->count;
}

const char *bindings_label(const Bindings *bindings, int control)
{
    return bindings->of[control].label;
}

void bindings_list(Buffer *out, const Bindings *bindings, int control)
{
    char name[KEY_NAME];
    for (int i = 0; i < bindings->of[control].count; i++)
        buffer_printf(out, "%s%s", i ? " " : "", key_text(bindings->of[control].keys[i], name));
}

Key bindings_first(const Bindings *bindings, int control)
{
    return bindings->of[control].count ? bindings->of[control].keys[0] : K_NONE;
}

const char *bindings_step_keys(const Bindings *bindings, int first, char label[STEP_KEYS_SIZE])
{
    static const Dir order[] = {UP, LEFT, DOWN, RIGHT};
    bool arrows = true, letters = true;
    for (unsigned dir = 0; dir < 4; dir++) {
        arrows &= bindings_first(bindings, first + dir) == K_RIGHT + dir;
        letters &= strlen(bindings_label(bindings, first + dir)) == 1;
    }
    size_t length = 0;
    for (int i = 0; i < 4; i++)
        length +=
            (size_t)snprintf(label + length, STEP_KEYS_SIZE - length, "%s%s",
                             i && !letters ? "/" : "", bindings_label(bindings, first + order[i]));
    if (arrows)
        snprintf(label, STEP_KEYS_SIZE, "Arrows");
    return label;
}
