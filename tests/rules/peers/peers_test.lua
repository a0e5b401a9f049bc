test "mania: auto-repeat is 5 ticks from level 500" {
  rules = "./speed_mania.lua", set = "level=500", queue = "O",
  steps = { { "+left wait 5", left = 3 }, { "wait 1", left = 2 } },
}
test "mania: big pieces from 1300" {
  rules = "./speed_mania.lua", set = "level=1299", board = "###....###", queue = "IOTS",
  inputs = "down wait 12", expect = { level = 1300, piece = "big_O" },
}
test "construct: two squares build the first pattern" {
  rules = "./construct.lua", queue = "OO", inputs = "drop left left drop",
  expect = { stats = { built = 1 }, board = "" },
}
test "construct: Wipe keeps the guide" {
  rules = "./construct.lua", queue = "T", inputs = "drop wipe",
  expect = { board = "", draw = { { kind = "cell", count = 8 } } },
}
test "snake: eats with no piece in play" {
  rules = "./snake.lua", inputs = "wait 41", expect = { score = 1, piece = false, over = false },
}
test "snake: the ceiling kills" {
  rules = "./snake.lua", inputs = "north wait 90", expect = { reason = "crashed" },
}
test "physician: the level sets the viruses" {
  rules = "./physician.lua", set = "options.level=20",
  expect = { level = 20, stats = { viruses = 84 } },
}
test "physician: four in a line go" {
  rules = "./physician.lua", queue = "PP", inputs = "cw drop cw drop",
  layer = { deal = function() return "P" end },
  expect = { score = 100 },
}
test "md: a second turn is refused" {
  rules = "./sprint_md.lua", queue = "T",
  steps = { { "wait 1", orientation = "R" }, { "cw", orientation = "2" },
            { "cw", orientation = "2" } },
}
test "md: ten lines take a column" {
  rules = "./sprint_md.lua", board = ("##########\n"):rep(10), queue = "O", inputs = "drop",
  expect = { lines = 10, board = "....OO...\n....OO..." },
}
