#include "store/places.h"

#include "util/file.h"

static char *own_folder(const char *variable, const char *under_home)
{
    const char *base = getenv(variable), *home = getenv("HOME");
    if (base && base[0] == '/')
        return path_join(base, "isyou");
    return home && *home ? xprintf("%s/%s/isyou", home, under_home) : NULL;
}

char *config_folder(void)
{
    return own_folder("XDG_CONFIG_HOME", ".config");
}

char *state_folder(void)
{
    return own_folder("XDG_STATE_HOME", ".local/state");
}
