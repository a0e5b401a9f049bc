---@meta _
-- Generated from scripts/engine/ by `make test ONLY=generated UPDATE=1`.
-- luacheck: ignore

---Ticks, or a time such as "500ms" or "0.5s".
---@alias mino.Delay number|string

---"500ms" or "48 ticks" a row; "4/256G" or "20G" rows a tick.
---@alias mino.Speed string

---"#ffaa00", "#FA0", { 255, 170, 0 } or 0xffaa00.
---@alias mino.Color string|integer|integer[]

---{ x, y }, with x to the right and y up.
---@alias mino.Offset integer[]

---Rows from the top, "#" for a cell and "." for none: a list, or one long string.
---@alias mino.Picture string|string[]

---A piece as a dealer names it, perhaps with colours for all its cells or for its letters.
---@alias mino.Dealt string|{ name: string, color?: mino.Color, colors?: table<string, mino.Color> }

---The offsets that a turn tries.
---@alias mino.KickList mino.Offset[]|"never"

---One list of offsets, or a list for each turn such as ["0R"].
---@alias mino.KickTable mino.KickList|table<string, mino.KickList|false|mino.Change>

---One table for all pieces, or one by the name of each and `all` for the rest.
---@alias mino.Kicks mino.KickTable|table<string, mino.KickTable|false|mino.Change>

---What `replace` and `modify` return.
---@class (exact) mino.Change: userdata

---No value has this type, so a key that the rules lack is flagged.
---@class (exact) mino.NoSuchKey
---@field no_such_key true

---This table in place of what was inherited, rather than merged with it.
---@param value table
---@return mino.Change
function replace(value) end

---What the function makes of the inherited value.
---@param change fun(old: any, rules: table): any
---@return mino.Change
function modify(change) end

---A list of so many items, each drawn as by `list[math.random(#list)]`.
---@generic T
---@param list T[]
---@param count integer
---@return T[]
function math.sample(list, count) end

---A copy of a list, in a random order.
---@generic T
---@param list T[]
---@return T[]
function math.shuffled(list) end

---@alias mino.Action "left"|"right"|"down"|"drop"|"sonic"|"cw"|"ccw"|"flip"|"hold"|string
---@alias mino.Orientation "0"|"R"|"2"|"L"
---@alias mino.Dealer fun(game: mino.Game): mino.Dealt|mino.Dealt[]|nil
---@alias mino.Policy fun(game: mino.Game, motion: mino.Motion, cause?: mino.Cause)
---@alias mino.Scorer fun(game: mino.Game, event: mino.LockEvent): integer?
---@alias mino.Spinner fun(game: mino.Game, event: mino.SpinEvent): string|false|nil
---@alias mino.Turner fun(game: mino.Game, event: mino.TurnEvent): mino.Piece|boolean|nil

---What `lock.policy` hears.
---@alias mino.Motion
---| "spawn" # A piece has appeared.
---| "shift" # It has moved sideways, or a script has moved it but not down.
---| "turn" # It has turned.
---| "fall" # It has moved down, other than by a hard drop.
---| "blocked" # A step down has failed. Said once for each cause until the piece moves.
---| "land" # It has come to rest on something.
---| "lift" # It no longer rests.

---What moved a piece down, or failed to.
---@alias mino.Cause
---| "gravity" # Gravity.
---| "down" # Soft drop.
---| "drop" # Hard drop.
---| "sonic" # The drop that does not lock.
---| "script" # `game:move` or `game:put`.

---The game in play: the first argument of every hook.
---@class (exact) mino.Game
---@field rules table # The merged rules: `game.rules.lock.resets`. Like the next and `pieces`, it is only to be read, and `mino check` warns of a write.
---@field options table<string, any> # The same as `game.rules.options`.
---@field width integer # Columns, as they are now.
---@field height integer # Visible rows, likewise.
---@field pieces string[] # The names of all the pieces but the spare ones, sorted.
---@field tick integer # The tick under way; 0 before the first.
---@field locked integer # Pieces fixed so far.
---@field score integer # Points so far.
---@field lines integer # Lines credited so far.
---@field level integer # A change runs `on.level`, and has gravity asked for again.
---@field stats table<string, string|number|boolean|nil> # Up to 12 named values that the window shows and the JSON carries. Nil removes one. A name or text holds 47 bytes.
---@field piece mino.Piece # The live piece. Nil between pieces, as in `on.lock`.
---@field next string[] # The names in the preview. `game.next[1] = "I"` changes one. In `on.start` none has been dealt yet, and that chooses the first piece.
---@field hold string? # The name of the held piece.
---@field can_hold boolean # False from a hold until the next piece.
---@field ghost boolean # Whether the window shows the ghost just now.
---@field top integer # The height of the stack: this row and all above it are empty.
---@field phase "falling"|"clearing"|"entry"|"over" # Whether a piece is in play, or why not.
---@field charge integer # The held direction's ticks toward auto-repeat; else 0.
---@field fall_count integer # The ticks that gravity has counted toward the next row. Below 0 it is a wait.
---@field delay integer # The ticks left of the entry or clear delay, or 0. It can be set to any delay while one runs, and in `on.start` to put off the first piece.
---@field given boolean # Whether the game began from a position: `--board`, a paste or a reload. `on.start` sees it.
---@field seat integer # Which seat of the match this game has, from 1.
---@field seats integer # How many there are; 1 when playing alone.
---@field kept table<any, any> # A table of the scripts' own that outlasts a live reload, as variables do not. Numbers, strings, booleans and tables of them, four deep, are there again by `on.start`.
---@field timer mino.Timer # The lock timer.
---@field won boolean # Whether the game has ended in a win.
---@field reason string? # Why the game has ended; nil while it goes on.
---@field filled fun(self: mino.Game, x: integer, y: integer): boolean # Whether a cell is taken. Walls, the floor and a ceiling are; the live piece's cells are not.
---@field cell fun(self: mino.Game, x: integer, y: integer): mino.Cell? # A copy of a fixed cell, or nil for none.
---@field set fun(self: mino.Game, x: integer, y: integer, cell: string|boolean|table|nil) # Writes a cell: a piece's name or letter, "#" for garbage, nil for none, or a table with any of `piece`, `color`, `id`, `age` and `tag`. A live piece in the way is lifted. Off the board it does nothing. A row that it fills clears at the next lock.
---@field insert_row fun(self: mino.Game, y: integer, row?: string) # Pushes row y and all above it up by one. The new row is empty, or text such as "###.######".
---@field remove_row fun(self: mino.Game, y: integer) # Takes a row out; all above it move down. It earns nothing.
---@field resize fun(self: mino.Game, width: integer, height: integer) # Changes the board's columns and visible rows. Cells keep their places, and those cut off go; if that is at the top, `top_out` hears "push". Pieces appear at the new top centre.
---@field held fun(self: mino.Game, action: mino.Action): boolean # Whether a key is down.
---@field pressed fun(self: mino.Game, action: mino.Action): boolean # Whether a key goes down in this tick, before or after the press under way.
---@field released fun(self: mino.Game, action: mino.Action): boolean # Likewise, whether it comes up.
---@field act fun(self: mino.Game, action: mino.Action) # Does what a press would, once this hook has returned, even if the action is off. `allow` is not asked and `on.press` does not hear it. Up to 64 can be waiting.
---@field move fun(self: mino.Game, dx: integer, dy: integer): boolean # Moves the live piece, if it fits there.
---@field put fun(self: mino.Game, piece: mino.Piece): boolean # Makes this the live piece, if it fits and one is in play. Put where it is, only its `vars` change.
---@field new_piece fun(self: mino.Game, name: string): mino.Piece # A piece as it would appear, that can be changed.
---@field paint fun(self: mino.Game, place: "live"|"hold"|integer, colors: { color?: mino.Color, colors?: table }) # Gives the piece there, or at that place in the preview, colours as a dealer would. Setting `next` or `hold` gives it its own again.
---@field lock fun(self: mino.Game) # Fixes the live piece where it is, once this hook has returned.
---@field retime fun(self: mino.Game) # Has `gravity` and `lock.delay` asked for again.
---@field after fun(self: mino.Game, delay: mino.Delay, run: fun(game: mino.Game)) # Calls a function once, after the delay: a bare number is ticks, and 0 is the end of this tick. Up to 256 can be waiting.
---@field ticks fun(self: mino.Game, delay: mino.Delay): integer # A delay in ticks, at these rules' rate.
---@field send fun(self: mino.Game, message: table, seat?: integer) # Sends a flat table of numbers, strings and booleans to a seat, or to all the others. It arrives in a later tick, in the order sent. Up to 64 in a tick, of 1000 bytes each.
---@field announce fun(self: mino.Game, text: string, rank?: integer) # Shows a call-out of up to 95 bytes. The highest rank stands first and is never dropped: 1 is a detail, 2 is usual, 3 makes the board glow, and 4 is a banner. With a rank it is silent.
---@field sound fun(self: mino.Game, name: string, pitch?: integer) # Plays shift, turn, hold, lock, drop, clear, announce, level, countdown, lose, win, menu, quad, spin, combo, streak, break, perfect, attack, alert, garbage or danger, up to 24 semitones higher or lower.
---@field win fun(self: mino.Game, reason?: string) # Ends the game as won. A reason holds 47 bytes.
---@field lose fun(self: mino.Game, reason?: string) # Ends the game as lost.

---`game.timer` fixes the piece when it runs out. A new piece finds it stopped and zeroed.
---@class (exact) mino.Timer
---@field running boolean # Whether it is counting down.
---@field paused boolean # Whether it is waiting to be resumed.
---@field stopped boolean # Whether it is neither.
---@field left integer # The ticks that it has left.
---@field delay integer # `lock.delay`, in ticks.
---@field resets integer # A count for the policy's own use, which the inspector shows.
---@field mark integer # Another number for the policy's own use.
---@field lifts integer # A third, with which `mino.lock` counts upward kicks.
---@field start fun(self: mino.Timer, delay?: mino.Delay) # Starts it afresh, with this delay or else `lock.delay`.
---@field pause fun(self: mino.Timer) # Halts it, if it is running.
---@field resume fun(self: mino.Timer) # Lets it go on, if it is paused.
---@field stop fun(self: mino.Timer) # Calls it off.

---A piece somewhere on the board. Of the live piece only `vars` can be set; to move it, use `game:move`, or change a copy and give that to `game:put`.
---@class (exact) mino.Piece
---@field name string # Which piece it is.
---@field x integer # The left column of its box.
---@field y integer # The bottom row of its box.
---@field orientation mino.Orientation # How it is turned.
---@field size integer # The side of its box, in cells.
---@field bottom integer # The row of its lowest cell.
---@field resting boolean # Whether it cannot move down.
---@field kick_x integer # How far right its last movement kicked it; 0 if that was no turn.
---@field kick_y integer # The same, upward.
---@field vars table<string, integer> # The integers that the rules declare under `vars`.
---@field cells fun(self: mino.Piece): mino.Point[] # Its cells, by column from the left and then from the bottom. If it has letters, or the dealer colours pieces, each also has the `color` that it would have as the live piece.
---@field fits fun(self: mino.Piece, dx?: integer, dy?: integer): boolean # Whether it has room where it is, or moved.
---@field kick fun(self: mino.Piece, offsets?: mino.Offset[]): mino.Piece? # Moves it by the first offset at which it fits and returns it, or returns nil. Inside `turn`, the offsets are by default those of `kicks`.
---@field turned fun(self: mino.Piece, action: "cw"|"ccw"|"flip"): mino.Piece? # A copy as that key would leave it under these rules, or nil if the turn fails.
---@field copy fun(self: mino.Piece): mino.Piece # A copy that can be changed.

---What `on.draw` draws with, in the board's coordinates, which may be fractions. A colour may be a piece's name, or nil for the usual one. An opacity is from 0 to 1. A shape is a piece, a list of `{ x, y }`, or nil for none.
---@class (exact) mino.Pen
---@field cell fun(self: mino.Pen, x: number, y: number, color?: mino.Color, opacity?: number) # A tile, over the stack and under the live piece.
---@field piece fun(self: mino.Pen, shape: mino.Piece|table[]|nil, color?: mino.Color, opacity?: number) # A tile for each of its cells, by default in their own colours.
---@field outline fun(self: mino.Pen, shape: mino.Piece|table[]|nil, color?: mino.Color, opacity?: number) # A line around its cells.
---@field text fun(self: mino.Pen, x: number, y: number, text: string|number, color?: mino.Color, size?: number) # One line of up to 95 bytes, centred on the cell, over all else. Its size is 0.7 of a cell.
---@field figure fun(self: mino.Pen, label: string|mino.Piece, value: string|number, color?: mino.Color) # A value in the side panel, under those drawn before it.
---@field meter fun(self: mino.Pen, label: string, share: number, color?: mino.Color, text?: string|number) # A bar in the side panel, filled from 0 to 1, with a text beside its label.
---@field hide fun(self: mino.Pen, part: string) # Hides preview, hold, score, level, lines, time, pace, danger (the warning), or one of `game.stats`.
---@field restyle fun(self: mino.Pen, part: "hold"|"preview"|integer, color?: mino.Color, opacity?: number) # Changes the look of the held piece, the whole preview, or its piece at a place from 1.

---A place on the board.
---@class mino.Point
---@field x integer # The column.
---@field y integer # The row.
---@field [string] any

---What `game:cell` returns.
---@class mino.Cell
---@field x integer # The column.
---@field y integer # The row.
---@field piece string? # The name of the piece that it came from; nil for garbage.
---@field color integer # Its colour, as 0xRRGGBB.
---@field id integer # The same for all cells of one fixed piece; 0 for other cells. A new piece never gets one that is on the board. Writing a piece's id joins the cell to it, so number things of your own from 1000000000.
---@field age integer # Ticks since it was fixed.
---@field tag integer # The script's own number, of 32 bits; 0 until `game:set` gives one.
---@field [string] any

---A cell that is about to be drawn.
---@class (exact) mino.StyleEvent
---@field role "fixed"|"live"|"ghost" # What it is a part of.
---@field x integer # The column.
---@field y integer # The row.
---@field piece string? # The name of the piece that it came from; nil for garbage.
---@field color integer # Its colour, as 0xRRGGBB.
---@field id integer # The same for all cells of one fixed piece; 0 for other cells. A new piece never gets one that is on the board. Writing a piece's id joins the cell to it, so number things of your own from 1000000000.
---@field age integer # Ticks since it was fixed.
---@field tag integer # The script's own number, of 32 bits; 0 until `game:set` gives one.

---One round of clearing after a lock. Its hooks run in the order `clear`, `credit`, `settle`, `score`, `on.lock`, `on.clear`, `delays.clear`, `delays.entry`. All get the same table, so one can leave a field for the next.
---@class mino.LockEvent
---@field piece mino.Piece # The piece as it was fixed.
---@field spin string? # What `spin` answered; only in the first round.
---@field rows integer[] # The rows cleared, lowest first, as they lay. In `clear` itself, the rows that are full. If a hook inserts or removes rows, the engine follows them when it acts on this list.
---@field cells integer # How many cells were cleared.
---@field lines integer # The lines credited; 0 until `credit` has answered.
---@field points integer # What `score` answered; 0 until then.
---@field chain integer # The round, from 1.
---@field empty boolean # Whether the board has no cells left.
---@field soft integer # Rows that the piece was soft-dropped.
---@field hard integer # Rows that it was hard-dropped.
---@field [string] any

---A turn.
---@class (exact) mino.TurnEvent
---@field piece mino.Piece # In `turn`, a copy, turned in its box but not yet kicked. In `on.turn`, the live piece.
---@field action "cw"|"ccw"|"flip" # The key.
---@field from mino.Orientation # The orientation before.
---@field to mino.Orientation # The orientation after.

---A piece is about to be fixed, straight after a turn.
---@class (exact) mino.SpinEvent
---@field piece mino.Piece # The piece, which is not on the board yet.

---Something has happened that may end the game.
---@class (exact) mino.TopOutEvent
---@field piece mino.Piece # The piece concerned.
---@field cause "block"|"overlap"|"lock"|"push" # In that order: a new piece overlaps the stack; a piece was fixed over other cells; it was fixed with a cell above the visible rows; a script's write left cells or the piece without room.

---A piece has appeared.
---@class (exact) mino.SpawnEvent
---@field piece mino.Piece # The live piece.
---@field held boolean # Whether a hold brought it.

---A key was pressed, or released.
---@class (exact) mino.PressEvent
---@field action mino.Action # The key, which may be one of `buttons`.

---A key is about to act.
---@class (exact) mino.AllowEvent
---@field action mino.Action # The key.
---@field repeated boolean # Whether it is no press but a held key: auto-repeat, soft drop, or a turn or hold on entry.

---A message has arrived.
---@class (exact) mino.ReceiveEvent
---@field message table<any, any> # A copy of what was sent.
---@field from integer # The seat that sent it.

---The piece has moved sideways.
---@class (exact) mino.ShiftEvent
---@field piece mino.Piece # The live piece.
---@field dx integer # Columns; negative to the left.

---The piece has moved down.
---@class (exact) mino.FallEvent
---@field piece mino.Piece # The live piece.
---@field rows integer # How far.
---@field cause mino.Cause # What moved it.

---A piece was put on hold.
---@class (exact) mino.HoldEvent
---@field piece mino.Piece # The piece that was put away.

---The level has changed.
---@class (exact) mino.LevelEvent
---@field from integer # The level before.

---@class (exact) mino.rules.menu
---@field label? string|mino.Change # What the window calls it. By default its name.
---@field min? integer|mino.Change # The start of a range.
---@field max? integer|mino.Change # Its end.
---@field step? integer|mino.Change # Its step, if that is not 1.
---@field choices? (any)[]|mino.Change # Numbers or strings, in place of a range. With neither, the option is a switch.
---@field [string] mino.NoSuchKey

---@class (exact) mino.rules.board
---@field width? integer|mino.Change # Columns. Default: `10`.
---@field height? integer|mino.Change # Visible rows. Default: `20`.
---@field hidden? integer|mino.Change # Rows above those, which keep cells too. Default: `20`.
---@field ceiling? boolean|mino.Change # Whether the top of the hidden rows is solid. If not, cells fixed above it are discarded. Default: `false`.
---@field [string] mino.NoSuchKey

---@class (exact) mino.rules.pieces
---@field shape? mino.Picture|mino.Change # A picture of orientation 0, at most 8 x 8. The others are turned inside its box.
---@field shapes? mino.Picture|mino.Picture[]|mino.Change # 1, 2 or 4 pictures in the order 0, R, 2, L: in a list, or side by side in one.
---@field color? mino.Color|mino.Change # The colour of its cells. Default: `"#9aa3b2"`.
---@field colors? table<string, mino.Color|false|mino.Change>|mino.Change # Colours by small letter. In its picture those letters are cells, and turn with it.
---@field scale? integer|mino.Change # In place of the rules' `scale`.
---@field like? string|mino.Change # A piece whose kicks it takes if it has none, and that the libraries take it for.
---@field spare? boolean|mino.Change # Whether it is left out of `game.pieces`, and so is dealt only by name.
---@field letter? string|mino.Change # The character for it in boards and queues. By default the first of its name.
---@field spawn? mino.Offset|mino.Change # Moves this piece's spawn place by `{ x, y }`.
---@field [string] mino.NoSuchKey

---@class (exact) mino.rules.spawn
---@field place? "inside"|"above"|mino.Change # Whether its cells lie just inside the visible rows or just above them. Default: `"inside"`.
---@field lean? "left"|"right"|mino.Change # The side that it takes if it cannot be centred exactly. Default: `"left"`.
---@field offset? mino.Offset|mino.Change # Moves every spawn place. Default: `{ 0, 0 }`.
---@field gravity? "restart"|"at_once"|"beat"|mino.Change # Gravity's count restarts; restarts and acts on the spawn tick; or keeps its beat. Default: `"restart"`.
---@field turn? boolean|mino.Change # Whether a held turn key turns the new piece, without kicks. Default: `false`.
---@field hold? boolean|mino.Change # Whether a held hold key swaps the new piece. Default: `false`.
---@field [string] mino.NoSuchKey

---@class (exact) mino.rules.actions
---@field left? boolean|mino.Change # Shift left. Default: `true`.
---@field right? boolean|mino.Change # Shift right. Default: `true`.
---@field down? boolean|mino.Change # Soft drop. Default: `true`.
---@field drop? boolean|mino.Change # Hard drop, which locks. Default: `true`.
---@field sonic? boolean|mino.Change # A drop that does not lock. Default: `false`.
---@field cw? boolean|mino.Change # Turn clockwise. Default: `true`.
---@field ccw? boolean|mino.Change # Turn counter-clockwise. Default: `true`.
---@field flip? boolean|mino.Change # Half turn. Default: `false`.
---@field hold? boolean|mino.Change # Swap with the held piece, once until the next lock. Default: `false`.
---@field [string] mino.NoSuchKey

---@class (exact) mino.rules.buttons
---@field label? string|mino.Change # What the window calls it. By default its name.
---@field key? string|mino.Change # The key that it has at first, such as "V" or "Tab".
---@field [string] mino.NoSuchKey

---@class (exact) mino.rules.lock
---@field policy? mino.Policy|mino.Change # Hears what happens to the piece, and runs `game.timer` or calls `game:lock()`.
---@field delay? mino.Delay|(fun(game: mino.Game): mino.Delay)|mino.Change # What `timer:start()` counts down. A function is asked along with gravity. Default: `"500ms"`.
---@field resets? integer|false|mino.Change # How often `move_reset` restarts the timer; false for no limit. Default: `15`.
---@field [string] mino.NoSuchKey

---@class (exact) mino.rules.delays
---@field entry? mino.Delay|(fun(game: mino.Game, event: mino.LockEvent): mino.Delay)|mino.Change # Before each piece but the first. Default: `0`.
---@field clear? mino.Delay|(fun(game: mino.Game, event: mino.LockEvent): mino.Delay)|mino.Change # After each round of clearing, before the entry delay. Default: `0`.
---@field [string] mino.NoSuchKey

---@class (exact) mino.rules.handling
---@field das? mino.Delay|(fun(game: mino.Game): mino.Delay)|mino.Change # From a press to its first repeat. A function is asked along with gravity. Default: `"167ms"`.
---@field arr? mino.Delay|(fun(game: mino.Game): mino.Delay)|mino.Change # Between repeats; 0 goes to the wall. A function is asked likewise. Default: `"33ms"`.
---@field soft_drop? mino.Speed|(fun(game: mino.Game): mino.Speed)|mino.Change # The speed while Down is held. A function is asked likewise. Default: `"0.5G"`.
---@field cut? mino.Delay|mino.Change # No repeats for this long after a spawn. Default: `0`.
---@field guard? mino.Delay|mino.Change # No hard drop for this long after a piece locks by itself. Default: `0`.
---@field exact? boolean|mino.Change # Whether `das` and `arr` keep their fractions of a tick, and count from the moment of a key within its tick. What a function answers is still rounded.
---@field fixed? boolean|mino.Change # Whether the player's settings are ignored. Default: `false`.
---@field wall_charge? boolean|mino.Change # Whether a blocked shift charges auto-repeat in full. Default: `false`.
---@field keep_charge? boolean|mino.Change # Whether both directions share one charge, which stands still between pieces. Default: `false`.
---@field mutes? table<mino.Action, (mino.Action)[]|false|mino.Change>|mino.Change # What each action silences while it is held: `{ down = { "left", "right" } }`.
---@field [string] mino.NoSuchKey

---@class (exact) mino.rules.soft_drop
---@field tap? boolean|mino.Change # Whether the press itself is a step. Default: `true`.
---@field wait? mino.Delay|mino.Change # An extra pause before the first repeat. Default: `0`.
---@field carry? boolean|mino.Change # Whether it goes on with the next piece, or needs a new press. Default: `true`.
---@field adds? boolean|mino.Change # Whether its rows come on top of gravity's in the same tick. Default: `true`.
---@field [string] mino.NoSuchKey

---@class (exact) mino.rules.on
---@field start? (fun(game: mino.Game))|table<string, (fun(game: mino.Game))|false|mino.Change>|mino.Change # The game begins. No piece is in play yet.
---@field spawn? (fun(game: mino.Game, event: mino.SpawnEvent))|table<string, (fun(game: mino.Game, event: mino.SpawnEvent))|false|mino.Change>|mino.Change # A piece has appeared.
---@field press? (fun(game: mino.Game, event: mino.PressEvent))|table<string, (fun(game: mino.Game, event: mino.PressEvent))|false|mino.Change>|mino.Change # A key was pressed, and is about to act. An action that is off, or refused, is not heard.
---@field release? (fun(game: mino.Game, event: mino.PressEvent))|table<string, (fun(game: mino.Game, event: mino.PressEvent))|false|mino.Change>|mino.Change # A key that was down has come up.
---@field shift? (fun(game: mino.Game, event: mino.ShiftEvent))|table<string, (fun(game: mino.Game, event: mino.ShiftEvent))|false|mino.Change>|mino.Change # The piece has moved sideways.
---@field turn? (fun(game: mino.Game, event: mino.TurnEvent))|table<string, (fun(game: mino.Game, event: mino.TurnEvent))|false|mino.Change>|mino.Change # The piece has turned.
---@field fall? (fun(game: mino.Game, event: mino.FallEvent))|table<string, (fun(game: mino.Game, event: mino.FallEvent))|false|mino.Change>|mino.Change # The piece has moved down.
---@field hold? (fun(game: mino.Game, event: mino.HoldEvent))|table<string, (fun(game: mino.Game, event: mino.HoldEvent))|false|mino.Change>|mino.Change # A piece was put on hold.
---@field lock? (fun(game: mino.Game, event: mino.LockEvent))|table<string, (fun(game: mino.Game, event: mino.LockEvent))|false|mino.Change>|mino.Change # A piece was fixed, and its first round of clearing is scored.
---@field clear? (fun(game: mino.Game, event: mino.LockEvent))|table<string, (fun(game: mino.Game, event: mino.LockEvent))|false|mino.Change>|mino.Change # A round has cleared something.
---@field level? (fun(game: mino.Game, event: mino.LevelEvent))|table<string, (fun(game: mino.Game, event: mino.LevelEvent))|false|mino.Change>|mino.Change # `game.level` has changed.
---@field tick? (fun(game: mino.Game))|table<string, (fun(game: mino.Game))|false|mino.Change>|mino.Change # A tick ends.
---@field over? (fun(game: mino.Game))|table<string, (fun(game: mino.Game))|false|mino.Change>|mino.Change # The game has ended.
---@field receive? (fun(game: mino.Game, event: mino.ReceiveEvent))|table<string, (fun(game: mino.Game, event: mino.ReceiveEvent))|false|mino.Change>|mino.Change # A message from `game:send` has arrived, at the start of a tick.
---@field late? (fun(game: mino.Game, event: mino.ReceiveEvent))|table<string, (fun(game: mino.Game, event: mino.ReceiveEvent))|false|mino.Change>|mino.Change # One has arrived after the game ended. Here `game:win` and `game:lose` change the result, and nothing can be sent.
---@field draw? (fun(game: mino.Game, pen: mino.Pen))|table<string, (fun(game: mino.Game, pen: mino.Pen))|false|mino.Change>|mino.Change # The window draws a frame. Whatever it changes is undone.
---@field [string] mino.NoSuchKey

---@class (exact) mino.rules.theme
---@field board? mino.Color|mino.Change # Empty cells. Default: `"#0a0c12"`.
---@field grid? mino.Color|mino.Change # The lines between them. Default: `"#181c27"`.
---@field wall? mino.Color|mino.Change # The frame. Default: `"#39425a"`.
---@field garbage? mino.Color|mino.Change # Cells of no piece. Default: `"#737b8c"`.
---@field outline? mino.Color|false|mino.Change # A line around the live piece's cells. Default: `false`.
---@field [string] mino.NoSuchKey

---@class (exact) mino.Rules
---@field api? integer # The version of this contract that the file was written for.
---@field kind? "rules"|"mode"|"mod"|"layer" # A "rules" file is a whole game. All others are layers; menus list a "mode" apart.
---@field extends? string|string[] # What lies under this file: a name, a path relative to it, or a list of them.
---@field name? string # What menus call it.
---@field description? string # A sentence for menus.
---@field options? table<string, any>|mino.Change # A script's own tunable values, for `--set`, `modify` and `game.options`.
---@field menu? table<string, mino.rules.menu|false|mino.Change>|mino.Change # Those of `options` that a player can set in the window, by name.
---@field board? mino.rules.board|mino.Change # The grid.
---@field pieces? table<string, mino.rules.pieces|false|mino.Change>|mino.Change # The pieces, by name.
---@field scale? integer|mino.Change # Cells to each side of a piece's block. Kicks and spawn offsets grow with it. Default: `1`.
---@field step? integer|mino.Change # Columns to a shift. Default: `1`.
---@field spawn? mino.rules.spawn|mino.Change # How a piece appears, at the top centre.
---@field deal? mino.Dealer|false|mino.Change # Answers with the next piece, a list of up to 256, or nothing at the end. A piece is a name, or `{ name = "T", color = "#f00", colors = { a = "#00f" } }` with either or both. With false the game goes on without pieces.
---@field preview? integer|mino.Change # Next pieces shown. Default: `1`.
---@field actions? mino.rules.actions|mino.Change # What the player may do.
---@field buttons? table<string, mino.rules.buttons|false|mino.Change>|mino.Change # Actions of your own, by name. They do what `on.press` and `on.release` make of them.
---@field allow? (fun(game: mino.Game, event: mino.AllowEvent): boolean?)|false|mino.Change # Asked before a key acts, at its press and at each repeat. False refuses that once.
---@field kicks? mino.Kicks|mino.Change # Offsets that a turn tries in order: one list, one for each turn, or either by piece. Default: `{ { 0, 0 } }`.
---@field turn? mino.Turner|false|mino.Change # Owns the whole turn: answers with the piece as it ends up. It fails on nothing, or on a piece that does not fit. Pure. Default: `false`.
---@field spin? mino.Spinner|false|mino.Change # Names the spin, if any, of a piece that locks straight after a turn. Pure. Default: `false`.
---@field vars? table<string, integer|false|mino.Change>|mino.Change # Integers that each piece carries as `piece.vars`, with their starting values.
---@field rate? number|mino.Change # Ticks a second. Default: `60`.
---@field order? ("keys"|"shift"|"turn"|"repeat"|"gravity")[]|mino.Change # The stages of a tick, before its timers. "shift" and "turn" take those presses out of "keys", and 20G does not act between them. A held Down acts with "gravity". Default: `{ "keys", "repeat", "gravity" }`.
---@field gravity? mino.Speed|(fun(game: mino.Game): mino.Speed)|mino.Change # How fast a piece falls. Its count runs while the piece rests too. A function is asked at each spawn and change of level. Default: `"1s"`.
---@field lock? mino.rules.lock|mino.Change # When a piece is fixed.
---@field delays? mino.rules.delays|mino.Change # Pauses between pieces.
---@field handling? mino.rules.handling|mino.Change # Held keys. A player's settings replace the first six, unless they are `fixed`.
---@field soft_drop? mino.rules.soft_drop|mino.Change # The Down key.
---@field clear? boolean|(fun(game: mino.Game, event: mino.LockEvent): integer[]|table[]|nil)|mino.Change # Whether full rows clear. A function answers with a list of rows and `{ x, y }` cells. Default: `true`.
---@field settle? (fun(game: mino.Game, event: mino.LockEvent): boolean?)|false|mino.Change # Moves what is left after a clear, in place of closing the rows. True asks for another round. Default: `false`.
---@field credit? (fun(game: mino.Game, event: mino.LockEvent): integer?)|false|mino.Change # Answers with the lines that a clear counts as, in place of its number of rows. Default: `false`.
---@field score? mino.Scorer|false|mino.Change # Answers with the points for a lock, and for each further round of a chain. Default: `false`.
---@field level? integer|mino.Change # The level at the start. Default: `1`.
---@field goal? string|mino.Change # What a bot plays for: "lines", the name of one of `game.stats`, or by default "score".
---@field top_out? (fun(game: mino.Game, event: mino.TopOutEvent): boolean?)|false|mino.Change # Answers whether the game ends. With none it does, for every cause but "lock". Default: `false`.
---@field on? mino.rules.on|mino.Change # Listeners: a function, or several by name.
---@field ghost? boolean|mino.Change # Whether the window shows where the piece would land. Default: `true`.
---@field style? (fun(game: mino.Game, event: mino.StyleEvent): mino.Color|false|nil, number?)|false|mino.Change # Answers with a cell's colour and its opacity from 0 to 1; nil leaves either alone. Default: `false`.
---@field theme? mino.rules.theme|mino.Change # The window's colours.
---@field countdown? mino.Delay|mino.Change # How long the window counts down before the first tick. Default: `0`.
---@field record? "score"|"time"|mino.Change # What makes a record: the highest score, or the quickest win. Default: `"score"`.
---@field figure? string|mino.Change # What the window shows largest: "score", "level", "lines", "time", "pace" or one of `game.stats`, by which a race is then split. With none, what makes a record.
---@field [string] mino.NoSuchKey
