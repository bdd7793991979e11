#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "cli/command.h"
#include "cli/net_options.h"
#include "format/library.h"
#include "import/load.h"
#include "net/server/loop.h"
#include "util/clock.h"
#include "util/text.h"

enum { MAX_LISTENERS = 2, SPARE_DESCRIPTORS = 80 };

static bool add_level(LevelSet *level_set, const Pack *pack, const PackLevel *entry)
{
    LevelFile *file = open_level(entry->path);
    if (!file)
        return false;
    *APPEND(level_set->files, level_set->count) = file;
    pack_pass_on_appearance(pack, entry, file);
    if (!file->name[0]) {
        free(file->name);
        file->name = text_clean(xstrdup(entry->id));
    }
    if (file->level.thing_count > MAX_SERVED_THINGS)
        complain("%s: a served level has at most %d units", entry->path, MAX_SERVED_THINGS);
    return file->level.thing_count <= MAX_SERVED_THINGS;
}

static bool add_pack(LevelSet *level_set, const char *name)
{
    char *path = library_resolve(name);
    Pack *pack = open_pack(path);
    bool sound = pack && pack->level_count <= MAX_SERVED_LEVELS;
    if (pack && !sound)
        complain("%s: a served pack has at most %d levels", path, MAX_SERVED_LEVELS);
    for (int i = 0; sound && i < pack->level_count; i++)
        sound = add_level(level_set, pack, &pack->levels[i]);
    pack_free(pack);
    free(path);
    return sound;
}

static bool read_limits(const Arguments *arguments, Limits *limits)
{
    return option_integer(arguments, "clients", 1, 10000, &limits->clients) &&
           option_integer(arguments, "rooms", 1, 2500, &limits->rooms) &&
           option_integer(arguments, "rate", 1, 1000000, &limits->rate) &&
           option_integer(arguments, "timeout", 1, 86400, &limits->timeout) &&
           option_integer(arguments, "hold", 0, 86400, &limits->hold);
}

/* Raises the limit on open files as far as `wanted`, and returns it. */
static rlim_t allow_descriptors(rlim_t wanted)
{
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) || files.rlim_cur >= wanted)
        return wanted;
    files.rlim_cur = wanted < files.rlim_max ? wanted : files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
    return files.rlim_cur;
}

/* Each client needs a descriptor, and so does one who is only being turned away. */
static void claim_descriptors(Limits *limits)
{
    int wanted = limits->clients + SPARE_DESCRIPTORS;
    int possible = (int)allow_descriptors((rlim_t)wanted);
    if (possible < wanted) {
        limits->clients =
            possible > 2 * SPARE_DESCRIPTORS ? possible - SPARE_DESCRIPTORS : possible / 2;
        complain("the limit on open files allows only %d clients", limits->clients);
    }
}

/* A game reserves far more than it touches. From the heap, calloc would clear part of each block,
 * and a closed room's pages would stay; mapped blocks cost only what is used. */
static void prefer_mapped_memory(void)
{
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 32 << 10);
#endif
}

/* Returns how many addresses were asked for, or 0 after complaining. */
static int read_addresses(const Arguments *arguments, Address addresses[MAX_LISTENERS])
{
    const char *path = option_value(arguments, "socket"), *port = option_value(arguments, "tcp");
    int count = 0;
    if ((path || !port) && !net_address(&addresses[count++], path, NULL))
        return 0;
    if (port && !net_address(&addresses[count++], NULL, port))
        return 0;
    return count;
}

static void announce(const Server *server, const Address *addresses, int count)
{
    for (int i = 0; i < count; i++) {
        char *name = text_clean(xstrdup(addresses[i].name));
        printf("Listening on %s\n", name);
        free(name);
    }
    printf("Serving %d level%s. Players come in with 'isyou join'; Ctrl-C stops.\n",
           server->level_set.count, server->level_set.count == 1 ? "" : "s");
    if (server->room_count)
        printf("Restored %d room%s.\n", server->room_count, server->room_count == 1 ? "" : "s");
    fflush(stdout);
}

static int host(Server *server, Address *addresses, int count, unsigned mode)
{
    int listeners[MAX_LISTENERS], open = 0;
    loop_catch_signals();
    while (open < count && (listeners[open] = address_listen(&addresses[open], mode)) >= 0)
        open++;
    if (open < count) {
        complain("cannot listen on %s", addresses[open].problem);
    } else {
        RoomStore store;
        server->now = clock_ms();
        room_store_open(&store, server, addresses[0].name);
        rlim_t wanted =
            (rlim_t)server->limits.clients + (rlim_t)server->limits.rooms + SPARE_DESCRIPTORS;
        store.keeps_open = allow_descriptors(wanted) == wanted;
        announce(server, addresses, count);
        loop_run(server, &store, listeners, count);
        room_store_close(&store);
    }
    for (int i = 0; i < open; i++)
        address_unlisten(&addresses[i], listeners[i]);
    return open < count ? EXIT_UNUSABLE : EXIT_YES;
}

static int run(const Arguments *arguments)
{
    static const char *const SHARE_NAMES[] = {"user", "group", "all"};
    static const unsigned MODES[] = {0600, 0660, 0666};
    const char *share = option_value(arguments, "share");
    int audience = share ? WIRE_FIND(SHARE_NAMES, share) : 0;
    if (audience < 0)
        return usage_error(arguments->command, "--share takes user, group or all, not '%s'", share);
    if (audience > 0 && !option_given(arguments, "socket"))
        return usage_error(arguments->command, "--share needs a --socket that others can reach");

    Server server = {.limits = USUAL_LIMITS};
    Address addresses[MAX_LISTENERS];
    char password[MAX_PASSWORD + 1];
    int count = read_addresses(arguments, addresses), status = EXIT_UNUSABLE;
    if (count && read_limits(arguments, &server.limits) && net_password(arguments, password) &&
        add_pack(&server.level_set, arguments->operand_count ? arguments->operands[0] : "us")) {
        server.password = password[0] ? password : NULL;
        claim_descriptors(&server.limits);
        prefer_mapped_memory();
        status = host(&server, addresses, count, MODES[audience]);
    }
    server_close(&server);
    for (int i = 0; i < server.level_set.count; i++)
        level_file_free(server.level_set.files[i]);
    free(server.level_set.files);
    return status;
}

const Command SERVE_COMMAND = {
    .name = "serve",
    .operands = "[LEVEL or PACK]",
    .summary = "host co-op play",
    .details = "With no level it serves the pack 'us', on a socket that only you can reach.\n"
               "See isyou-coop(7) for letting friends in through SSH.\n",
    .max_operands = 1,
    .options =
        {
            {"socket", "PATH", "listen on this Unix socket"},
            {"share", "WHO", "who may use that socket: user (the default), group or all"},
            {"tcp", "[HOST:]PORT", "listen on TCP: on loopback, unless a host is given"},
            {"password-file", "FILE", "admit only those who know the password in FILE"},
            {"hold", "SECONDS", "keep a dropped player's seat this long (120)"},
            {"timeout", "SECONDS", "drop a client that is silent this long (60)"},
            {"clients", "N", "take at most N connections (1000)"},
            {"rooms", "N", "open at most N rooms (250)"},
            {"rate", "N", "take at most N moves a second from one client (60)"},
        },
    .run = run,
};
