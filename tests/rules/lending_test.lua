-- One table serves every round if the hooks only borrow their event. No script may be able to tell.

local WELL = "###....###\n###....###\n#########."

---An I clears a row, and then an O clears none.
local function two_locks(layer, stats)
  return {
    layer = layer, board = WELL, queue = "IOT", inputs = "drop drop", expect = { stats = stats },
  }
end

local seen = ""

test "a borrowed event has each round's values" (two_locks({
  score = function(_, event) return 7 + event.lines end,
  on = { lock = function(game, event)
    seen = seen .. ("%s %d %d %d %d %d %d %s;"):format(event.piece.name, #event.rows, event.cells,
      event.lines, event.points, event.chain, event.soft, event.empty)
    game.stats.seen = seen
  end },
}, { seen = "I 1 10 1 8 1 0 false;O 0 0 0 7 1 0 false;" }))

test "a note in a borrowed event lasts for its round and no longer" (two_locks({
  score = function(_, event)
    if event.lines > 0 then event.note, event.spin = "noted", "made up" end
  end,
  on = { lock = function(game, event)
    game.stats[event.piece.name] = (event.note or "none") .. ", " .. (event.spin or "none")
  end },
}, { I = "noted, made up", O = "none, none" }))

local first

test "the piece and the rows of a borrowed event may be kept" (two_locks({
  on = { lock = function(game, event)
    first = first or { event.piece, event.rows }
    game.stats.first = first[1].name .. #first[2]
  end },
}, { first = "I1" }))

test "an event that is kept stays as it was" (two_locks({
  on = { lock = function(game, event)
    first = first or event
    game.stats.first = first.lines
  end },
}, { first = 1 }))

test "so does one that is kept on the hook's last line" (two_locks({
  on = { lock = function(game, event)
    game.stats.first = (first or { lines = event.lines }).lines
    first = first or event end },
}, { first = 1 }))

test "so does one that a closure holds" (two_locks({
  on = { lock = function(game, event)
    first = first or function() return event.lines end
    game.stats.first = first()
  end },
}, { first = 1 }))

test "so does one that comes as `...`" (two_locks({
  on = { lock = function(game, ...)
    first = first or ...
    game.stats.first = first.lines
  end },
}, { first = 1 }))

test "an event has the keys that no hook spells out" (two_locks({
  on = { lock = function(game, event) game.stats.cells = event["cel" .. "ls"] + game.locked end },
}, { cells = 2 }))

test "so has one that stands for the globals" (two_locks({
  on = { lock = function(game, _ENV) game.stats.chain = chain end }, -- luacheck: ignore
}, { chain = 1 }))

test "one hook that keeps the event is enough" (two_locks({
  score = function(_, event) first = first or event end,
  on = { lock = function(game, event) game.stats.both = first.lines .. event.lines end },
}, { both = "10" }))

test "a piece that is only read is each round's own" (two_locks({
  score = function(game, event)
    seen, event.piece.name = seen .. event.piece.name .. event.piece.bottom, "S"
    game.stats.seen = seen
  end,
}, { seen = "I1O1" }))

test "the vars of a piece stay its own" {
  layer = { vars = { mark = 0 }, on = {
    spawn = function(game) game.piece.vars.mark = game.locked + 1 end,
    lock = function(game, event)
      first = first or event.piece.vars
      game.stats.mark = first.mark
    end,
  } },
  queue = "OOO", inputs = "drop drop", expect = { stats = { mark = 1 } },
}
