-- A whole rule set that needs no library, so that a replay of it is small and quick to load.

return {
  kind = "rules",
  board = { width = 3, height = 6, hidden = 2 },
  pieces = { Dot = { shape = { "#" }, letter = "é" }, V = { shape = { "#.", "##" } } },
  vars = { turns = 0 },
  actions = { hold = true },
  deal = function(game) return game.pieces[math.random(2)] end,
  lock = { policy = function() end },
}
