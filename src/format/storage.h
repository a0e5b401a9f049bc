/* The files that Mino keeps for the player. Each is a JSON object that starts with its "format" and
 * "version", and is replaced whole or not at all. */
#ifndef MINO_FORMAT_STORAGE_H
#define MINO_FORMAT_STORAGE_H

#include "core/fault.h"

#include <jansson.h>

typedef enum { FOLDER_CONFIG, FOLDER_DATA, FOLDER_REPLAYS } Folder;

typedef struct {
    const char *name; /* the value of "format": "mino settings" */
    int version;      /* the one written; it and all before it are read */
    size_t limit;     /* in bytes */
} Format;

/* The path of a file in one of the XDG folders, which may not exist yet. The caller frees it. */
char *storage_path(Folder folder, const char *name, Fault *fault);

/* A new object with just "format" and "version", or NULL if out of memory. */
json_t *storage_object(const Format *format);

/* How often these characters come outside the strings of a JSON text. Parsed, a "{}" takes a
 * hundred times its bytes, so a limit on size alone bounds no memory. */
size_t storage_count_marks(const char *text, const char *marks);

/* A new reference to a file's object. A damaged or newer file, or another format, is a fault. */
json_t *storage_read(const char *path, const Format *format, Fault *fault);

/* The same, of text that is already in memory. */
json_t *storage_parse(const char *path, const char *text, const Format *format, Fault *fault);

/* As storage_read, but a file that does not exist reads as storage_object. */
json_t *storage_read_or_new(const char *path, const Format *format, Fault *fault);

/* Reads a file as storage_read_or_new does, lets `change` alter the object, and writes it back
 * indented, while other processes wait their turn. On any fault the file stays as it was. */
bool storage_update(const char *path, const Format *format,
                    bool (*change)(void *context, json_t *object, Fault *fault), void *context,
                    Fault *fault);

#endif
