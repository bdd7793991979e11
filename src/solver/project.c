#include "solver/project.h"

#include "solver/rows.h"

enum {
    BOLDNESS = 6,     /* one project in so many may take apart the rule that makes the player */
    DRAFTS = 40,      /* of sentences, most of which lack a tile, */
    SHORTLIST = 3,    /* until so many are whole */
    TRAIN_TRIES = 16, /* at finding a row */
    LONGEST_TRAIN = 4,
    OVERRUN = 8 /* steps that a train may go beyond its run-up */
};

static bool can_be_pushed(const Supply *stock, Cell cell)
{
    for (Dir dir = RIGHT; dir <= DOWN; dir++) {
        Cell step = stock->survey->board->step[dir];
        if (walk_reaches(stock->walk, cell - step) &&
            !terrain_is_firm(stock->survey->terrain[cell + step]))
            return true;
    }
    return false;
}

static void take_stock(Supply *stock)
{
    const Survey *survey = stock->survey;
    Terrain spared = one_in(stock->rng, BOLDNESS) ? 0 : TERRAIN_VITAL;
    for (Cell cell = 0; cell < survey->cells; cell++) {
        const Unit *load = survey->terrain[cell] & TERRAIN_LOAD ? survey_load(survey, cell) : NULL;
        if (!load)
            continue;
        if (stock->anchor_count < MAX_STOCK && kind_is_text(load->kind) &&
            survey->remoteness[cell] < 2 * COST_BARRIER)
            stock->anchors[stock->anchor_count++] = load;
        if (stock->load_count < MAX_STOCK && !(survey->terrain[cell] & spared) &&
            can_be_pushed(stock, cell))
            stock->loads[stock->load_count++] = load;
    }
    survey->box->work += 2 + (uint64_t)survey->cells / 1024;
}

static const Unit *take_load(Supply *stock)
{
    int at = roll(stock->rng, stock->load_count);
    const Unit *load = stock->loads[at];
    stock->loads[at] = stock->loads[--stock->load_count];
    return load;
}

static Cell any_reached(const Supply *stock)
{
    return stock->walk->cells[roll(stock->rng, stock->walk->count)];
}

/* Of a few sentences, the one that is shortest to build and has been tried least. */
static bool choose_sentence(Supply *stock, Tally *tried, Project *project)
{
    const Survey *survey = stock->survey;
    int best = 0, drafts = 0;
    for (int whole = 0; survey->guide->compose && drafts < DRAFTS && whole < SHORTLIST; drafts++) {
        Project draft;
        if (!survey->guide->compose(stock, &draft))
            continue;
        int times = tried->counts[tally_index(tried, survey->situation + draft.name)];
        int rank = (1 + times) * draft.count * (draft.wins ? 1 : 4);
        if (!whole++ || rank < best) {
            best = rank;
            *project = draft;
        }
    }
    survey->box->work += 1 + (uint64_t)drafts / 6;
    if (best)
        tally_add(tried, tally_index(tried, survey->situation + project->name));
    return best;
}

/* A cell into which a load could be pushed along `dir`, or NOWHERE. */
static Cell find_berth(const Supply *stock, Dir dir)
{
    const Terrain *terrain = stock->survey->terrain;
    Cell step = stock->survey->board->step[dir], from = any_reached(stock) + step;
    bool open = !(terrain[from] & TERRAIN_UNCLEAR & ~TERRAIN_LOAD);
    return open && !terrain_is_firm(terrain[from + step]) ? from + step : NOWHERE;
}

/* Loads pushed one after another into a row, and mostly then shoved along it. */
static bool choose_train(Supply *stock, Project *project)
{
    Rng *rng = stock->rng;
    for (int tries = 0; tries < TRAIN_TRIES && stock->load_count; tries++) {
        Dir dir = (Dir)roll(rng, 4);
        Cell berth = find_berth(stock, dir);
        int run = berth ? row_run_up(stock->survey, berth, dir) : 0;
        if (!run)
            continue;
        for (int left = 1 + roll(rng, LONGEST_TRAIN); left-- && stock->load_count;)
            project->parts[project->count++] = (Delivery){take_load(stock), berth, dir};
        project->way = dir;
        if (!one_in(rng, 3))
            project->steps = one_in(rng, 2) ? run - 1 : roll(rng, run + OVERRUN);
        return true;
    }
    return false;
}

/* Any load to any cell. */
static bool choose_removal(Supply *stock, Project *project)
{
    for (int tries = 0; tries < TRAIN_TRIES && stock->load_count; tries++) {
        Dir dir = (Dir)roll(stock->rng, 4);
        Cell berth = find_berth(stock, dir);
        if (berth) {
            project->parts[project->count++] =
                (Delivery){take_load(stock), berth, one_in(stock->rng, 2) ? dir : ANY_WAY};
            return true;
        }
    }
    return false;
}

/* The appeal of a step from a cell that the player can reach. */
typedef int Appeal(const Survey *survey, Cell from, Cell step);

/* Sets the project's stand and way; false if no step has any appeal. */
static inline bool choose_step(Supply *stock, Appeal *appeal, Project *project)
{
    const Survey *survey = stock->survey;
    const Walk *walk = stock->walk;
    int total = 0;
    for (const Cell *from = walk->cells; from < walk->cells + walk->count; from++) {
        for (Dir dir = RIGHT; dir <= DOWN; dir++) {
            if (displaces(stock->rng, appeal(survey, *from, survey->board->step[dir]), &total)) {
                project->stand = *from;
                project->way = dir;
            }
        }
    }
    survey->box->work += (uint64_t)walk->count / 48;
    return total;
}

static int appeal_of_offering(const Survey *survey, Cell from, Cell step)
{
    Terrain ahead = survey->terrain[from + step];
    if (!(ahead & TERRAIN_REACTS) || terrain_is_firm(ahead))
        return 0;
    return (ahead & TERRAIN_FRAGILE ? 4 : 1) *
           (survey->goalward[from + step] < survey->goalward[from] ? 2 : 1);
}

/* A load, for choice not a word, into something that may give way to it. */
static bool choose_offering(Supply *stock, Project *project)
{
    Project aim = {0};
    if (!stock->load_count || !choose_step(stock, appeal_of_offering, &aim))
        return false;
    const Unit *load = take_load(stock);
    for (int tries = 0; tries < 2 && kind_is_text(load->kind) && stock->load_count; tries++)
        load = take_load(stock);
    project->parts[project->count++] =
        (Delivery){load, aim.stand + stock->survey->board->step[aim.way], ANY_WAY};
    return true;
}

static int appeal_of_shove(const Survey *survey, Cell from, Cell step)
{
    Terrain ahead = survey->terrain[from + step];
    if (ahead & TERRAIN_GOAL)
        return 64;
    if (ahead & TERRAIN_PULL)
        return 8;
    if (!(ahead & ~TERRAIN_NOTES) || terrain_is_firm(ahead))
        return 0;
    if (!(ahead & TERRAIN_LOAD))
        return ahead & TERRAIN_DEADLY ? survey->martyrs : 2;
    Terrain beyond = survey->terrain[from + 2 * step];
    if (terrain_is_firm(beyond))
        return 0;
    return ahead & TERRAIN_STRAY && beyond & TERRAIN_LOAD ? 12 : 4;
}

/* A walk to anything but bare floor, and some steps into it, or away if it can be pulled. */
static void choose_shove(Supply *stock, Project *project)
{
    const Survey *survey = stock->survey;
    Rng *rng = stock->rng;
    if (!choose_step(stock, appeal_of_shove, project)) {
        project->stand = any_reached(stock);
        project->way = (Dir)roll(rng, 4);
    }
    Terrain ahead = survey->terrain[project->stand + survey->board->step[project->way]];
    if (ahead & TERRAIN_PULL && (ahead & TERRAIN_SOLID || one_in(rng, 2)))
        project->way = dir_opposite(project->way);
    project->steps = 1 + roll(rng, 1 << roll(rng, 5));
}

Project project_choose(const Walk *walk, Rng *rng, Tally *tried)
{
    Supply stock = {.survey = walk->survey, .walk = walk, .rng = rng};
    take_stock(&stock);
    Project project = {0};
    if (one_in(rng, 6) && choose_offering(&stock, &project))
        return project;
    int share = roll(rng, 10);
    bool chosen = share < 4   ? choose_sentence(&stock, tried, &project)
                  : share < 6 ? choose_train(&stock, &project)
                              : share < 7 && choose_removal(&stock, &project);
    if (!chosen)
        choose_shove(&stock, &project);
    return project;
}
