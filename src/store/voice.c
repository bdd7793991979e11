#include "store/voice.h"

#include "util/buffer.h"
#include "util/text.h"

static void add_to_log(void *log, Ink ink, const char *sentence)
{
    log_add(log, ink, "%s", sentence);
}

Voice voice_into_log(Log *log)
{
    return (Voice){add_to_log, log};
}

void say(Voice voice, Ink ink, const char *format, ...)
{
    Buffer sentence = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&sentence, format, arguments);
    va_end(arguments);
    if (sentence.length)
        voice.hear(voice.listener, ink, text_clean(sentence.data));
    buffer_free(&sentence);
}
