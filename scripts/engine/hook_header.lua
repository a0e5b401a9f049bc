-- Writes src/core/hook_list.h: the schema's hooks, as C names them.

local hooks = require "engine.hooks"

local TEXT = [[
/* Generated from scripts/engine/schema.lua by `make test ONLY=generated UPDATE=1`. Beside each hook
 * are the names of its event and its answer: see core/hooks.h. */
#ifndef MINO_CORE_HOOK_LIST_H
#define MINO_CORE_HOOK_LIST_H

/* clang-format off */
typedef enum {
%s
    HOOK_ALARM,        /* Game.alarm has come */
    HOOK_KEEP,         /* text: game.kept, which it takes if there is one, and else gives */
    HOOK_COUNT,

    /* Only a watcher hears these. */
    ON_FIX,            /* piece: it is about to be written to the board */
    ON_ANNOUNCE,       /* text: a call-out for the player; number: its rank, or 0 */
    ON_SOUND,          /* text: the name of a sound; number: its pitch, in semitones up */
    ON_SEND,           /* text: a message; number: the seat that it is for, or 0 for the others */
    ON_PRINT,          /* text: what a script printed */
    ON_WARNING,        /* text: a script's mistake that the game gets over, with its place */
} Hook;

/* For HookInfo. */
#define HOOK_INFOS \
%s
    {"alarm", false, false, false}, \
    {"kept", false, false, false}
/* clang-format on */

#endif
]]

---@return string
return function()
  local names, infos = {}, {}
  for i, key in ipairs(hooks.keys) do
    local hook = key.node.hook --[[@as engine.Hook]]
    local name = (key.outer == "on" and "" or "HOOK_") .. key.path:upper():gsub("%.", "_") .. ","
    local about = (hook.event and hook.event .. " " or "")
      .. (hook.answer and "-> " .. hook.answer .. " " or "")
    names[i] = "    " .. (about == "" and name or ("%-18s /* %s*/"):format(name, about))
    infos[i] = ('    {"%s", %s, %s, %s}, \\')
      :format(key.path, hook.event ~= nil, hook.answer ~= nil, hook.pure or false)
  end
  return TEXT:format(table.concat(names, "\n"), table.concat(infos, "\n"))
end
