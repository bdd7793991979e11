/* Pages to read. Each returns when the reader goes back. */
#ifndef PLAY_PAGES_H
#define PLAY_PAGES_H

#include "play/screen.h"

void page_text(Screen *screen, const char *title, const char *text); /* prose, as for a Pager */
void page_help(Screen *screen, PlayMode mode, RulesetId ruleset);
void page_messages(Screen *screen);
void page_rules(Screen *screen, const Scene *scene);

/* A short message in a box, until any key is pressed. */
void page_notice(Screen *screen, const char *title, const char *text);

/* As ui_page, with a line kept for any fresh messages. */
Rect page_with_messages(const Screen *screen, const char *title, const char *status,
                        const KeyHint *hints);

#endif
