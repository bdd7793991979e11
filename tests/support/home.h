/* Scratch folders that stand in for a user's home. Paths are relative to one. */
#ifndef SUPPORT_HOME_H
#define SUPPORT_HOME_H

char *home_new(void);
void home_free(char *home); /* removes all that is in it */

/* Makes any missing folders. Returns the whole path, which lasts until the next call. */
const char *home_write(const char *home, const char *path, const char *text);

/* How many files match a shell pattern; and the first of them, in a new string. */
int home_count(const char *home, const char *pattern);
char *home_find(const char *home, const char *pattern);
char *home_read(const char *home, const char *pattern); /* its contents */

#endif
