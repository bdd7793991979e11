#include "cli/net_options.h"

#include <string.h>

#include "util/file.h"
#include "util/text.h"

bool net_address(Address *address, const char *path, const char *port)
{
    bool usable = port ? address_tcp(address, port) : address_unix(address, path);
    if (!usable)
        complain("%s", address->problem);
    return usable;
}

bool net_password(const Arguments *arguments, char password[MAX_PASSWORD + 1])
{
    const char *path = option_value(arguments, "password-file"), *set = getenv("ISYOU_PASSWORD");
    Buffer contents = {0};
    int error = path ? file_read(path, MAX_PACKET, &contents) : 0;
    if (!path && set)
        buffer_puts(&contents, set);
    char *whole = buffer_take(&contents);
    whole[strcspn(whole, "\r\n")] = '\0';
    const char *text =
        text_trim(text_clean(whole + (text_starts_with(whole, "\xef\xbb\xbf") ? 3 : 0)));

    size_t length = strlen(text);
    bool usable = !error && length <= MAX_PASSWORD && (length > 0 || !path);
    if (usable)
        memcpy(password, text, length + 1);
    else if (error)
        complain("%s: %s", path, strerror(error));
    else
        complain("%s: a password has from 1 to %d bytes", path ? path : "ISYOU_PASSWORD",
                 MAX_PASSWORD);
    free(whole);
    return usable;
}
