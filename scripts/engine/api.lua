-- What a rule file's functions are given and what they answer. With the schema, this is the source
-- of the editor's annotations and the reference page. No game loads it.

---A field has a `type`; a method has `takes` and perhaps `gives`.
---@class engine.Member
---@field key string
---@field doc string
---@field type? string
---@field set? boolean scripts may assign to it
---@field takes? string
---@field gives? string

---@class engine.Class
---@field [integer] engine.Member
---@field name string
---@field doc string
---@field open? boolean scripts may add fields of their own

---@param key string
---@param type string
---@param doc string
---@return engine.Member
local function field(key, type, doc)
  return { key = key, type = type, doc = doc }
end

---@param key string
---@param type string
---@param doc string
---@return engine.Member
local function variable(key, type, doc)
  return { key = key, type = type, doc = doc, set = true }
end

---@param signature string "name(parameters)" or "name(parameters): results"
---@param doc string
---@return engine.Member
local function method(signature, doc)
  local key, takes, gives = signature:match("^([%w_]+)(%b()):? ?(.*)$")
  return { key = key, takes = takes:sub(2, -2), gives = gives ~= "" and gives or nil, doc = doc }
end

---@type engine.Class
local game = {
  name = "Game",
  doc = "The game in play: the first argument of every hook.",
  field("rules", "table",
    "The merged rules: `game.rules.lock.resets`. Like the next and `pieces`, it is only to be "
      .. "read, and `mino check` warns of a write."),
  field("options", "table<string, any>", "The same as `game.rules.options`."),
  field("width", "integer", "Columns, as they are now."),
  field("height", "integer", "Visible rows, likewise."),
  field("pieces", "string[]", "The names of all the pieces but the spare ones, sorted."),
  field("tick", "integer", "The tick under way; 0 before the first."),
  field("locked", "integer", "Pieces fixed so far."),
  variable("score", "integer", "Points so far."),
  variable("lines", "integer", "Lines credited so far."),
  variable("level", "integer", "A change runs `on.level`, and has gravity asked for again."),
  field("stats", "table<string, string|number|boolean|nil>",
    "Up to 12 named values that the window shows and the JSON carries. Nil removes one. A name "
      .. "or text holds 47 bytes."),
  field("piece", "mino.Piece", "The live piece. Nil between pieces, as in `on.lock`."),
  field("next", "string[]",
    'The names in the preview. `game.next[1] = "I"` changes one. In `on.start` none has been dealt '
      .. "yet, and that chooses the first piece."),
  variable("hold", "string?", "The name of the held piece."),
  variable("can_hold", "boolean", "False from a hold until the next piece."),
  variable("ghost", "boolean", "Whether the window shows the ghost just now."),
  field("top", "integer", "The height of the stack: this row and all above it are empty."),
  field("phase", '"falling"|"clearing"|"entry"|"over"', "Whether a piece is in play, or why not."),
  variable("charge", "integer", "The held direction's ticks toward auto-repeat; else 0."),
  variable("fall_count", "integer",
    "The ticks that gravity has counted toward the next row. Below 0 it is a wait."),
  variable("delay", "integer",
    "The ticks left of the entry or clear delay, or 0. It can be set to any delay while one "
      .. "runs, and in `on.start` to put off the first piece."),
  field("given", "boolean",
    "Whether the game began from a position: `--board`, a paste or a reload. `on.start` sees it."),
  field("seat", "integer", "Which seat of the match this game has, from 1."),
  field("seats", "integer", "How many there are; 1 when playing alone."),
  field("kept", "table<any, any>",
    "A table of the scripts' own that outlasts a live reload, as variables do not. Numbers, "
      .. "strings, booleans and tables of them, four deep, are there again by `on.start`."),
  field("timer", "mino.Timer", "The lock timer."),
  field("won", "boolean", "Whether the game has ended in a win."),
  field("reason", "string?", "Why the game has ended; nil while it goes on."),

  method("filled(x: integer, y: integer): boolean",
    "Whether a cell is taken. Walls, the floor and a ceiling are; the live piece's cells are not."),
  method("cell(x: integer, y: integer): mino.Cell?", "A copy of a fixed cell, or nil for none."),
  method("set(x: integer, y: integer, cell: string|boolean|table|nil)",
    'Writes a cell: a piece\'s name or letter, "#" for garbage, nil for none, or a table with any '
      .. "of `piece`, `color`, `id`, `age` and `tag`. A live piece in the way is lifted. Off "
      .. "the board it does nothing. A row that it fills clears at the next lock."),
  method("insert_row(y: integer, row?: string)",
    'Pushes row y and all above it up by one. The new row is empty, or text such as "###.######".'),
  method("remove_row(y: integer)", "Takes a row out; all above it move down. It earns nothing."),
  method("resize(width: integer, height: integer)",
    "Changes the board's columns and visible rows. Cells keep their places, and those cut off "
      .. 'go; if that is at the top, `top_out` hears "push". Pieces appear at the new top centre.'),
  method("held(action: mino.Action): boolean", "Whether a key is down."),
  method("pressed(action: mino.Action): boolean",
    "Whether a key goes down in this tick, before or after the press under way."),
  method("released(action: mino.Action): boolean", "Likewise, whether it comes up."),
  method("act(action: mino.Action)",
    "Does what a press would, once this hook has returned, even if the action is off. `allow` is "
      .. "not asked and `on.press` does not hear it. Up to 64 can be waiting."),
  method("move(dx: integer, dy: integer): boolean", "Moves the live piece, if it fits there."),
  method("put(piece: mino.Piece): boolean",
    "Makes this the live piece, if it fits and one is in play. Put where it is, only its `vars` "
      .. "change."),
  method("new_piece(name: string): mino.Piece", "A piece as it would appear, that can be changed."),
  method('paint(place: "live"|"hold"|integer, colors: { color?: mino.Color, colors?: table })',
    "Gives the piece there, or at that place in the preview, colours as a dealer would. Setting "
      .. "`next` or `hold` gives it its own again."),
  method("lock()", "Fixes the live piece where it is, once this hook has returned."),
  method("retime()", "Has `gravity` and `lock.delay` asked for again."),
  method("after(delay: mino.Delay, run: fun(game: mino.Game))",
    "Calls a function once, after the delay: a bare number is ticks, and 0 is the end of this "
      .. "tick. Up to 256 can be waiting."),
  method("ticks(delay: mino.Delay): integer", "A delay in ticks, at these rules' rate."),
  method("send(message: table, seat?: integer)",
    "Sends a flat table of numbers, strings and booleans to a seat, or to all the others. It "
      .. "arrives in a later tick, in the order sent. Up to 64 in a tick, of 1000 bytes each."),
  method("announce(text: string, rank?: integer)",
    "Shows a call-out of up to 95 bytes. The highest rank stands first and is never dropped: 1 is "
      .. "a detail, 2 is usual, 3 makes the board glow, and 4 is a banner. With a rank it is "
      .. "silent."),
  method("sound(name: string, pitch?: integer)",
    "Plays shift, turn, hold, lock, drop, clear, announce, level, countdown, lose, win, menu, "
      .. "quad, spin, combo, streak, break, perfect, attack, alert, garbage or danger, up to 24 "
      .. "semitones higher or lower."),
  method("win(reason?: string)", "Ends the game as won. A reason holds 47 bytes."),
  method("lose(reason?: string)", "Ends the game as lost."),
}

---@type engine.Class
local timer = {
  name = "Timer",
  doc = "`game.timer` fixes the piece when it runs out. A new piece finds it stopped and zeroed.",
  field("running", "boolean", "Whether it is counting down."),
  field("paused", "boolean", "Whether it is waiting to be resumed."),
  field("stopped", "boolean", "Whether it is neither."),
  field("left", "integer", "The ticks that it has left."),
  field("delay", "integer", "`lock.delay`, in ticks."),
  variable("resets", "integer", "A count for the policy's own use, which the inspector shows."),
  variable("mark", "integer", "Another number for the policy's own use."),
  variable("lifts", "integer", "A third, with which `mino.lock` counts upward kicks."),
  method("start(delay?: mino.Delay)", "Starts it afresh, with this delay or else `lock.delay`."),
  method("pause()", "Halts it, if it is running."),
  method("resume()", "Lets it go on, if it is paused."),
  method("stop()", "Calls it off."),
}

---@type engine.Class
local piece = {
  name = "Piece",
  doc = "A piece somewhere on the board. Of the live piece only `vars` can be set; to move it, use "
    .. "`game:move`, or change a copy and give that to `game:put`.",
  variable("name", "string", "Which piece it is."),
  variable("x", "integer", "The left column of its box."),
  variable("y", "integer", "The bottom row of its box."),
  variable("orientation", "mino.Orientation", "How it is turned."),
  field("size", "integer", "The side of its box, in cells."),
  field("bottom", "integer", "The row of its lowest cell."),
  field("resting", "boolean", "Whether it cannot move down."),
  field("kick_x", "integer", "How far right its last movement kicked it; 0 if that was no turn."),
  field("kick_y", "integer", "The same, upward."),
  field("vars", "table<string, integer>", "The integers that the rules declare under `vars`."),
  method("cells(): mino.Point[]",
    "Its cells, by column from the left and then from the bottom. If it has letters, or the dealer "
      .. "colours pieces, each also has the `color` that it would have as the live piece."),
  method("fits(dx?: integer, dy?: integer): boolean", "Whether it has room where it is, or moved."),
  method("kick(offsets?: mino.Offset[]): mino.Piece?",
    "Moves it by the first offset at which it fits and returns it, or returns nil. Inside `turn`, "
      .. "the offsets are by default those of `kicks`."),
  method('turned(action: "cw"|"ccw"|"flip"): mino.Piece?',
    "A copy as that key would leave it under these rules, or nil if the turn fails."),
  method("copy(): mino.Piece", "A copy that can be changed."),
}

---@type engine.Class
local pen = {
  name = "Pen",
  doc = "What `on.draw` draws with, in the board's coordinates, which may be fractions. A colour "
    .. "may be a piece's name, or nil for the usual one. An opacity is from 0 to 1. A shape is a "
    .. "piece, a list of `{ x, y }`, or nil for none.",
  method("cell(x: number, y: number, color?: mino.Color, opacity?: number)",
    "A tile, over the stack and under the live piece."),
  method("piece(shape: mino.Piece|table[]|nil, color?: mino.Color, opacity?: number)",
    "A tile for each of its cells, by default in their own colours."),
  method("outline(shape: mino.Piece|table[]|nil, color?: mino.Color, opacity?: number)",
    "A line around its cells."),
  method("text(x: number, y: number, text: string|number, color?: mino.Color, size?: number)",
    "One line of up to 95 bytes, centred on the cell, over all else. Its size is 0.7 of a cell."),
  method("figure(label: string|mino.Piece, value: string|number, color?: mino.Color)",
    "A value in the side panel, under those drawn before it."),
  method("meter(label: string, share: number, color?: mino.Color, text?: string|number)",
    "A bar in the side panel, filled from 0 to 1, with a text beside its label."),
  method("hide(part: string)",
    "Hides preview, hold, score, level, lines, time, pace, danger (the warning), or one of "
      .. "`game.stats`."),
  method('restyle(part: "hold"|"preview"|integer, color?: mino.Color, opacity?: number)',
    "Changes the look of the held piece, the whole preview, or its piece at a place from 1."),
}

local COLUMN, ROW = field("x", "integer", "The column."), field("y", "integer", "The row.")
local CELL = {
  COLUMN, ROW,
  field("piece", "string?", "The name of the piece that it came from; nil for garbage."),
  field("color", "integer", "Its colour, as 0xRRGGBB."),
  field("id", "integer",
    "The same for all cells of one fixed piece; 0 for other cells. A new piece never gets one that "
      .. "is on the board. Writing a piece's id joins the cell to it, so number things of your "
      .. "own from 1000000000."),
  field("age", "integer", "Ticks since it was fixed."),
  field("tag", "integer", "The script's own number, of 32 bits; 0 until `game:set` gives one."),
}
local LIVE = field("piece", "mino.Piece", "The live piece.")

---@type engine.Class[]
local tables = {
  { name = "Point", doc = "A place on the board.", open = true, COLUMN, ROW },
  { name = "Cell", doc = "What `game:cell` returns.", open = true, table.unpack(CELL) },
  { name = "StyleEvent", doc = "A cell that is about to be drawn.",
    field("role", '"fixed"|"live"|"ghost"', "What it is a part of."), table.unpack(CELL),
  },
  { name = "LockEvent", open = true,
    doc = "One round of clearing after a lock. Its hooks run in the order `clear`, `credit`, "
      .. "`settle`, `score`, `on.lock`, `on.clear`, `delays.clear`, `delays.entry`. All get the "
      .. "same table, so one can leave a field for the next.",
    field("piece", "mino.Piece", "The piece as it was fixed."),
    field("spin", "string?", "What `spin` answered; only in the first round."),
    field("rows", "integer[]",
      "The rows cleared, lowest first, as they lay. In `clear` itself, the rows that are full. If "
        .. "a hook inserts or removes rows, the engine follows them when it acts on this list."),
    field("cells", "integer", "How many cells were cleared."),
    field("lines", "integer", "The lines credited; 0 until `credit` has answered."),
    field("points", "integer", "What `score` answered; 0 until then."),
    field("chain", "integer", "The round, from 1."),
    field("empty", "boolean", "Whether the board has no cells left."),
    field("soft", "integer", "Rows that the piece was soft-dropped."),
    field("hard", "integer", "Rows that it was hard-dropped."),
  },
  { name = "TurnEvent", doc = "A turn.",
    field("piece", "mino.Piece",
      "In `turn`, a copy, turned in its box but not yet kicked. In `on.turn`, the live piece."),
    field("action", '"cw"|"ccw"|"flip"', "The key."),
    field("from", "mino.Orientation", "The orientation before."),
    field("to", "mino.Orientation", "The orientation after."),
  },
  { name = "SpinEvent", doc = "A piece is about to be fixed, straight after a turn.",
    field("piece", "mino.Piece", "The piece, which is not on the board yet."),
  },
  { name = "TopOutEvent", doc = "Something has happened that may end the game.",
    field("piece", "mino.Piece", "The piece concerned."),
    field("cause", '"block"|"overlap"|"lock"|"push"',
      "In that order: a new piece overlaps the stack; a piece was fixed over other cells; it was "
        .. "fixed with a cell above the visible rows; a script's write left cells or the piece "
        .. "without room."),
  },
  { name = "SpawnEvent", doc = "A piece has appeared.", LIVE,
    field("held", "boolean", "Whether a hold brought it."),
  },
  { name = "PressEvent", doc = "A key was pressed, or released.",
    field("action", "mino.Action", "The key, which may be one of `buttons`."),
  },
  { name = "AllowEvent", doc = "A key is about to act.",
    field("action", "mino.Action", "The key."),
    field("repeated", "boolean",
      "Whether it is no press but a held key: auto-repeat, soft drop, or a turn or hold on entry."),
  },
  {
    name = "ReceiveEvent",
    doc = "A message has arrived.",
    field("message", "table<any, any>", "A copy of what was sent."),
    field("from", "integer", "The seat that sent it."),
  },
  {
    name = "ShiftEvent", doc = "The piece has moved sideways.", LIVE,
    field("dx", "integer", "Columns; negative to the left."),
  },
  { name = "FallEvent", doc = "The piece has moved down.", LIVE,
    field("rows", "integer", "How far."),
    field("cause", "mino.Cause", "What moved it."),
  },
  { name = "HoldEvent", doc = "A piece was put on hold.",
    field("piece", "mino.Piece", "The piece that was put away."),
  },
  { name = "LevelEvent", doc = "The level has changed.",
    field("from", "integer", "The level before."),
  },
}

---@type engine.Class[]
local choices = {
  { name = "Motion", doc = "What `lock.policy` hears.",
    field("spawn", "", "A piece has appeared."),
    field("shift", "", "It has moved sideways, or a script has moved it but not down."),
    field("turn", "", "It has turned."),
    field("fall", "", "It has moved down, other than by a hard drop."),
    field("blocked", "", "A step down has failed. Said once for each cause until the piece moves."),
    field("land", "", "It has come to rest on something."),
    field("lift", "", "It no longer rests."),
  },
  { name = "Cause", doc = "What moved a piece down, or failed to.",
    field("gravity", "", "Gravity."),
    field("down", "", "Soft drop."),
    field("drop", "", "Hard drop."),
    field("sonic", "", "The drop that does not lock."),
    field("script", "", "`game:move` or `game:put`."),
  },
}

---The events that are no table.
local arguments = { Motion = "motion: mino.Motion, cause?: mino.Cause", Pen = "pen: mino.Pen" }

return {
  objects = { game, timer, piece }, tables = tables, choices = choices, arguments = arguments,
  pen = pen,
}
