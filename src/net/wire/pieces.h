/* Units and events as lines, written by the server and read by the client. */
#ifndef NET_WIRE_PIECES_H
#define NET_WIRE_PIECES_H

#include "net/wire/protocol.h"
#include "util/buffer.h"
#include "view/scene.h"

/* Adds a `unit` line and returns its checksum. A board's hash is the sum of its units'. */
uint32_t piece_write(Buffer *out, const Lexicon *lexicon, const Piece *piece);
bool piece_read(const WireField *fields, Lexicon *lexicon, Piece *piece);

/* Adds an `event` line, or for a rule a `change` line. */
void event_write(Buffer *out, const Game *game, const Event *event);
bool event_read(const WireField *fields, Scene *scene, Event *event);

/* A field that names a thing, or is "-" for none. */
void kind_write(Buffer *out, const Lexicon *lexicon, Kind kind, unsigned marks);
bool kind_read(const char *name, Lexicon *lexicon, Thing *thing);

/* A "drawn" line: what a piece has beyond its "unit" line. The checksum does not cover it. */
void piece_write_drawn(Buffer *out, const Piece *piece);
void piece_read_drawn(const WireField *fields, Piece *piece);

/* The "ground" and "palette" lines; none if the level has the usual appearance. */
void appearance_write(Buffer *out, const Appearance *appearance);

#endif
