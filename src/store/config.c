#include "store/config.h"

#include <errno.h>
#include <string.h>
#include <strings.h>

#include "format/fields.h"
#include "format/value.h"
#include "store/key_section.h"
#include "store/places.h"
#include "util/file.h"
#include "util/text.h"

enum { SETTINGS, KEYS, EDITOR };

static const Section SECTIONS[] = {[SETTINGS] = {.name = "settings"},
                                   [KEYS] = {.name = "keys"},
                                   [EDITOR] = {.name = "editor"},
                                   {0}};

const char *const IDLE_MOTION_NAMES[IDLE_MOTION_COUNT] = {"auto", "on", "off"};

static void config_reset(Config *config)
{
    *config = (Config){.theme = THEME_DARK, .animation = true, .mouse = true};
    bindings_reset(&config->keys, CONTROLS);
    bindings_reset(&config->editor_keys, EDIT_CONTROLS);
}

bool theme_parse(const char *name, Theme *theme)
{
    if (strcasecmp(name, "colorblind") == 0)
        name = THEME_NAMES[THEME_COLOURBLIND];
    for (Theme each = 0; each < THEME_COUNT; each++) {
        if (strcasecmp(name, THEME_NAMES[each]) == 0) {
            *theme = each;
            return true;
        }
    }
    return false;
}

static bool glyphs_parse(const char *name, bool *ascii)
{
    if (strcasecmp(name, "ascii") != 0 && strcasecmp(name, "unicode") != 0)
        return false;
    *ascii = strcasecmp(name, "ascii") == 0;
    return true;
}

static bool idle_motion_parse(const char *name, IdleMotion *motion)
{
    bool on = false, automatic = strcasecmp(name, "auto") == 0;
    if (!automatic && !text_to_bool(name, &on))
        return false;
    *motion = automatic ? IDLE_MOTION_AUTO : on ? IDLE_MOTION_ON : IDLE_MOTION_OFF;
    return true;
}

/* Returns what was expected if the value is wrong, or else NULL. */
static const char *apply_setting(Config *config, const char *key, const char *value)
{
    if (strcmp(key, "theme") == 0 && !theme_parse(value, &config->theme))
        return "dark, light, terminal or colourblind";
    if (strcmp(key, "glyphs") == 0 && !glyphs_parse(value, &config->ascii))
        return "unicode or ascii";
    if (strcmp(key, "animation") == 0 && !text_to_bool(value, &config->animation))
        return "on or off";
    if (strcmp(key, "idle_motion") == 0 && !idle_motion_parse(value, &config->idle_motion))
        return "auto, on or off";
    if (strcmp(key, "bell") == 0 && !text_to_bool(value, &config->bell))
        return "on or off";
    if (strcmp(key, "mouse") == 0 && !text_to_bool(value, &config->mouse))
        return "on or off";
    return NULL;
}

static void read_setting(Config *config, const Document *document, const IniLine *line,
                         Diagnostics *diagnostics)
{
    const char *expected = apply_setting(config, line->key, line->value);
    if (expected)
        diagnose(diagnostics, SEVERITY_ERROR, document_value_position(document, line),
                 "%s cannot be '%s': expected %s", line->key, line->value, expected);
}

static void read_document(Config *config, const Document *document, Diagnostics *diagnostics)
{
    static const char *const names[] = {"format",      "theme", "glyphs", "animation",
                                        "idle_motion", "bell",  "mouse",  NULL};
    if (!document_check_format(document, SETTINGS, CONFIG_FORMAT, diagnostics))
        return;
    document_check_keys(document, SETTINGS, names, diagnostics);
    for (int i = 0; i < document->line_count; i++)
        if (document->lines[i].role == LINE_KEY && document->lines[i].section == SETTINGS)
            read_setting(config, document, &document->lines[i], diagnostics);
    key_section_read(&config->keys, document, KEYS, diagnostics);
    key_section_read(&config->editor_keys, document, EDITOR, diagnostics);
}

void config_parse(Config *config, const void *bytes, size_t length, Diagnostics *diagnostics)
{
    Document document;
    config_reset(config);
    if (length && document_parse(&document, bytes, length, SECTIONS, diagnostics)) {
        read_document(config, &document, diagnostics);
        document_free(&document);
    }
}

char *config_path(void)
{
    char *folder = config_folder();
    char *path = folder ? path_join(folder, "config.ini") : NULL;
    free(folder);
    return path;
}

/* A missing file is an empty one. */
static int read_file(const char *path, Buffer *text)
{
    return path && path_exists(path) ? file_read(path, MAX_FILE_SIZE, text) : 0;
}

void config_load(Config *config, Buffer *problems)
{
    char *path = config_path();
    Buffer text = {0};
    Diagnostics diagnostics = {0};
    int error = read_file(path, &text);
    if (error)
        diagnose(&diagnostics, SEVERITY_ERROR, (Position){0}, "%s", strerror(error));
    config_parse(config, text.data, error ? 0 : text.length, &diagnostics);
    for (int i = 0; i < diagnostics.count; i++) {
        diagnostic_format(problems, path, &diagnostics.items[i]);
        buffer_putc(problems, '\n');
    }
    diagnostics_free(&diagnostics);
    buffer_free(&text);
    free(path);
}

void config_format(Buffer *out, const Config *config)
{
    buffer_printf(out, "[settings]\nformat = %d\n", CONFIG_FORMAT);
    value_write(out, "theme", THEME_NAMES[config->theme]);
    value_write(out, "glyphs", config->ascii ? "ascii" : "unicode");
    value_write(out, "animation", config->animation ? "on" : "off");
    value_write(out, "idle_motion", IDLE_MOTION_NAMES[config->idle_motion]);
    value_write(out, "bell", config->bell ? "on" : "off");
    value_write(out, "mouse", config->mouse ? "on" : "off");
    buffer_puts(out, "\n[keys]\n");
    key_section_write(out, &config->keys);
    buffer_puts(out, "\n[editor]\n");
    key_section_write(out, &config->editor_keys);
}

/* Copies the document with the setting in place of its old line, or else under its header. */
static void rewrite(Buffer *out, const Document *document, const char *setting, const char *value)
{
    const IniLine *old = document_find(document, SETTINGS, setting);
    bool written = false;
    for (int i = 0; i < document->line_count; i++) {
        const IniLine *line = &document->lines[i];
        if (line != old)
            buffer_printf(out, "%s\n", line->text);
        if (old ? line == old
                : !written && line->role == LINE_HEADER && line->section == SETTINGS) {
            value_write(out, setting, value);
            written = true;
        }
    }
    if (!written) {
        buffer_printf(out, "%s[settings]\nformat = %d\n", out->length ? "\n" : "", CONFIG_FORMAT);
        value_write(out, setting, value);
    }
}

int config_store(const char *setting, const char *value)
{
    char *folder = config_folder(), *path = config_path();
    Buffer text = {0}, changed = {0};
    Document document = {0};
    Diagnostics diagnostics = {0};
    int error = folder && path ? folder_make_private(folder) : ENOENT;
    if (!error)
        error = read_file(path, &text);
    if (!error && text.length &&
        !document_parse(&document, text.data, text.length, SECTIONS, &diagnostics))
        error = EILSEQ;
    if (!error) {
        rewrite(&changed, &document, setting, value);
        error = file_write_atomic(path, changed.data, changed.length);
    }
    diagnostics_free(&diagnostics);
    document_free(&document);
    buffer_free(&changed);
    buffer_free(&text);
    free(path);
    free(folder);
    return error;
}
