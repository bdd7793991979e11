#include "support/home.h"

#include <ftw.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "support/unit.h"
#include "util/file.h"

char *home_new(void)
{
    const char *temporary = getenv("TMPDIR");
    char *home = path_join(temporary ? temporary : "/tmp", "isyou-home-XXXXXX");
    assert_non_null(mkdtemp(home));
    return home;
}

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *walk)
{
    (void)info, (void)type, (void)walk;
    return remove(path);
}

void home_free(char *home)
{
    nftw(home, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    free(home);
}

const char *home_write(const char *home, const char *path, const char *text)
{
    static char whole[PATH_MAX];
    snprintf(whole, sizeof whole, "%s/%s", home, path);
    char *folder = path_parent(whole);
    assert_int_equal(folder_make(folder), 0);
    assert_int_equal(file_write_atomic(whole, text, strlen(text)), 0);
    free(folder);
    return whole;
}

static glob_t matches(const char *home, const char *pattern)
{
    glob_t found = {0};
    char *whole = path_join(home, pattern);
    glob(whole, 0, NULL, &found);
    free(whole);
    return found;
}

int home_count(const char *home, const char *pattern)
{
    glob_t found = matches(home, pattern);
    int count = (int)found.gl_pathc;
    globfree(&found);
    return count;
}

char *home_find(const char *home, const char *pattern)
{
    glob_t found = matches(home, pattern);
    if (!found.gl_pathc)
        fail_msg("no file matches %s", pattern);
    char *path = xstrdup(found.gl_pathc ? found.gl_pathv[0] : "");
    globfree(&found);
    return path;
}

char *home_read(const char *home, const char *pattern)
{
    char *path = home_find(home, pattern);
    Buffer text = {0};
    assert_int_equal(file_read(path, 1 << 24, &text), 0);
    free(path);
    return buffer_take(&text);
}
