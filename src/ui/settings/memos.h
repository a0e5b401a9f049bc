/* The settings whose names only scripts know: the keys of their buttons, and the options and
 * the match that the player has chosen. Each is a small JSON value, held as text so that settings
 * stay plain data. */
#ifndef MINO_UI_SETTINGS_MEMOS_H
#define MINO_UI_SETTINGS_MEMOS_H

#include "ui/input/bindings.h"

#include <jansson.h>

enum { MEMOS_MAX = 128, MEMO_SIZE = 160 };

typedef enum {
    MEMO_KEYS = DEVICE_KEYBOARD,
    MEMO_BUTTONS = DEVICE_PAD,
    MEMO_OPTION,
    MEMO_MATCH,
    MEMO_KINDS,
} MemoKind;

typedef struct {
    MemoKind kind;
    char name[MEMO_SIZE], value[MEMO_SIZE];
} Memo;

/* All zero is none. The one set last comes last. */
typedef struct {
    int count;
    Memo list[MEMOS_MAX];
} Memos;

/* A new reference, or NULL if there is no such memo. */
json_t *memos_get(const Memos *memos, MemoKind kind, const char *name);

/* A NULL value forgets the memo. With no room the oldest goes. False if it is too long to keep. */
bool memos_set(Memos *memos, MemoKind kind, const char *name, const json_t *value);

/* Whether both have the same memos of this kind. */
bool memos_agree(const Memos *one, const Memos *other, MemoKind kind);

/* Writes into a settings file's object what has changed since `before`. False if out of memory. */
bool memos_write(const Memos *before, const Memos *now, json_t *object);

extern const char *const memo_sections[MEMO_KINDS];

#endif
