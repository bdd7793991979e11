#include "net/client/mirror.h"

#include <stdio.h>
#include <string.h>

#include "format/outcome.h"

enum { MAX_PIECES = 4 * MAX_THINGS };

static bool within(const WireField *field, int least, int most)
{
    return field->number >= least && field->number <= most;
}

int mirror_count_seats(const Mirror *mirror, SeatState state)
{
    int count = 0;
    for (int seat = 0; seat < mirror->seat_count; seat++)
        count += mirror->seats[seat] == state;
    return count;
}

const char *mirror_name(const Mirror *mirror, long long seat)
{
    if (seat < 1 || seat > MAX_SEATS)
        return "someone";
    return scene_word(&mirror->scene, (Word)(N_PLAYER1 + seat - 1));
}

void mirror_free(Mirror *mirror)
{
    scene_free(&mirror->scene);
    memset(mirror, 0, sizeof *mirror);
}

static void apply_entered(Mirror *mirror, const WireField *fields)
{
    mirror_free(mirror);
    mirror->room = (unsigned)fields[0].number;
    mirror->seat = within(&fields[1], 1, MAX_SEATS) ? (int)fields[1].number : 0;
    mirror->scene.appearance = &mirror->appearance;
    mirror->scene.width = mirror->scene.height = 1;
    mirror->mid_turn = true;
}

static void apply_board(Mirror *mirror, const WireField *fields)
{
    Scene *scene = &mirror->scene;
    if (!within(&fields[1], 1, MAX_SIDE) || !within(&fields[2], 1, MAX_SIDE))
        return;
    scene->width = (int)fields[1].number;
    scene->height = (int)fields[2].number;
    scene->ruleset = strcmp(fields[3].text, "kitchen") == 0 ? RULES_KITCHEN : RULES_WORDS;
    if (mirror->seat && strcmp(fields[4].text, "coop") == 0)
        scene->follow = object_kind((Word)(N_PLAYER1 + mirror->seat - 1));
    snprintf(mirror->title, sizeof mirror->title, "%s", fields[5].text);
}

static void apply_seat(Mirror *mirror, const WireField *fields)
{
    int state = WIRE_FIND(WIRE_SEATS, fields[1].text), seat = (int)fields[0].number - 1;
    if (state < 0 || !within(&fields[0], 1, MAX_SEATS))
        return;
    if (mirror->seat_count <= seat)
        mirror->seat_count = seat + 1;
    mirror->seats[seat] = (SeatState)state;
    snprintf(mirror->scene.seat_names[seat], sizeof *mirror->scene.seat_names, "%s",
             player_name_is_valid(fields[2].text) ? fields[2].text : "");
}

/* Where the piece is, or would go. */
static int find_piece(const Scene *scene, uint32_t serial)
{
    int low = 0, high = scene->piece_count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (scene->pieces[middle].serial < serial)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void apply_unit(Scene *scene, const WireField *fields)
{
    Piece piece;
    if (!piece_read(fields, &scene->lexicon, &piece) || scene->piece_count == MAX_PIECES)
        return;
    int at = find_piece(scene, piece.serial), after = scene->piece_count - at;
    if (after == 0 || scene->pieces[at].serial != piece.serial) {
        scene_add(scene, piece);
        memmove(&scene->pieces[at + 1], &scene->pieces[at], (size_t)after * sizeof piece);
    } else {
        piece.properties = scene->pieces[at].properties;
        piece.seats = scene->pieces[at].seats;
    }
    scene->pieces[at] = piece;
}

static void apply_drawn(Scene *scene, const WireField *fields)
{
    int at = find_piece(scene, (uint32_t)fields[0].number);
    if (at < scene->piece_count && scene->pieces[at].serial == fields[0].number)
        piece_read_drawn(fields, &scene->pieces[at]);
}

static void apply_gone(Scene *scene, uint32_t serial)
{
    int at = find_piece(scene, serial);
    if (at < scene->piece_count && scene->pieces[at].serial == serial)
        memmove(&scene->pieces[at], &scene->pieces[at + 1],
                (size_t)(--scene->piece_count - at) * sizeof(Piece));
}

static void apply_rule(Scene *scene, const WireField *fields)
{
    if (scene->rule_count == MAX_RULE_LINES)
        return;
    RuleLine *line = &scene->rules[scene->rule_count++];
    line->info = rule_parse(fields[1].text, &scene->lexicon);
    line->info.cancelled = strcmp(fields[0].text, "cancelled") == 0;
    snprintf(line->text, sizeof line->text, "%s", fields[1].text);
}

static void apply_goal(Scene *scene, const WireField *fields)
{
    Thing thing;
    if (scene->goal_count < MAX_GOAL_TILES && within(&fields[0], 0, MAX_GOAL_TILES) &&
        within(&fields[1], 0, MAX_SIDE) && within(&fields[2], 0, MAX_SIDE) &&
        kind_read(fields[3].text, &scene->lexicon, &thing))
        scene->goal[scene->goal_count++] = (GoalTile){.kind = thing.kind,
                                                      .marks = thing.marks,
                                                      .pattern = (int)fields[0].number,
                                                      .x = (int)fields[1].number,
                                                      .y = (int)fields[2].number};
}

static void apply_event(Mirror *mirror, const Packet *reply)
{
    if (mirror->event_count == MAX_MIRRORED_EVENTS)
        return;
    Event *event = &mirror->events[mirror->event_count];
    if (reply->verb == TELL_EVENT) {
        mirror->event_count += event_read(reply->fields, &mirror->scene, event);
        return;
    }
    RuleInfo *rule = &mirror->event_rules[mirror->event_count++];
    *rule = rule_parse(reply->fields[1].text, &mirror->scene.lexicon);
    bool made = strcmp(reply->fields[0].text, "made") == 0;
    *event = (Event){.type = made ? EVENT_RULE_MADE : EVENT_RULE_BROKEN, .rule = rule};
}

/* From the pieces as they will be drawn, rather than from the lines as they came. */
static uint32_t scene_hash(const Scene *scene)
{
    Buffer line = {0};
    uint32_t hash = 0;
    for (int i = 0; i < scene->piece_count; i++) {
        hash += piece_write(&line, &scene->lexicon, &scene->pieces[i]);
        buffer_truncate(&line, 0);
    }
    buffer_free(&line);
    return hash;
}

static void apply_turn(Mirror *mirror, const WireField *fields)
{
    int status = wire_find(STATUS_NAMES, STATUS_WON + 1, fields[5].text);
    int outcome = wire_find(OUTCOME_NAMES, OUTCOME_COMPLEX + 1, fields[6].text);
    mirror->status = status < 0 ? STATUS_PLAYING : (Status)status;
    mirror->facts = (Facts){.turns = (uint32_t)fields[3].number,
                            .outcome = (uint8_t)(outcome < 0 ? OUTCOME_NONE : outcome),
                            .became = word_find(&mirror->scene.lexicon, fields[7].text)};
    mirror->diverged = scene_hash(&mirror->scene) != fields[4].number;
    mirror->mid_turn = false;
}

static void apply_ballot(Mirror *mirror, const WireField *fields)
{
    int state = WIRE_FIND(WIRE_BALLOTS, fields[0].text);
    int motion = WIRE_FIND(WIRE_MOTIONS, fields[1].text);
    mirror->ballot.proposer = 0;
    if (state < 0 || motion < 0 || !within(&fields[2], 1, MAX_SEATS))
        return;
    mirror->ballot.state = (BallotState)state;
    mirror->ballot.motion = (Motion)motion;
    mirror->ballot.proposer = (int)fields[2].number;
    mirror->ballot.yes_votes = (int)fields[3].number;
    mirror->ballot.needed = (int)fields[4].number;
}

static void apply_part_of_turn(Mirror *mirror, const Packet *reply)
{
    Scene *scene = &mirror->scene;
    const WireField *fields = reply->fields;
    if (!mirror->mid_turn)
        mirror->event_count = 0;
    mirror->mid_turn = true;
    switch (reply->verb) {
    case TELL_UNIT:
        apply_unit(scene, fields);
        break;
    case TELL_DRAWN:
        apply_drawn(scene, fields);
        break;
    case TELL_GONE:
        apply_gone(scene, (uint32_t)fields[0].number);
        break;
    case TELL_RULES:
        scene->rule_count = scene->goal_count = scene->scroll_x = scene->scroll_y = 0;
        break;
    case TELL_RULE:
        apply_rule(scene, fields);
        break;
    case TELL_GOAL:
        apply_goal(scene, fields);
        break;
    case TELL_SCROLL:
        scene->scroll_x = (uint8_t)fields[0].number % scene->width;
        scene->scroll_y = (uint8_t)fields[1].number % scene->height;
        break;
    case TELL_TURN:
        apply_turn(mirror, fields);
        break;
    default:
        apply_event(mirror, reply);
    }
}

void mirror_apply(Mirror *mirror, const Packet *reply)
{
    const WireField *fields = reply->fields;
    if (reply->verb == TELL_ENTERED)
        apply_entered(mirror, fields);
    if (!mirror->room)
        return;
    switch (reply->verb) {
    case TELL_LEFT:
        mirror_free(mirror);
        break;
    case TELL_BOARD:
        apply_board(mirror, fields);
        break;
    case TELL_HINT:
        snprintf(mirror->hint, sizeof mirror->hint, "%s", fields[0].text);
        break;
    case TELL_GROUND:
        appearance_set_ground(&mirror->appearance, fields[0].text);
        snprintf(mirror->appearance.world, sizeof mirror->appearance.world, "%s", fields[1].text);
        break;
    case TELL_PALETTE:
        appearance_set_palette(&mirror->appearance, fields[0].text);
        break;
    case TELL_WORD:
        if (!word_find(NULL, fields[1].text))
            kind_read(fields[0].text, &mirror->scene.lexicon, &(Thing){0});
        break;
    case TELL_SEAT:
        apply_seat(mirror, fields);
        break;
    case TELL_BALLOT:
        apply_ballot(mirror, fields);
        break;
    case TELL_OUTLOOK: {
        int outlook = WIRE_FIND(WIRE_OUTLOOKS, fields[0].text);
        mirror->outlook = outlook < 0 ? OUTLOOK_UNKNOWN : (Outlook)outlook;
        break;
    }
    default:
        if (reply->verb >= TELL_UNIT && reply->verb <= TELL_TURN)
            apply_part_of_turn(mirror, reply);
    }
}
