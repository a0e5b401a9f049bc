/* Replay files: a match's history with the text of every script that it loaded.
 * docs/replays.md has the format. */
#ifndef MINO_MATCH_REPLAY_H
#define MINO_MATCH_REPLAY_H

#include "format/storage.h"
#include "format/summary.h"
#include "match/match.h"

enum {
    REPLAY_VERSION = 2,
    REPLAY_MAX_SIZE = 26 << 20,
    REPLAY_MAX_TICKS = 10000000,
    REPLAY_MAX_EVENTS = 500000,
};

extern const Format replay_format;

/* The history up to the present tick, as a file's text. The caller frees it. */
char *replay_text(const Match *match, Fault *fault);

/* Writes that to a file, atomically. */
bool replay_write(const Match *match, const char *path, Fault *fault);

/* The same, under a new name in the player's replay folder. The caller frees the path. */
char *replay_save(const Match *match, Fault *fault);

/* A match at tick 0 that owns its rule sets, or NULL. It reads no file but this one, which may be
 * a stranger's. */
Match *replay_read(const char *path, Fault *fault);

/* The same, of text that is already in memory. */
Match *replay_parse(const char *path, const char *text, Fault *fault);

/* Runs all of such a match, and checks that the file says of it what is so: its states and its
 * summary, and that no event lies off the board. The match is left at the first tick that differs.
 */
bool replay_verify(Match *match, Fault *fault);

typedef struct {
    char *path;
    char *problem; /* why it has no summary (damaged, or newer); else NULL */
    Summary summary;
} ReplayEntry;

typedef struct {
    ReplayEntry *entries;
    size_t count;
} ReplayList;

/* What is in the player's replay folder, newest first. Reads only the top of each file. */
bool replay_list(ReplayList *list, Fault *fault);
void replay_list_clear(ReplayList *list);

#endif
