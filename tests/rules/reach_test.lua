-- What scripts can do to keys, gravity's count and the delays.

local kit = require "support.kit"

local guideline = kit.tests_of(test, "guideline")

local function counting(game, name) game.stats[name] = (game.stats[name] or 0) + 1 end

guideline "allow refuses a press, which on.press does not hear" {
  layer = {
    allow = function(_, event) if event.action == "cw" then return false end end,
    on = { press = function(game) counting(game, "heard") end },
  },
  queue = "T", inputs = "cw cw ccw", expect = { orientation = "L", stats = { heard = 1 } },
}

for _, arr in ipairs { 0, 2 } do
  guideline("it is asked at each repeat, with an ARR of " .. arr) {
    layer = { allow = function(game) return game.piece:cells()[1].x > 2 end },
    set = "handling.arr=" .. arr, queue = "O", inputs = "+left wait 30", expect = { left = 2 },
  }
end

guideline "a refused press still holds the key" {
  layer = { allow = function(_, event) return event.repeated end },
  queue = "O", inputs = "+down wait 5", expect = { bottom = 17 },
}

guideline "Down's repeats can be refused" {
  layer = { allow = function(_, event) return not event.repeated end },
  queue = "O", inputs = "+down wait 20", expect = { bottom = 18 },
}

guideline "it is asked about a turn or hold on entry" {
  layer = { allow = function(_, event) return event.action == "drop" end },
  set = { "spawn.turn=true", "spawn.hold=true", "delays.entry=2" }, queue = "OT",
  inputs = "drop +cw +hold wait 3", expect = { piece = "T", orientation = "0", hold = false },
}

guideline "modify wraps an allow that is not there" {
  layer = { allow = modify(function(old)
    return function(game, event) return event.action ~= "left" and old(game, event) end
  end) },
  queue = "O", inputs = "left right", expect = { left = 5 },
}

guideline "act swaps two keys, unasked and in order" {
  layer = { allow = function(game, event)
    game:act(event.action == "left" and "right" or "left")
    game:act("drop")
    return false
  end },
  queue = "O", inputs = "left", expect = { board = kit.rows(2, ".....OO...") },
}

guideline "act works on the first piece, even if the action is off" {
  layer = { on = { start = function(game) game:act("flip") end } },
  queue = "T", expect = { orientation = "2" },
}

guideline "too many acts are a fault" {
  layer = { on = { start = function(game) for _ = 1, 65 do game:act("left") end end } },
  fault = "the limit is 64 actions",
}

guideline "pressed and released tell of the whole tick, and of no other" {
  layer = { on = {
    press = function(game) if game:pressed("cw") then counting(game, "with_cw") end end,
    tick = function(game) if game:released("left") then counting(game, "up") end end,
  } },
  inputs = "left,cw right +left wait 5 -left wait 5", expect = { stats = { with_cw = 2, up = 2 } },
}

guideline "fall_count reads in ticks" {
  layer = { on = { tick = function(game) game.stats.count = game.fall_count end } },
  set = "gravity=3/256G", inputs = "wait 7", expect = { stats = { count = 7 } },
}

guideline "below 0 it is a wait, whatever the speed becomes" {
  layer = {
    gravity = function(game) return game.level == 1 and "100 ticks" or "2 ticks" end,
    on = { spawn = function(game) game.fall_count, game.level = -10, 2 end },
  },
  queue = "O", steps = { { "wait 11", bottom = 19 }, { "wait 1", bottom = 18 } },
}

guideline "a press can cut the entry delay short" {
  layer = { on = { press = function(game) game.stats.left, game.delay = game.delay, 0 end } },
  set = "delays.entry=30", queue = "OT", inputs = "drop wait 4 cw",
  expect = { piece = "T", orientation = "R", stats = { left = 25 } },
}

guideline "or draw it out" {
  layer = { on = { press = function(game) game.delay = game.delay * 2 end } },
  set = "delays.entry=10", queue = "OT",
  steps = { { "drop wait 4 cw wait 9", piece = false }, { "wait 1", piece = "T" } },
}

guideline "but not start one" {
  layer = { on = { spawn = function(game) game.delay = 5 end } }, fault = "no delay is running",
}

guideline "the drop guard lasts just its ticks after a piece locks by itself" {
  set = { "handling.guard=3", "gravity=20G", "lock.delay=5" }, queue = "OOO",
  steps = { { "wait 5", locked = 1 }, { "wait 2 drop", locked = 1 }, { "drop", locked = 2 } },
}
