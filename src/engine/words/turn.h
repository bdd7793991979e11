/* The phases, by the file that holds each. turn.c runs them. */
#ifndef ENGINE_WORDS_TURN_H
#define ENGINE_WORDS_TURN_H

#include "engine/words/word_engine.h"

/* turn.c */
void play_turn(Game *game, Move move);
void play_from(WordEngine *engine, Phase first); /* the rest of a turn, with no input */

/* status.c */
void refresh_status(WordEngine *engine);
void catch_up_status(WordEngine *engine); /* between turns: writes nothing that undo would record */
void set_status(WordEngine *engine, Unit *unit);

/* waves.c */
void move_slippers(WordEngine *engine);
void move_players(WordEngine *engine);
const Unit *controlled_3d_unit(WordEngine *engine); /* NULL if nothing is 3D */
void move_walkers(WordEngine *engine);
void move_nudged(WordEngine *engine);
void move_riders(WordEngine *engine);
void move_toppled(WordEngine *engine);
/* fear.c */
void move_by_neighbours(WordEngine *engine);

/* transform.c */
void transform_units(WordEngine *engine);

/* facing.c */
void face_at_start(WordEngine *engine);
void face_targets(WordEngine *engine);
void steer_riders(WordEngine *engine);
void turn_units(WordEngine *engine);

/* back.c, tele.c, fall.c, hold.c */
void retrace_steps(WordEngine *engine);
void teleport_units(WordEngine *engine);
void drop_fallers(WordEngine *engine);
void hold_units(WordEngine *engine);

/* select.c */
void move_selectors(WordEngine *engine);

/* exposure.c */
void list_overlaps(WordEngine *engine);
void recheck_overlaps(WordEngine *engine); /* after making or moving a unit late in the turn */
Units exposed_units(WordEngine *engine, Word key); /* oldest first; of nouns that have the key */
void note_late_changes(WordEngine *engine);        /* at the end of a turn that made some */

/* overlap.c */
void remove_done_units(WordEngine *engine);
void sink_units(WordEngine *engine);
void explode_units(WordEngine *engine);
void break_weak(WordEngine *engine);
void melt_units(WordEngine *engine);
void defeat_players(WordEngine *engine);
void open_shut_units(WordEngine *engine);
void eat_units(WordEngine *engine);
void blast(WordEngine *engine, const Rule *rule,
           Unit *unit); /* schedules removals, but makes none */
bool about_to_die(WordEngine *engine, Unit *unit);

/* grow.c */
void spread_units(WordEngine *engine);
void make_units(WordEngine *engine);
void make_by(WordEngine *engine, const Rule *rule, const Unit *maker);

/* goal.c */
void test_goals(WordEngine *engine);
void test_level_and_empty_goals(WordEngine *engine); /* those of EMPTY and LEVEL */
void recount_seats(WordEngine *engine); /* wins if all who are still seated are on WIN */
void end_level(WordEngine *engine, Outcome outcome);

/* empty.c */
void affect_empty(WordEngine *engine);

/* level_rules.c: what LEVEL does */
void affect_level(WordEngine *engine);
void move_level(WordEngine *engine, Dir dir, bool turns);
void settle_level(WordEngine *engine);

/* undo_reset.c */
Keep survives_undo;
void reset_level(Game *game);

/* cleanup.c */
void clear_border(WordEngine *engine);
void cap_stacks(WordEngine *engine);
bool is_overfull(const WordEngine *engine, Cell cell);

#endif
