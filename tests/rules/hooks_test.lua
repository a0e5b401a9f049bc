-- Hooks that change the game at awkward moments.

test "garbage that rises under a hard drop lifts the piece before it is fixed" {
  layer = { on = { fall = function(game) game:insert_row(0, "#########.") end } },
  queue = "O", inputs = "drop",
  expect = { over = false, board = [[
    ....OO....
    ....OO....
    #########.
  ]] },
}

test "a turn on entry asks `turn`" {
  layer = { spawn = { turn = true }, turn = function() end },
  queue = "TT", inputs = "+cw drop", expect = { locked = 1, orientation = "0" },
}

test "the policy hears a script's fall even if a shift follows it" {
  layer = {
    lock = { policy = function(game, motion) game.stats.heard = motion end },
    on = { tick = function(game) return game:move(0, -1) and game:move(1, 0) end },
  },
  queue = "O", inputs = "wait 1", expect = { stats = { heard = "fall" } },
}

test "no alarm rings after one has ended the game" {
  layer = { on = { start = function(game)
    game:after(1, function() game:lose() end)
    game:after(1, function() game.score = 99 end)
  end } },
  inputs = "wait 1", expect = { over = true, score = 0 },
}

test "a script can keep auto-repeat from charging during a clear" {
  layer = {
    delays = { clear = 20 },
    handling = { das = 10, arr = 0 },
    on = { tick = function(game) if game.phase == "clearing" then game.charge = 0 end end },
  },
  board = "###....###", queue = "IO",
  steps = { { "drop +left wait 28", left = 4 }, { "wait 1", left = 0 } },
}
