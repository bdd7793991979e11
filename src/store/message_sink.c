#include "store/message_sink.h"

#include "util/buffer.h"
#include "util/text.h"

static void add_to_log(void *log, Ink ink, const char *sentence)
{
    log_add(log, ink, "%s", sentence);
}

MessageSink log_sink(Log *log)
{
    return (MessageSink){add_to_log, log};
}

void say(MessageSink sink, Ink ink, const char *format, ...)
{
    Buffer sentence = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&sentence, format, arguments);
    va_end(arguments);
    if (sentence.length)
        sink.hear(sink.listener, ink, text_clean(sentence.data));
    buffer_free(&sentence);
}
