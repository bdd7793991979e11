/* Where a user's own files live, after the XDG base directory specification. */
#ifndef STORE_PLACES_H
#define STORE_PLACES_H

/* Each is a new string, or NULL for a user with no home. The folder may not exist yet. */
char *config_folder(void);
char *state_folder(void);

#endif
