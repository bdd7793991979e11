/* The phases, by the file that holds each. turn.c runs them. */
#ifndef ENGINE_WORDS_TURN_H
#define ENGINE_WORDS_TURN_H

#include "engine/words/world.h"

/* turn.c */
void play_turn(Game *game, Move move);
void play_from(World *world, Phase first); /* the rest of a turn, with no input */

/* status.c */
void refresh_status(World *world);
void catch_up_status(World *world); /* between turns: writes nothing that undo would record */
void set_status(World *world, Unit *unit);

/* waves.c */
void move_slippers(World *world);
void move_players(World *world);
void move_walkers(World *world);
void move_nudged(World *world);
void move_riders(World *world);
void move_toppled(World *world);
/* fear.c */
void move_fearful(World *world);

/* transform.c */
void transform_units(World *world);

/* facing.c */
void face_at_start(World *world);
void face_targets(World *world);
void steer_riders(World *world);
void turn_units(World *world);

/* back.c, tele.c, fall.c, hold.c */
void retrace_steps(World *world);
void teleport_units(World *world);
void drop_fallers(World *world);
void hold_units(World *world);

/* overlap.c */
void survey_cells(World *world);
void finish_units(World *world);
void sink_units(World *world);
void explode_units(World *world);
void break_weak(World *world);
void melt_units(World *world);
void defeat_players(World *world);
void open_locks(World *world);
void eat_prey(World *world);
void blast(World *world, const Rule *rule, Unit *unit); /* dooms, but does not reap */
bool about_to_die(World *world, Unit *unit);

/* grow.c */
void spread_units(World *world);
void make_units(World *world);
void make_by(World *world, const Rule *rule, const Unit *maker);

/* goal.c */
void reach_goals(World *world);
void reach_wide_goals(World *world); /* those of EMPTY and LEVEL */
void recount_seats(World *world);    /* wins if all who are still seated are on WIN */
void finish(World *world, Outcome outcome);

/* empty.c */
void affect_empty(World *world);

/* whole.c: what LEVEL does */
void affect_level(World *world);
void move_level(World *world, Dir dir, bool turns);
void settle_level(World *world);

/* lasting.c */
Keep outlasts_undo;
void reset_level(Game *game);

/* tidy.c */
void clear_border(World *world);
void cap_stacks(World *world);
bool is_overfull(const World *world, Cell cell);

#endif
