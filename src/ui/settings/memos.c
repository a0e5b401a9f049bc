#include "ui/settings/memos.h"

#include <string.h>

const char *const memo_sections[MEMO_KINDS] = {"script_keys", "script_buttons", "options", "match"};

static const Memo *find(const Memos *memos, MemoKind kind, const char *name)
{
    for (const Memo *memo = memos->list; memo < memos->list + memos->count; memo++)
        if (memo->kind == kind && strcmp(memo->name, name) == 0)
            return memo;
    return NULL;
}

static bool has(const Memos *memos, const Memo *memo)
{
    const Memo *found = find(memos, memo->kind, memo->name);
    return found && strcmp(found->value, memo->value) == 0;
}

static void drop(Memos *memos, ptrdiff_t index)
{
    Memo *memo = &memos->list[index];
    memmove(memo, memo + 1, (size_t)(--memos->count - index) * sizeof *memo);
}

json_t *memos_get(const Memos *memos, MemoKind kind, const char *name)
{
    const Memo *memo = find(memos, kind, name);
    return memo ? json_loads(memo->value, JSON_DECODE_ANY, NULL) : NULL;
}

bool memos_set(Memos *memos, MemoKind kind, const char *name, const json_t *value)
{
    Memo memo = {.kind = kind};
    size_t length = json_dumpb(value, memo.value, MEMO_SIZE - 1, JSON_ENCODE_ANY | JSON_COMPACT);
    if (length >= MEMO_SIZE || strlen(name) >= MEMO_SIZE)
        return false;
    memcpy(memo.name, name, strlen(name) + 1);
    const Memo *old = find(memos, kind, name);
    if (old)
        drop(memos, old - memos->list);
    if (length == 0)
        return !value;
    if (memos->count == MEMOS_MAX)
        drop(memos, 0);
    memos->list[memos->count++] = memo;
    return true;
}

static bool includes(const Memos *all, const Memos *some, MemoKind kind)
{
    for (const Memo *memo = some->list; memo < some->list + some->count; memo++)
        if (memo->kind == kind && !has(all, memo))
            return false;
    return true;
}

bool memos_agree(const Memos *one, const Memos *other, MemoKind kind)
{
    return includes(one, other, kind) && includes(other, one, kind);
}

bool memos_write(const Memos *before, const Memos *now, json_t *object)
{
    for (const Memo *memo = before->list; memo < before->list + before->count; memo++)
        if (!find(now, memo->kind, memo->name))
            json_object_del(json_object_get(object, memo_sections[memo->kind]), memo->name);
    for (const Memo *memo = now->list; memo < now->list + now->count; memo++) {
        const char *section = memo_sections[memo->kind];
        if (has(before, memo))
            continue;
        if (!json_object_get(object, section))
            json_object_set_new(object, section, json_object());
        if (json_object_set_new(json_object_get(object, section), memo->name,
                                memos_get(now, memo->kind, memo->name)) != 0)
            return false;
    }
    return true;
}
