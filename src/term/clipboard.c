#include "term/clipboard.h"

#include <string.h>
#include <unistd.h>

#include "util/base64.h"
#include "util/file.h"

/* By OSC 52. The Linux console would print that sequence rather than ignore it. */
bool clipboard_offer(const char *text)
{
    const char *terminal = getenv("TERM");
    if (terminal && strncmp(terminal, "linux", strlen("linux")) == 0)
        return false;
    Buffer codes = {0};
    buffer_puts(&codes, "\033]52;c;");
    base64_add(&codes, text, strlen(text), BASE64_DIGITS);
    buffer_printf(&codes, "%.*s\a", (int)((3 - strlen(text) % 3) % 3), "==");
    file_write_all(STDOUT_FILENO, codes.data, codes.length);
    buffer_free(&codes);
    return false;
}
