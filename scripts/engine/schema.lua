-- Every key of a rule file, declared once. Merging, validation, --set, `show`, the editor's
-- annotations and the reference page all read this.

---A record's keys are its list items.
---@class engine.Node
---@field [integer] engine.Node
---@field key? string
---@field type string one of validate.lua's checks
---@field doc? string
---@field default? any
---@field default_from? string[] a shipped module and a name in it, loaded only if needed
---@field min? number
---@field max? number
---@field choices? string[]
---@field of? engine.Node what each entry of `names` or a `list` is
---@field keys? engine.Node what each name must be
---@field hook? engine.Hook the engine calls the function here
---@field decider? boolean it is a hook whose function may stand in for a value
---@field optional? boolean false means none
---@field plain? function what `modify` wraps if there is no function yet
---@field wrapped? fun(old: any): any makes what was inherited into a function that is easy to wrap
---@field displaces? string a key beside it that it removes
---@field own? boolean it describes its file, and is not inherited
---@field sparse? boolean it stays nil until a layer gives it, as the first edition knew no such key
---@field timing? boolean it cannot matter to a bot that places pieces without pressing keys
---@field look? boolean only the window reads it
---@field fields? table<string, engine.Node> a record's keys by name

---All that the engine needs to know of a hook. C gets a name for it in src/core/hook_list.h.
---@class engine.Hook
---@field event? string what follows `game` in the call: one of events.lua
---@field answer? string one of answers.lua
---@field pure? boolean it may not change the game
---@field always? boolean `plain` is called if the rules have no function
---@field alias? string the name of its type in the annotations

local native = require "engine.native"
local rows = require "engine.rows"

local action = { type = "choice", choices = native.actions }

---@param key string
---@param event? string
---@param doc string
---@return engine.Node
local function listener(key, event, doc)
  return {
    key = key, type = "listeners", of = { type = "function" }, hook = { event = event }, doc = doc,
  }
end

---@param key string
---@param default boolean
---@param doc string
---@return engine.Node
local function switch(key, default, doc)
  return { key = key, type = "boolean", default = default, doc = doc }
end

---A dealer that answers with one piece at a time, from one that may answer with a list.
---@param deal any
---@return any
local function singly(deal)
  local hand, dealt = {}, 0
  return type(deal) == "function" and function(game)
    if dealt >= #hand then
      local answer = deal(game)
      hand, dealt = type(answer) == "table" and not answer.name and answer or { answer }, 0
    end
    dealt = dealt + 1
    return hand[dealt]
  end or deal
end

---@param clear any
---@return any
local function as_clear_function(clear)
  if type(clear) ~= "boolean" then return clear end
  return function(game, event) return clear and rows.follow(game, event.rows, true) or {} end
end

---@type engine.Node
local piece = {
  type = "record",
  { key = "shape", type = "shape", displaces = "shapes",
    doc = "A picture of orientation 0, at most 8 x 8. The others are turned inside its box." },
  { key = "shapes", type = "shapes", displaces = "shape",
    doc = "1, 2 or 4 pictures in the order 0, R, 2, L: in a list, or side by side in one." },
  { key = "color", type = "color", default = "#9aa3b2", doc = "The colour of its cells." },
  { key = "colors", type = "names", of = { type = "color" }, max = 7, sparse = true,
    doc = "Colours by small letter. In its picture those letters are cells, and turn with it." },
  { key = "scale", type = "integer", min = 1, max = 4, doc = "In place of the rules' `scale`." },
  { key = "like", type = "string",
    doc = "A piece whose kicks it takes if it has none, and that the libraries take it for." },
  { key = "spare", type = "boolean",
    doc = "Whether it is left out of `game.pieces`, and so is dealt only by name." },
  { key = "letter", type = "string",
    doc = "The character for it in boards and queues. By default the first of its name." },
  { key = "spawn", type = "offset", doc = "Moves this piece's spawn place by `{ x, y }`." },
}

---@type engine.Node
local button = {
  type = "record",
  { key = "label", type = "string", doc = "What the window calls it. By default its name." },
  { key = "key", type = "string", doc = 'The key that it has at first, such as "V" or "Tab".' },
}

---@type engine.Node
local offer = {
  type = "record",
  { key = "label", type = "string", doc = "What the window calls it. By default its name." },
  { key = "min", type = "integer", min = -1000000, max = 1000000, doc = "The start of a range." },
  { key = "max", type = "integer", min = -1000000, max = 1000000, doc = "Its end." },
  { key = "step", type = "integer", min = 1, max = 1000000, doc = "Its step, if that is not 1." },
  { key = "choices", type = "list", of = { type = "option" },
    doc = "Numbers or strings, in place of a range. With neither, the option is a switch." },
}

---@type engine.Node
local schema = {
  type = "record",
  { key = "api", type = "integer", min = 1, max = 1, own = true,
    doc = "The version of this contract that the file was written for." },
  { key = "kind", type = "choice", choices = { "rules", "mode", "mod", "layer" }, own = true,
    doc = 'A "rules" file is a whole game. All others are layers; menus list a "mode" apart.' },
  { key = "extends", type = "extends", own = true,
    doc = "What lies under this file: a name, a path relative to it, or a list of them." },
  { key = "name", type = "string", own = true, doc = "What menus call it." },
  { key = "description", type = "string", own = true, doc = "A sentence for menus." },
  { key = "options", type = "names", of = { type = "option" },
    doc = "A script's own tunable values, for `--set`, `modify` and `game.options`." },
  { key = "menu", type = "names", of = offer, max = 16, sparse = true, look = true,
    doc = "Those of `options` that a player can set in the window, by name." },

  { key = "board", type = "record", doc = "The grid.",
    { key = "width", type = "integer", min = 1, max = 64, default = 10, doc = "Columns." },
    { key = "height", type = "integer", min = 1, max = 256, default = 20, doc = "Visible rows." },
    { key = "hidden", type = "integer", min = 0, max = 64, default = 20,
      doc = "Rows above those, which keep cells too." },
    switch("ceiling", false,
      "Whether the top of the hidden rows is solid. If not, cells fixed above it are discarded."),
  },
  { key = "pieces", type = "names", of = piece, min = 1, max = 90, doc = "The pieces, by name." },
  { key = "scale", type = "integer", min = 1, max = 4, default = 1,
    doc = "Cells to each side of a piece's block. Kicks and spawn offsets grow with it." },
  { key = "step", type = "integer", min = 1, max = 8, default = 1, doc = "Columns to a shift." },
  { key = "spawn", type = "record", doc = "How a piece appears, at the top centre.",
    { key = "place", type = "choice", choices = { "inside", "above" }, default = "inside",
      doc = "Whether its cells lie just inside the visible rows or just above them." },
    { key = "lean", type = "choice", choices = { "left", "right" }, default = "left",
      doc = "The side that it takes if it cannot be centred exactly." },
    { key = "offset", type = "offset", default = { 0, 0 }, doc = "Moves every spawn place." },
    { key = "gravity", type = "choice", choices = { "restart", "at_once", "beat" },
      default = "restart", timing = true,
      doc = "Gravity's count restarts; restarts and acts on the spawn tick; or keeps its beat." },
    { key = "turn", type = "boolean", default = false, timing = true,
      doc = "Whether a held turn key turns the new piece, without kicks." },
    { key = "hold", type = "boolean", default = false, timing = true,
      doc = "Whether a held hold key swaps the new piece." },
  },
  { key = "deal", type = "function", default_from = { "mino.deal", "uniform" }, wrapped = singly,
    optional = true, hook = { answer = "pieces", alias = "Dealer" },
    doc = "Answers with the next piece, a list of up to 256, or nothing at the end. A piece is a "
      .. 'name, or `{ name = "T", color = "#f00", colors = { a = "#00f" } }` with either or both. '
      .. "With false the game goes on without pieces." },
  { key = "preview", type = "integer", min = 0, max = 16, default = 1, doc = "Next pieces shown." },

  { key = "actions", type = "record", doc = "What the player may do.",
    switch("left", true, "Shift left."),
    switch("right", true, "Shift right."),
    switch("down", true, "Soft drop."),
    switch("drop", true, "Hard drop, which locks."),
    switch("sonic", false, "A drop that does not lock."),
    switch("cw", true, "Turn clockwise."),
    switch("ccw", true, "Turn counter-clockwise."),
    switch("flip", false, "Half turn."),
    switch("hold", false, "Swap with the held piece, once until the next lock."),
  },
  { key = "buttons", type = "names", of = button, max = 8, sparse = true,
    doc = "Actions of your own, by name. They do what `on.press` and `on.release` make of them." },
  { key = "allow", type = "function", optional = true, plain = function() return true end,
    hook = { event = "AllowEvent", answer = "consent" },
    doc = "Asked before a key acts, at its press and at each repeat. False refuses that once." },
  { key = "kicks", type = "kicks", default = { { 0, 0 } },
    doc = "Offsets that a turn tries in order: one list, one for each turn, or either by piece." },
  { key = "turn", type = "function", optional = true, default = false,
    plain = function(_, event) return event.piece:kick() end,
    hook = { event = "TurnEvent", answer = "piece", pure = true, alias = "Turner" },
    doc = "Owns the whole turn: answers with the piece as it ends up. It fails on nothing, or on a "
      .. "piece that does not fit. Pure." },
  { key = "spin", type = "function", optional = true, default = false, plain = function() end,
    hook = { event = "SpinEvent", answer = "spin", pure = true, alias = "Spinner" },
    doc = "Names the spin, if any, of a piece that locks straight after a turn. Pure." },
  { key = "vars", type = "names", of = { type = "integer", min = -32768, max = 32767 }, max = 8,
    doc = "Integers that each piece carries as `piece.vars`, with their starting values." },

  { key = "rate", type = "number", min = 1, max = 1000, default = 60, doc = "Ticks a second." },
  { key = "order", type = "order", default = { "keys", "repeat", "gravity" }, timing = true,
    of = { type = "choice", choices = { "keys", "shift", "turn", "repeat", "gravity" } },
    doc = 'The stages of a tick, before its timers. "shift" and "turn" take those presses out of '
      .. '"keys", and 20G does not act between them. A held Down acts with "gravity".' },
  { key = "gravity", type = "speed", default = "1s", timing = true,
    hook = { answer = "speed" },
    doc = "How fast a piece falls. Its count runs while the piece rests too. A function is asked "
      .. "at each spawn and change of level." },
  { key = "lock", type = "record", timing = true, doc = "When a piece is fixed.",
    { key = "policy", type = "function", default_from = { "mino.lock", "move_reset" },
      hook = { event = "Motion", alias = "Policy" },
      doc = "Hears what happens to the piece, and runs `game.timer` or calls `game:lock()`." },
    { key = "delay", type = "delay", default = "500ms",
      hook = { answer = "delay" },
      doc = "What `timer:start()` counts down. A function is asked along with gravity." },
    { key = "resets", type = "integer", min = 0, max = 1000000, optional = true, default = 15,
      doc = "How often `move_reset` restarts the timer; false for no limit." },
  },
  { key = "delays", type = "record", doc = "Pauses between pieces.",
    { key = "entry", type = "delay", default = 0, timing = true,
      hook = { event = "LockEvent", answer = "delay" },
      doc = "Before each piece but the first." },
    { key = "clear", type = "delay", default = 0, timing = true,
      hook = { event = "LockEvent", answer = "delay" },
      doc = "After each round of clearing, before the entry delay." },
  },
  { key = "handling", type = "record", timing = true,
    doc = "Held keys. A player's settings replace the first six, unless they are `fixed`.",
    { key = "das", type = "delay", default = "167ms", hook = { answer = "delay" },
      doc = "From a press to its first repeat. A function is asked along with gravity." },
    { key = "arr", type = "delay", default = "33ms", hook = { answer = "delay" },
      doc = "Between repeats; 0 goes to the wall. A function is asked likewise." },
    { key = "soft_drop", type = "speed", default = "0.5G", hook = { answer = "speed" },
      doc = "The speed while Down is held. A function is asked likewise." },
    { key = "cut", type = "delay", default = 0, doc = "No repeats for this long after a spawn." },
    { key = "guard", type = "delay", default = 0,
      doc = "No hard drop for this long after a piece locks by itself." },
    { key = "exact", type = "boolean",
      doc = "Whether `das` and `arr` keep their fractions of a tick, and count from the moment of "
        .. "a key within its tick. What a function answers is still rounded." },
    switch("fixed", false, "Whether the player's settings are ignored."),
    switch("wall_charge", false, "Whether a blocked shift charges auto-repeat in full."),
    switch("keep_charge", false,
      "Whether both directions share one charge, which stands still between pieces."),
    { key = "mutes", type = "names", keys = action, of = { type = "list", of = action },
      doc = 'What each action silences while it is held: `{ down = { "left", "right" } }`.' },
  },
  { key = "soft_drop", type = "record", timing = true, doc = "The Down key.",
    switch("tap", true, "Whether the press itself is a step."),
    { key = "wait", type = "delay", default = 0, doc = "An extra pause before the first repeat." },
    switch("carry", true, "Whether it goes on with the next piece, or needs a new press."),
    switch("adds", true, "Whether its rows come on top of gravity's in the same tick."),
  },

  { key = "clear", type = "boolean", default = true, wrapped = as_clear_function,
    hook = { event = "LockEvent", answer = "cells" },
    doc = "Whether full rows clear. A function answers with a list of rows and `{ x, y }` cells." },
  { key = "settle", type = "function", optional = true, default = false,
    plain = function(game, event)
      native.remove_rows(game, table.unpack(rows.follow(game, event.rows, false)))
    end,
    hook = { event = "LockEvent", answer = "whether" },
    doc = "Moves what is left after a clear, in place of closing the rows. True asks for another "
      .. "round." },
  { key = "credit", type = "function", optional = true, default = false,
    plain = function(_, event) return #event.rows end,
    hook = { event = "LockEvent", answer = "lines" },
    doc = "Answers with the lines that a clear counts as, in place of its number of rows." },
  { key = "score", type = "function", optional = true, default = false,
    plain = function() return 0 end,
    hook = { event = "LockEvent", answer = "points", alias = "Scorer" },
    doc = "Answers with the points for a lock, and for each further round of a chain." },
  { key = "level", type = "integer", min = 0, max = 1000000, default = 1,
    doc = "The level at the start." },
  { key = "goal", type = "string", doc = 'What a bot plays for: "lines", the name of one of '
    .. '`game.stats`, or by default "score".' },
  { key = "top_out", type = "function", optional = true, default = false,
    plain = function(_, event) return event.cause ~= "lock" end,
    hook = { event = "TopOutEvent", answer = "whether", always = true },
    doc = 'Answers whether the game ends. With none it does, for every cause but "lock".' },

  { key = "on", type = "record", doc = "Listeners: a function, or several by name.",
    listener("start", nil, "The game begins. No piece is in play yet."),
    listener("spawn", "SpawnEvent", "A piece has appeared."),
    listener("press", "PressEvent",
      "A key was pressed, and is about to act. An action that is off, or refused, is not heard."),
    { key = "release", type = "listeners", of = { type = "function" }, sparse = true,
      hook = { event = "PressEvent" }, doc = "A key that was down has come up." },
    listener("shift", "ShiftEvent", "The piece has moved sideways."),
    listener("turn", "TurnEvent", "The piece has turned."),
    listener("fall", "FallEvent", "The piece has moved down."),
    listener("hold", "HoldEvent", "A piece was put on hold."),
    listener("lock", "LockEvent", "A piece was fixed, and its first round of clearing is scored."),
    listener("clear", "LockEvent", "A round has cleared something."),
    listener("level", "LevelEvent", "`game.level` has changed."),
    listener("tick", nil, "A tick ends."),
    listener("over", nil, "The game has ended."),
    { key = "receive", type = "listeners", of = { type = "function" }, sparse = true,
      hook = { event = "ReceiveEvent" },
      doc = "A message from `game:send` has arrived, at the start of a tick." },
    { key = "late", type = "listeners", of = { type = "function" }, sparse = true,
      hook = { event = "ReceiveEvent" },
      doc = "One has arrived after the game ended. Here `game:win` and `game:lose` change the "
        .. "result, and nothing can be sent." },
    { key = "draw", type = "listeners", of = { type = "function" }, sparse = true, look = true,
      hook = { event = "Pen" }, doc = "The window draws a frame. Whatever it changes is undone." },
  },

  { key = "ghost", type = "boolean", default = true, look = true,
    doc = "Whether the window shows where the piece would land." },
  { key = "style", type = "function", optional = true, default = false, look = true,
    plain = function(_, cell) return cell.color end,
    hook = { event = "StyleEvent", answer = "look", pure = true },
    doc = "Answers with a cell's colour and its opacity from 0 to 1; nil leaves either alone." },
  { key = "theme", type = "record", look = true, doc = "The window's colours.",
    { key = "board", type = "color", default = "#0a0c12", doc = "Empty cells." },
    { key = "grid", type = "color", default = "#181c27", doc = "The lines between them." },
    { key = "wall", type = "color", default = "#39425a", doc = "The frame." },
    { key = "garbage", type = "color", default = "#737b8c", doc = "Cells of no piece." },
    { key = "outline", type = "color", optional = true, default = false,
      doc = "A line around the live piece's cells." },
  },
  { key = "countdown", type = "delay", default = 0, look = true,
    doc = "How long the window counts down before the first tick." },
  { key = "record", type = "choice", choices = { "score", "time" }, default = "score", look = true,
    doc = "What makes a record: the highest score, or the quickest win." },
  { key = "figure", type = "string", look = true,
    doc = 'What the window shows largest: "score", "level", "lines", "time", "pace" or one of '
      .. "`game.stats`, by which a race is then split. With none, what makes a record." },
}

---@param node engine.Node
local function index(node)
  if node.of then index(node.of) end
  if node.type ~= "record" then return end
  node.fields = {}
  for _, field in ipairs(node) do
    node.fields[field.key] = field
    field.timing, field.look = field.timing or node.timing, field.look or node.look
    field.decider = field.hook and field.type ~= "function" and field.type ~= "listeners"
    index(field)
  end
end

index(schema)
return schema
