/* What the parts of links share. bundle.c gathers an author's scripts, write.c makes the link,
 * check.c says what one may hold, and open.c and folder.c unpack it. */
#ifndef MINO_MATCH_SHARE_PRIVATE_H
#define MINO_MATCH_SHARE_PRIVATE_H

#include "match/share.h"

enum {
    FILES_MAX = 256,
    FILE_NAME_SIZE = 201,
    FILE_DEPTH_MAX = 8,
    LAYERS_MAX = 64,
    SHARE_SETS_MAX = 256,
};

/* ---- check.c */

/* Whether a link may have a file by this name. */
bool share_name_is_fine(const char *name);

/* The path of a shipped file such as "rules/" "nes" ".lua", or NULL if there is none. Free it. */
char *share_shipped_path(const char *folder, const char *name, const char *ending);

/* Whether a link may hold this. */
bool share_check(json_t *contents, Fault *fault);

/* ---- bundle.c */

/* Adds "stack", "rival_stack" if there are such rules, "files" and "asks" to the contents. */
bool share_bundle(json_t *contents, const Sources *own, const Sources *rival,
                  const char *const *extras, Fault *fault);

/* ---- folder.c */

/* The path of a folder that has just these texts, by their names. The caller frees it. */
char *share_unpack(json_t *texts, uint64_t digest, Fault *fault);

#endif
