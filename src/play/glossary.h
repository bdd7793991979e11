/* A searchable list of every word and its meaning. */
#ifndef PLAY_GLOSSARY_H
#define PLAY_GLOSSARY_H

#include "play/screen.h"

/* The words on the scene's board come first. `scene` may be NULL. */
void page_glossary(Screen *screen, const Scene *scene);

#endif
