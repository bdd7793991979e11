#include "play/narrate.h"

#include <ctype.h>
#include <string.h>

#include "format/outcome.h"
#include "format/thing.h"
#include "util/text.h"

/* Beyond these limits the rest are summarised, so that a busy turn cannot flood the log. */
enum { MAX_SUBJECTS = 4, MAX_SENTENCES = 8 };

typedef struct {
    Word cause;
    bool passive;
    const char *verb;
} EventVerb;

static const EventVerb EVENT_VERBS[] = {
    {W_SINK, false, "sank"},       {W_SINKS, false, "sank"},     {W_MELT, false, "melted"},
    {W_MELTS, false, "melted"},    {W_HOT, false, "burnt"},      {W_DEFEAT, true, "defeated"},
    {W_DEFEATS, true, "defeated"}, {W_OPEN, false, "opened"},    {W_OPENS, false, "opened"},
    {W_SHUT, false, "opened"},     {W_WEAK, false, "shattered"}, {W_BOOM, false, "blew up"},
    {W_BOOMS, false, "blew up"},   {W_EAT, true, "eaten"},       {W_BONUS, true, "collected"},
    {W_DONE, true, "done"},
};

static EventVerb verb_of(const Event *event)
{
    if (event->type == EVENT_CREATED)
        return (EventVerb){.verb = "appeared"};
    if (event->type == EVENT_TRANSFORMED)
        return (EventVerb){.verb = "became"};
    if (event->type == EVENT_MARKED) {
        bool cut = event->into & MARK_CUT, cooked = event->marks & MARK_COOKED;
        return (EventVerb){.passive = true, .verb = cut ? "cut" : cooked ? "cooked" : "uncooked"};
    }
    for (int i = 0; i < COUNT_OF(EVENT_VERBS); i++)
        if (EVENT_VERBS[i].cause == event->cause)
            return EVENT_VERBS[i];
    return (EventVerb){.passive = true, .verb = "destroyed"};
}

static void add_word(Buffer *out, const Scene *scene, Word word)
{
    size_t start = out->length;
    buffer_puts(out, scene_word(scene, word));
    text_upper(out->data + start);
}

static void add_plural(Buffer *out, const char *noun)
{
    static const char *const hissing[] = {"s", "x", "z", "sh", "ch", "to"};
    size_t length = strlen(noun);
    if (length > 1 && noun[length - 1] == 'y' && !strchr("aeiou", noun[length - 2])) {
        buffer_printf(out, "%.*sies", (int)length - 1, noun);
        return;
    }
    buffer_puts(out, noun);
    for (int i = 0; i < COUNT_OF(hissing); i++)
        if (text_ends_with(noun, hissing[i]))
            buffer_putc(out, 'e');
    buffer_putc(out, 's');
}

void kind_phrase(Buffer *out, const Scene *scene, Kind kind, unsigned marks, int count)
{
    if (count > 1)
        buffer_printf(out, "%d ", count);
    if (kind_is_text(kind)) {
        buffer_puts(out, count > 1 ? "of the word " : "the word ");
        add_word(out, scene, kind_word(kind));
        return;
    }
    buffer_printf(out, "%s%s", marks & MARK_CUT ? "cut " : "",
                  marks & MARK_COOKED ? "cooked " : "");
    if (count > 1)
        add_plural(out, scene_word(scene, kind_word(kind)));
    else
        buffer_puts(out, scene_word(scene, kind_word(kind)));
}

static void say_sentence(MessageSink sink, Ink ink, Buffer *sentence)
{
    if (sentence->length)
        sentence->data[0] = (char)toupper((unsigned char)sentence->data[0]);
    say(sink, ink, "%s", buffer_text(sentence));
    buffer_free(sentence);
}

/* The things that one sentence is about. */
typedef struct {
    Kind kinds[MAX_SUBJECTS];
    int counts[MAX_SUBJECTS];
    int kind_count, others, total;
} Subjects;

static void subjects_add(Subjects *subjects, Kind kind)
{
    int i = 0;
    while (i < subjects->kind_count && subjects->kinds[i] != kind)
        i++;
    subjects->total++;
    if (i == MAX_SUBJECTS) {
        subjects->others++;
        return;
    }
    subjects->kind_count += i == subjects->kind_count;
    subjects->kinds[i] = kind;
    subjects->counts[i]++;
}

static void subjects_format(Buffer *out, const Scene *scene, const Subjects *subjects)
{
    for (int i = 0; i < subjects->kind_count; i++) {
        if (i)
            buffer_puts(out, i == subjects->kind_count - 1 && !subjects->others ? " and " : ", ");
        kind_phrase(out, scene, subjects->kinds[i], 0, subjects->counts[i]);
    }
    if (subjects->others)
        buffer_printf(out, " and %d more", subjects->others);
}

static bool same_wording(const Event *a, const Event *b)
{
    return a->type == b->type && strcmp(verb_of(a).verb, verb_of(b).verb) == 0 &&
           (a->type != EVENT_TRANSFORMED || a->into == b->into);
}

/* Tells the first event together with all that are like it, and marks those as told. */
static void tell_alike_events(MessageSink sink, const Scene *scene, const Event *events, bool *told,
                              int count)
{
    Subjects subjects = {0};
    for (int i = 0; i < count; i++) {
        if (!told[i] && same_wording(events, &events[i])) {
            subjects_add(&subjects, events[i].kind);
            told[i] = true;
        }
    }
    EventVerb verb = verb_of(events);
    Buffer sentence = {0};
    subjects_format(&sentence, scene, &subjects);
    if (verb.passive)
        buffer_puts(&sentence, subjects.total > 1 ? " were" : " was");
    buffer_printf(&sentence, " %s", verb.verb);
    if (events->type == EVENT_TRANSFORMED) {
        buffer_putc(&sentence, ' ');
        kind_phrase(&sentence, scene, events->into, 0, 1);
    }
    Ink loss = events->cause == W_BONUS ? INK_GOOD : INK_BAD;
    say_sentence(sink, events->type == EVENT_DESTROYED ? loss : INK_TEXT, &sentence);
}

static void tell_rule(MessageSink sink, const Scene *scene, const Event *event)
{
    char text[RULE_TEXT], rule[2 * RULE_TEXT];
    bool made = event->type == EVENT_RULE_MADE;
    rule_format(text, &scene->lexicon, event->rule);
    scene_rename(scene, text, rule, sizeof rule);
    say(sink, made ? INK_GOOD : INK_WARN, "%s %s", rule, made ? "formed" : "broken");
}

void narrate_events(MessageSink sink, const Scene *scene, const Event *events, int count)
{
    bool *told = xcalloc((size_t)count + 1, sizeof *told);
    int sentences = 0, untold = 0;
    for (int i = 0; i < count; i++) {
        const Event *event = &events[i];
        bool is_successor = event->type == EVENT_CREATED && event->cause == W_IS && i > 0 &&
                            event[-1].type == EVENT_TRANSFORMED;
        if (told[i] || event->type == EVENT_MOVED || is_successor)
            continue;
        if (sentences++ >= MAX_SENTENCES)
            untold++;
        else if (event->type == EVENT_RULE_MADE || event->type == EVENT_RULE_BROKEN)
            tell_rule(sink, scene, event);
        else if (event->type == EVENT_RESET)
            say(sink, INK_WARN, "RESET wound the level back to its start");
        else
            tell_alike_events(sink, scene, event, told + i, count - i);
    }
    if (untold)
        say(sink, INK_DIM, "and %d more %s", untold, untold > 1 ? "changes" : "change");
    free(told);
}

/* One unit's steps. */
typedef struct {
    uint32_t serial;
    Kind kind;
    int x, y, dx, dy; /* where it ended, and how far that is from where it began */
    bool told;
} Displacement;

static int sum_steps(Displacement *displacements, const Event *events, int count)
{
    int trip_count = 0;
    for (const Event *event = events; event < events + count; event++) {
        if (event->type != EVENT_MOVED)
            continue;
        int i = 0;
        while (i < trip_count && displacements[i].serial != event->serial)
            i++;
        if (i == trip_count)
            displacements[trip_count++] =
                (Displacement){event->serial, event->kind, .x = event->from_x, .y = event->from_y};
        displacements[i].dx += event->x - displacements[i].x;
        displacements[i].dy += event->y - displacements[i].y;
        displacements[i].x = event->x;
        displacements[i].y = event->y;
    }
    return trip_count;
}

/* Adds " right", " 3 down" or nothing, for one axis. */
static void add_distance(Buffer *out, int distance, Dir forward)
{
    if (abs(distance) > 1)
        buffer_printf(out, " %d", abs(distance));
    if (distance)
        buffer_printf(out, " %s", DIR_NAMES[distance > 0 ? forward : dir_opposite(forward)]);
}

/* Tells the first trip together with all that go as far the same way, and marks those as told. */
static void tell_displacement(MessageSink sink, const Scene *scene, Displacement *displacements,
                              int count)
{
    Subjects subjects = {0};
    for (int i = 0; i < count; i++) {
        if (displacements[i].kind == displacements->kind &&
            displacements[i].dx == displacements->dx && displacements[i].dy == displacements->dy) {
            subjects_add(&subjects, displacements[i].kind);
            displacements[i].told = true;
        }
    }
    Buffer sentence = {0};
    subjects_format(&sentence, scene, &subjects);
    buffer_puts(&sentence,
                !displacements->dx && !displacements->dy ? " moved and came back" : " moved");
    add_distance(&sentence, displacements->dx, RIGHT);
    add_distance(&sentence, displacements->dy, DOWN);
    if (subjects.total == 1)
        buffer_printf(&sentence, " to column %d, row %d", displacements->x + 1,
                      displacements->y + 1);
    say_sentence(sink, INK_TEXT, &sentence);
}

bool narrate_steps(MessageSink sink, const Scene *scene, const Event *events, int count)
{
    Displacement *displacements = xcalloc((size_t)count + 1, sizeof *displacements);
    int trip_count = sum_steps(displacements, events, count), sentences = 0, untold = 0;
    for (int i = 0; i < trip_count; i++) {
        if (displacements[i].told)
            continue;
        if (sentences++ < MAX_SENTENCES)
            tell_displacement(sink, scene, displacements + i, trip_count - i);
        else
            untold++;
    }
    if (untold)
        say(sink, INK_DIM, "and %d more moved", untold);
    free(displacements);
    return trip_count > 0;
}

void narrate_move(MessageSink sink, const Scene *scene, Action action, const Event *events,
                  int count)
{
    if (action == ACT_UNDO || action == ACT_REDO)
        say(sink, INK_TEXT, action == ACT_UNDO ? "Undone" : "Redone");
    else if (action == ACT_RESTART)
        say(sink, INK_TEXT, "Restarted");
    else if (!narrate_steps(sink, scene, events, count))
        say(sink, INK_TEXT, action == ACT_WAIT ? "You waited" : "Nothing moved");
}

const char *refusal_sentence(Action action, PlayResult result)
{
    if (result == PLAY_FORBIDDEN)
        return action == ACT_RESTART ? "You cannot restart while LEVEL IS NORESET"
                                     : "You cannot undo while LEVEL IS NOUNDO";
    if (result == PLAY_UNCHANGED && action == ACT_UNDO)
        return "Nothing to undo";
    if (result == PLAY_UNCHANGED && action == ACT_REDO)
        return "Nothing to redo";
    return NULL;
}

void verdict_format(Buffer *out, const Scene *scene, const Facts *facts, Status status)
{
    if (status == STATUS_PLAYING)
        return;
    buffer_puts(out, status == STATUS_WON ? "" : "Stuck: ");
    size_t start = out->length;
    outcome_reason(out, facts, scene->ruleset, scene_word(scene, facts->became));
    if (status == STATUS_WON)
        buffer_puts(out, out->length > start ? ". You win!" : "You win!");
    else
        buffer_puts(out, facts->outcome == OUTCOME_TRANSFORMED ? ", so it is gone." : ".");
}
