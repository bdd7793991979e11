#include "net/server/room_file.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "store/save.h"
#include "util/text.h"

void room_file_header(Buffer *out, const Room *room)
{
    const LevelFile *file = room->level_set->files[room->level];
    buffer_printf(out, "isyou-room %d\nlevel %d %016" PRIx64 " %s\n", ROOM_FORMAT, room->level + 1,
                  board_fingerprint(&file->level), file->name);
    if (room->password[0])
        buffer_printf(out, "password %s\n", room->password);
}

void room_file_seats(Buffer *out, const Room *room)
{
    for (int i = 0; i < room->seat_count; i++) {
        const Seat *seat = &room->seats[i];
        SeatState state = seat->state == SEAT_TAKEN ? SEAT_HELD : seat->state;
        buffer_printf(out, "seat %d %s %s %s\n", i + 1, WIRE_SEATS[state],
                      state == SEAT_HELD ? seat->token : "-",
                      state == SEAT_HELD ? room->names[i] : "-");
    }
}

void room_file_moves(Buffer *out, const Room *room, int first)
{
    const MoveList *log = &room->match.log;
    buffer_printf(out, "moves %u ", room->sequence);
    if (first < log->count)
        moves_format(out, log->moves + first, log->count - first);
    buffer_puts(out, room->match.log_overflowed ? "\noverflow\n" : "\n");
}

/* What a file says. The strings point into its text. */
typedef struct {
    long long format, level, sequence;
    uint64_t board;
    const char *title, *password;
    Seat seats[MAX_SEATS];
    PlayerName names[MAX_SEATS];
    MoveList moves;
    bool overflowed;
} StoredRoom;

/* Cuts the next word from the line. */
static char *take_word(char **line)
{
    char *word = *line, *end = word + strcspn(word, " ");
    *line = *end ? end + 1 : end;
    *end = '\0';
    return word;
}

static bool read_seat(StoredRoom *stored, char *line)
{
    long long number;
    if (!text_to_integer(take_word(&line), 1, MAX_SEATS, &number))
        return false;
    int state = WIRE_FIND(WIRE_SEATS, take_word(&line));
    const char *token = take_word(&line);
    bool held = state == SEAT_HELD;
    if (state < 0 || state == SEAT_TAKEN ||
        (held && (strlen(token) != TOKEN_LENGTH || !player_name_is_valid(line))))
        return false;
    Seat *seat = &stored->seats[number - 1];
    seat->state = (SeatState)state;
    snprintf(seat->token, sizeof seat->token, "%s", held ? token : "");
    snprintf(stored->names[number - 1], sizeof(PlayerName), "%s", held ? line : "");
    return true;
}

static bool read_level(StoredRoom *stored, char *line)
{
    bool numbered = text_to_integer(take_word(&line), 1, MAX_SERVED_LEVELS, &stored->level);
    stored->board = strtoull(take_word(&line), NULL, 16);
    stored->title = line;
    return numbered;
}

static bool read_line(StoredRoom *stored, char *line)
{
    MoveError error;
    const char *keyword = take_word(&line);
    if (!stored->format)
        return strcmp(keyword, "isyou-room") == 0 &&
               text_to_integer(line, 1, INT32_MAX, &stored->format);
    if (strcmp(keyword, "level") == 0)
        return read_level(stored, line);
    if (strcmp(keyword, "seat") == 0)
        return read_seat(stored, line);
    if (strcmp(keyword, "moves") == 0)
        return text_to_integer(take_word(&line), 0, UINT32_MAX, &stored->sequence) &&
               moves_parse(line, MAX_SEATS, &stored->moves, &error) &&
               stored->moves.count <= MAX_LOGGED_MOVES;
    if (strcmp(keyword, "password") == 0) {
        stored->password = line;
        return strlen(line) <= MAX_PASSWORD;
    }
    stored->overflowed |= strcmp(keyword, "overflow") == 0;
    return !*keyword || strcmp(keyword, "overflow") == 0;
}

static RoomFileStatus read_lines(StoredRoom *stored, char *text)
{
    for (char *end; (end = strchr(text, '\n')); text = end + 1) {
        text[strcspn(text, "\r\n")] = '\0';
        if (!read_line(stored, text))
            return ROOM_FILE_DAMAGED;
        if (stored->format > ROOM_FORMAT)
            return ROOM_FILE_NEWER;
    }
    return stored->title ? ROOM_FILE_GOOD : ROOM_FILE_DAMAGED;
}

/* By its board, or failing that its name; looks from its old number on. -1 if it is not there. */
static int find_level(const LevelSet *level_set, const StoredRoom *stored, bool *same_board)
{
    int named = -1;
    for (int i = 0; i < level_set->count; i++) {
        int level = ((int)stored->level - 1 + i) % level_set->count;
        *same_board = board_fingerprint(&level_set->files[level]->level) == stored->board;
        if (*same_board)
            return level;
        if (named < 0 && strcmp(level_set->files[level]->name, stored->title) == 0)
            named = level;
    }
    return named;
}

static RoomFileStatus fill_room(Room *room, const StoredRoom *stored, bool same_board)
{
    int seats = room->seat_count;
    memcpy(room->seats, stored->seats, sizeof room->seats);
    memcpy(room->names, stored->names, sizeof room->names);
    snprintf(room->password, sizeof room->password, "%s", stored->password);
    room->sequence = (unsigned)stored->sequence;
    room->seat_count = MAX_SEATS;
    if (!same_board || stored->overflowed) {
        if (seats_count(room_players(room)) > seats)
            return ROOM_FILE_NOT_SERVED;
        return room_load(room, room->level) ? ROOM_FILE_GOOD : ROOM_FILE_NO_MEMORY;
    }
    unsigned used = room_players(room);
    for (int i = 0; i < stored->moves.count; i++)
        used |= 1U << stored->moves.moves[i].seat;
    if (used >> seats)
        return ROOM_FILE_DAMAGED;
    room->seat_count = seats;
    room_replay(room, &stored->moves);
    return ROOM_FILE_GOOD;
}

RoomFileStatus room_file_parse(Room **room, unsigned id, const LevelSet *level_set,
                               const Buffer *text, int64_t held_until)
{
    StoredRoom stored = {.password = ""};
    for (int seat = 0; seat < MAX_SEATS; seat++)
        stored.seats[seat].held_until = held_until;
    char *lines = xstrdup(buffer_text(text));
    RoomFileStatus status = read_lines(&stored, lines);
    bool same_board = false;
    int level = status == ROOM_FILE_GOOD ? find_level(level_set, &stored, &same_board) : -1;
    *room = level < 0 ? NULL : room_new(id, level_set, level);
    if (*room)
        status = fill_room(*room, &stored, same_board);
    else if (status == ROOM_FILE_GOOD)
        status = level < 0 ? ROOM_FILE_NOT_SERVED : ROOM_FILE_NO_MEMORY;
    if (*room && status != ROOM_FILE_GOOD) {
        room_free(*room);
        *room = NULL;
    }
    move_list_free(&stored.moves);
    free(lines);
    return status;
}
