/* The outside of a link: "SITE#mino1=" and a text, compressed by zlib and written as base64url. */
#ifndef MINO_FORMAT_ENVELOPE_H
#define MINO_FORMAT_ENVELOPE_H

#include "core/fault.h"

enum {
    ENVELOPE_VERSION = 1,
    ENVELOPE_MAX_LENGTH = 1000000,                /* of a link, for browsers' sake */
    ENVELOPE_MAX_PASTE = 4 * ENVELOPE_MAX_LENGTH, /* of text that has one in it */
    ENVELOPE_MAX_SIZE = 8 << 20,                  /* of what it holds */
};

/* The link, which the caller frees. The site's own fragment is dropped. */
char *envelope_seal(const char *site, const char *contents, Fault *fault);

/* Whether there is the start of a link in the text, of any version. */
bool envelope_marked(const char *text);

/* What the first link in the text holds, which the caller frees. The link may be wrapped, quoted or
 * percent-encoded, and have other text around it. */
char *envelope_open(const char *text, Fault *fault);

#endif
