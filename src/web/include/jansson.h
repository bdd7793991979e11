/* The part of Jansson's interface that the program uses. page/jansson.ts implements it with the
 * browser's own parser; a json_t pointer is a number that the page gives to a value. */
#ifndef WEB_INCLUDE_JANSSON_H
#define WEB_INCLUDE_JANSSON_H

#include <stdbool.h>
#include <stddef.h>

#define JSON_INTEGER_FORMAT "lld"

typedef struct json_t json_t;

typedef struct {
    int line, column;
    char text[160];
} json_error_t;

json_t *json_loadb(const char *bytes, size_t length, size_t flags, json_error_t *error);
void json_decref(json_t *value);

json_t *json_object(void);
json_t *json_null(void);
json_t *json_object_get(const json_t *object, const char *key);
int json_object_set_new(json_t *object, const char *key, json_t *value);
size_t json_array_size(const json_t *array);
json_t *json_array_get(const json_t *array, size_t index);
const char *json_string_value(const json_t *value);
bool json_is_integer(const json_t *value);
double json_integer_number(const json_t *value);

static inline long long json_integer_value(const json_t *value)
{
    return (long long)json_integer_number(value);
}

#endif
