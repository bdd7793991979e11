#include "format/outcome.h"

#include "util/text.h"

const char *const STATUS_NAMES[] = {
    [STATUS_PLAYING] = "playing", [STATUS_STUCK] = "stuck", [STATUS_WON] = "won"};

const char *const OUTCOME_NAMES[] = {
    [OUTCOME_NONE] = "none",
    [OUTCOME_WIN] = "win",
    [OUTCOME_END] = "end",
    [OUTCOME_DONE] = "done",
    [OUTCOME_TRANSFORMED] = "transformed",
    [OUTCOME_DESTROYED] = "destroyed",
    [OUTCOME_LOOP] = "loop",
    [OUTCOME_COMPLEX] = "complex",
};

const char *const RESULT_NAMES[] = {
    [PLAY_CHANGED] = "changed",     [PLAY_UNRECORDED] = "unchanged",
    [PLAY_UNCHANGED] = "unchanged", [PLAY_FORBIDDEN] = "forbidden",
    [PLAY_OVER] = "over",           [PLAY_INVALID] = "invalid",
};

void outcome_reason(Buffer *out, const Facts *facts, RulesetId rules, const char *became)
{
    static const char *const REASONS[] = {
        [OUTCOME_NONE] = "nothing is YOU",
        [OUTCOME_WIN] = "",
        [OUTCOME_END] = "END was reached",
        [OUTCOME_DONE] = "ALL IS DONE",
        [OUTCOME_TRANSFORMED] = "LEVEL IS ",
        [OUTCOME_DESTROYED] = "the level was destroyed",
        [OUTCOME_LOOP] = "the rules make an infinite loop",
        [OUTCOME_COMPLEX] = "the level became too complex",
    };
    bool no_cook = rules == RULES_KITCHEN && facts->outcome == OUTCOME_NONE;
    buffer_puts(out, no_cook ? "nothing answers your keys" : REASONS[facts->outcome]);
    if (facts->outcome == OUTCOME_TRANSFORMED) {
        size_t start = out->length;
        buffer_puts(out, became);
        text_upper(out->data + start);
    }
}

void outcome_explain(Buffer *out, Game *game)
{
    if (game_status(game) != STATUS_PLAYING)
        outcome_reason(out, &game->facts, game->level.rules,
                       word_name(&game->level.lexicon, game->facts.became));
}
