#include "net/wire/address.h"

#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

static bool fail(Address *address, const char *why)
{
    snprintf(address->problem, sizeof address->problem, "%s: %s", address->name, why);
    return false;
}

static bool is_unix(const Address *address)
{
    return address->socket.ss_family == AF_UNIX;
}

/* Anyone can make a folder in /tmp, so one that is already there has to prove that it is ours. */
static bool name_default_socket(Address *address)
{
    const char *runtime = getenv("XDG_RUNTIME_DIR");
    if (runtime && *runtime == '/')
        snprintf(address->name, sizeof address->name, "%.300s/isyou", runtime);
    else
        snprintf(address->name, sizeof address->name, "/tmp/isyou-%u", (unsigned)geteuid());

    struct stat folder;
    if ((mkdir(address->name, 0700) && errno != EEXIST) || lstat(address->name, &folder))
        return fail(address, strerror(errno));
    if (!S_ISDIR(folder.st_mode) || folder.st_uid != geteuid() || (folder.st_mode & 077))
        return fail(address, "not a folder that is yours alone; remove it, or use --socket");
    memcpy(address->name + strlen(address->name), "/socket", sizeof "/socket");
    return true;
}

bool address_unix(Address *address, const char *path)
{
    *address = (Address){.size = sizeof(struct sockaddr_un)};
    if (path)
        snprintf(address->name, sizeof address->name, "%s", path);
    else if (!name_default_socket(address))
        return false;

    struct sockaddr_un local = {.sun_family = AF_UNIX};
    size_t length = strlen(address->name);
    if (length == 0)
        return fail(address, "the socket's path is empty");
    if (length >= sizeof local.sun_path)
        return fail(address, "the path is too long for a socket");
    memcpy(local.sun_path, address->name, length);
    memcpy(&address->socket, &local, sizeof local);
    return true;
}

static bool is_port(const char *text)
{
    size_t digits = strspn(text, "0123456789");
    return digits > 0 && digits <= 5 && !text[digits] && strtol(text, NULL, 10) <= 65535;
}

bool address_tcp(Address *address, const char *text)
{
    *address = (Address){0};
    snprintf(address->name, sizeof address->name, "%s%s",
             strchr(text, ':') ? "" : "127.0.0.1:", text);
    char host[sizeof address->name];
    memcpy(host, address->name, sizeof host);
    char *colon = strrchr(host, ':');
    if (!colon || colon == host || !is_port(colon + 1))
        return fail(address, "expected PORT or HOST:PORT, with a port up to 65535");
    *colon = '\0';
    bool bracketed = host[0] == '[' && colon[-1] == ']';
    if (bracketed)
        colon[-1] = '\0';

    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV}, *found;
    int error = getaddrinfo(host + bracketed, colon + 1, &hints, &found);
    if (error)
        return fail(address, gai_strerror(error));
    /* Both ends prefer IPv4, so that "localhost:PORT" and a bare PORT meet. */
    const struct addrinfo *best = found;
    for (const struct addrinfo *each = found->ai_next; each; each = each->ai_next)
        if (each->ai_family == AF_INET && best->ai_family != AF_INET)
            best = each;
    memcpy(&address->socket, best->ai_addr, best->ai_addrlen);
    address->size = best->ai_addrlen;
    freeaddrinfo(found);
    return true;
}

static int tuned(int fd)
{
    if (fd < 0)
        return fd;
    fcntl(fd, F_SETFL, O_NONBLOCK);
    fcntl(fd, F_SETFD, FD_CLOEXEC);
    /* A move is a few bytes that must leave now. A Unix socket refuses this, harmlessly. */
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    return fd;
}

/* Leaves errno as the failed call set it. */
static int abandon(Address *address, int fd, const char *why)
{
    int error = errno;
    fail(address, why ? why : strerror(error));
    if (fd >= 0)
        close(fd);
    errno = error;
    return -1;
}

int address_connect(Address *address)
{
    int fd = tuned(socket(address->socket.ss_family, SOCK_STREAM, 0));
    if (fd < 0 ||
        (connect(fd, (struct sockaddr *)&address->socket, address->size) && errno != EINPROGRESS))
        return abandon(address, fd, NULL);
    return fd;
}

int address_accept(int listener)
{
    return tuned(accept(listener, NULL, NULL));
}

/* Removes the socket that a killed server left behind, and nothing else. */
static const char *clear_path(Address *address)
{
    struct stat file;
    if (lstat(address->name, &file))
        return NULL;
    if (!S_ISSOCK(file.st_mode))
        return "a file that is not a socket is in the way";
    int probe = address_connect(address);
    if (probe >= 0) {
        close(probe);
        return "a server is already running there";
    }
    return errno != ECONNREFUSED || unlink(address->name) ? strerror(errno) : NULL;
}

static void name_chosen_port(Address *address, int fd)
{
    char port[8], *colon = strrchr(address->name, ':');
    struct sockaddr *bound = (struct sockaddr *)&address->socket;
    if (colon && !getsockname(fd, bound, &address->size) &&
        !getnameinfo(bound, address->size, NULL, 0, port, sizeof port, NI_NUMERICSERV))
        snprintf(colon, sizeof address->name - (size_t)(colon - address->name), ":%s", port);
}

int address_listen(Address *address, unsigned mode)
{
    const char *obstacle = is_unix(address) ? clear_path(address) : NULL;
    if (obstacle)
        return abandon(address, -1, obstacle);
    int fd = tuned(socket(address->socket.ss_family, SOCK_STREAM, 0));
    if (fd < 0)
        return abandon(address, fd, NULL);
    setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));

    /* The file is born with its mode: a chmod afterwards would leave a moment to slip in. */
    mode_t mask = umask(~mode & 0777);
    int failed = bind(fd, (struct sockaddr *)&address->socket, address->size);
    umask(mask);
    if (failed || listen(fd, SOMAXCONN))
        return abandon(address, fd, NULL);
    if (!is_unix(address))
        name_chosen_port(address, fd);
    return fd;
}

void address_unlisten(const Address *address, int listener)
{
    if (is_unix(address))
        unlink(address->name);
    close(listener);
}
