/* What an author should know about a level's links, and its place in a world. */
#ifndef LINT_LINKS_H
#define LINT_LINKS_H

#include "format/pack.h"

/* A pack, and how far a player who wins all that can be entered would get in it. */
typedef struct LinkChecker LinkChecker;

/* A new string: the file that a link in the level at `from` names. */
char *link_target_path(const char *from, const char *link);

/* The pack that has a start and lists this path, from the level's folder or above; or NULL. */
Pack *pack_listing(const char *path, int *entry);

/* Takes over a pack that has a start. If `edited` is not NULL, it is taken over too, and stands in
 * for the file of that entry. */
LinkChecker *link_checker_new(Pack *pack, int entry, LevelFile *edited);
void link_checker_free(LinkChecker *checker);
const Pack *link_checker_pack(const LinkChecker *checker);

/* Reports dead links, gates that never open, and whether the level can be reached. */
void lint_in_pack(LinkChecker *checker, int entry, Diagnostics *diagnostics);

/* For a level that is in no such pack: its links can only be compared with the files on disk. */
void lint_outside_pack(const LevelFile *file, const char *path, Diagnostics *diagnostics);

#endif
