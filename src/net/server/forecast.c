#include "net/server/forecast.h"

enum { SEARCH_MEMORY = 24 << 20, MAX_SLICES = 3000 };
static const double SLICE_SECONDS = 0.001;

void forecast_stop(Forecast *forecast)
{
    search_free(forecast->search);
    *forecast = (Forecast){0};
}

static void search_from(Forecast *forecast, const Game *game)
{
    search_free(forecast->search);
    forecast->search = game ? search_new(game, (SearchOptions){.memory = SEARCH_MEMORY}) : NULL;
    forecast->slices = 0;
}

static void search_from_start(Forecast *forecast, const Room *room)
{
    Match fresh;
    if (match_open(&fresh, &room->level_set->files[room->level]->level))
        for (int seat = 0; seat < room->seat_count; seat++)
            if (room->seats[seat].state == SEAT_FREE)
                match_play(&fresh, (Move){ACT_LEAVE, (uint8_t)seat});
    search_from(forecast, fresh.game);
    match_close(&fresh);
    forecast->from_start = true;
}

/* Any answer will do, so one that is still being shortened ends the search. */
static Verdict run_slice(Forecast *forecast)
{
    if (!forecast->search)
        return SEARCH_NO_MEMORY;
    Verdict verdict = search_run_for(forecast->search, SLICE_SECONDS);
    if (search_answer(forecast->search, &(int){0}))
        return SEARCH_SOLVED;
    return verdict == SEARCH_RUNNING && ++forecast->slices == MAX_SLICES ? SEARCH_UNPROVEN
                                                                         : verdict;
}

static Outlook conclude(const Forecast *forecast, Verdict verdict)
{
    if (verdict == SEARCH_SOLVED)
        return forecast->from_start ? OUTLOOK_RESTART : OUTLOOK_WINNABLE;
    bool proven = verdict == SEARCH_UNSOLVABLE && forecast->from_here == SEARCH_UNSOLVABLE;
    return proven ? OUTLOOK_LOST : OUTLOOK_UNKNOWN;
}

void forecast_advance(Forecast *forecast, Room *room)
{
    if (forecast->room != room->id || forecast->outlook_serial != room->outlook_serial) {
        forecast_stop(forecast);
        *forecast = (Forecast){.room = room->id, .outlook_serial = room->outlook_serial};
        search_from(forecast, room->match.game);
    }
    Verdict verdict = run_slice(forecast);
    if (verdict == SEARCH_RUNNING)
        return;
    if (verdict == SEARCH_SOLVED || forecast->from_start) {
        room_set_outlook(room, conclude(forecast, verdict));
        forecast_stop(forecast);
    } else {
        forecast->from_here = verdict;
        search_from_start(forecast, room);
    }
}
