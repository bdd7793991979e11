/* The part of inih's interface that the program uses. web/ini.c implements it. */
#ifndef WEB_INCLUDE_INI_H
#define WEB_INCLUDE_INI_H

#include <stdio.h>

typedef char *(*ini_reader)(char *line, int size, void *stream);
typedef int (*ini_handler)(void *user, const char *section, const char *key, const char *value);

int ini_parse_stream(ini_reader reader, void *stream, ini_handler handler, void *user);

#endif
