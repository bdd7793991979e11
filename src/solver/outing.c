#include "solver/outing.h"

enum { MAX_OUTING_WORK = 8000 };

void outing_start(Outing *outing)
{
    const Survey *survey = outing->survey;
    outing->count = outing->cost = outing->reported = 0;
    outing->deadline = survey->box->work + MAX_OUTING_WORK;
    outing->gist = survey->guide->gist(survey);
}

bool outing_is_over(const Outing *outing)
{
    const Sandbox *box = outing->survey->box;
    return box->game->facts.outcome || box->work > outing->deadline || outing->count == MAX_OUTING;
}

bool outing_play(Outing *outing, Move move)
{
    if (outing_is_over(outing) || !sandbox_play(outing->survey->box, move))
        return false;
    outing->moves[outing->count++] = move;
    return true;
}

bool outing_has_news(Outing *outing)
{
    uint64_t was = outing->gist;
    outing->gist = outing->survey->guide->gist(outing->survey);
    return outing->gist != was;
}

void outing_report(Outing *outing)
{
    if (outing->count > outing->reported && outing->listener(outing->context, outing))
        outing->count = outing->cost = 0;
    outing->reported = outing->count;
}
