-- A position that is given counts as if it had been played, and layers fit together.

local kit = require "support.kit"

local GARBAGE = kit.rows(10, "#########.")

test "Dig goes on from given garbage" {
  rules = "guideline+dig", board = GARBAGE,
  expect = { board = GARBAGE, stats = { garbage_left = 10 } },
}

test "and is won when that is gone" {
  rules = "guideline+dig", board = "###....###", queue = "I", inputs = "drop",
  expect = { won = true },
}

test "a board without garbage gets some" {
  rules = "guideline+dig", board = "OO........",
  expect = { over = false, stats = { garbage_left = 10 } },
}

test "Zen's sweep digs nothing" {
  rules = "guideline+dig+zen", queue = "OOOOOOIIO",
  inputs = ("drop "):rep(6) .. "left left left drop right drop right right right right drop",
  expect = { won = false, over = false, stats = { garbage_left = 10 } },
}

local HALF_SOLVED = "###L...###\n###L...###\n###LL..###"

test "Puzzle goes on from a given board, and deals only what is left" {
  rules = "guideline+puzzle", board = HALF_SOLVED, queue = "J",
  expect = { board = HALF_SOLVED, piece = "J", next = "O" },
}

test "a queue that is not the puzzle's is all that there is" {
  rules = "guideline+puzzle", queue = "TT", expect = { piece = "T", next = "T" },
}

test "Puzzle replaces what another mode has built" {
  rules = "guideline+dig+puzzle", expect = { board = kit.rows(3, "###....###") },
}

for _, rules in ipairs { "guideline+big+puzzle", "guideline+puzzle+big" } do
  test(rules .. " scales the picture") {
    rules = rules, expect = { board = kit.rows(6, "##........") },
  }
end

test "or says that it cannot" {
  rules = "guideline+puzzle+big", set = 'options.board={"..######.."}', fault = "needs more room",
}

test "under Cascade a given piece falls as one that was played" {
  rules = "guideline+cascade", queue = "IT", inputs = "drop",
  board = { "#OO.......", "#OO.......", "###....###", "#..#######" }, expect = { lines = 2 },
}

test "steering cannot keep a piece in play for ever" {
  rules = "tgm+steer+20g", queue = "TOOOOOOOOO", board = "####.#####",
  steps = { { "cw" .. (" wait 5 +right,cw -right wait 1 ccw left left"):rep(99), locked = 0 },
            { " wait 5 +right,cw -right wait 1 ccw left left", locked = 1 } },
}

test "20G gives a lock delay to rules that have none" {
  rules = "nes+20g", queue = "O", inputs = "wait 5 left wait 5 left",
  expect = { locked = 0, left = 2 },
}

-- Hooks that move rows while others are being cleared.

local function inserting(hook, after)
  return { [hook] = modify(function(old)
    return function(game, event)
      local answer = after and old(game, event)
      game:insert_row(0, "#########.")
      if after then return answer end
      return old(game, event)
    end
  end) }
end

for _, hook in ipairs { "clear", "credit", "settle" } do
  for _, after in ipairs { false, true } do
    test(("the full row goes if %s inserts one %s"):format(hook, after and "last" or "first")) {
      layer = inserting(hook, after), rules = "guideline", queue = "I", inputs = "drop",
      board = "T.........\n###....###", expect = { lines = 1, board = "T.........\n#########." },
    }
  end
end

test "so it does if one is removed" {
  rules = "guideline", queue = "I", inputs = "drop", board = "###....###\n.#########",
  layer = { clear = function(game, event) game:remove_row(0) return event.rows end },
  expect = { lines = 1, board = "" },
}

test "a script that has moved the list itself is believed" {
  rules = "guideline", queue = "I", inputs = "drop", board = "###....###",
  layer = { clear = function(game, event)
    game:insert_row(0, "#########.")
    event.rows[1] = event.rows[1] and event.rows[1] + 1
    return event.rows
  end },
  expect = { lines = 1, board = "#########." },
}

-- What changes nothing.

for name, touch in pairs {
  put = function(game) game:put(game.piece:copy()) end,
  move = function(game) game:move(0, 0) end,
} do
  test("a spin outlasts a " .. name .. " in place") {
    rules = "guideline+support/placed", set = kit.at(3, 0, "R"), queue = "T",
    board = "####......\n###...####\n####.#####", layer = { on = { turn = touch } },
    inputs = "cw drop", expect = { spin = "full", lines = 2 },
  }
  test("a " .. name .. " in place does not reset the lock timer") {
    rules = "guideline+support/placed", set = kit.at(4, 0, "0"), queue = "O",
    layer = { on = { tick = function(game) if game.locked == 0 then touch(game) end end } },
    steps = { { "wait 29", locked = 0 }, { "wait 1", locked = 1 } },
  }
end

test "a new piece gets an id that no cell has" {
  rules = "guideline", queue = "OO", inputs = "drop drop",
  layer = { on = {
    start = function(game) game:set(0, 0, { id = 1 }) end,
    lock = function(game)
      game.stats.own, game.stats.apart = game:cell(0, 0).id, game:cell(4, 0).id ~= 1
      game.stats.second = game:cell(4, 2) and game:cell(4, 2).id
    end,
  } },
  expect = { stats = { own = 1, apart = true, second = 2 } },
}

test "on.start chooses the first pieces" {
  rules = "guideline", queue = "OOOOOO",
  layer = { on = { start = function(game)
    game.next[1], game.next[3] = "I", "T"
    game.stats.read = game.next[3]
  end } },
  steps = { { "hold", hold = "I", piece = "O", stats = { read = "T" } }, { "drop", piece = "T" } },
}

-- Turns that a table forbids.

for name, kicks in pairs {
  all = "never", piece = { T = "never" }, turn = { ["0R"] = "never" },
  both = { T = { ["0R"] = "never" } },
} do
  test('"never" forbids a turn, by ' .. name) {
    rules = "guideline", layer = { kicks = kicks }, queue = "T",
    steps = { { "cw", orientation = "0" },
              { "ccw", orientation = (name == "turn" or name == "both") and "L" or "0" } },
  }
end

test "on entry too, and in a mirror" {
  rules = "guideline+support/no_right_turn+mirror", set = { "spawn.turn=true", "delays.entry=2" },
  queue = "OT", inputs = "drop +ccw wait 3", expect = { piece = "T", orientation = "0" },
}

test "an empty list still turns in place" {
  rules = "guideline", layer = { kicks = { T = {} } }, queue = "T", inputs = "cw",
  expect = { orientation = "R" },
}
