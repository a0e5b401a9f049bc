-- What each recipe in docs/cookbook.md promises. tests/e2e/docs.sh runs this beside them.

test "half gravity takes two seconds a row" {
  rules = "default+./half-gravity.lua", queue = "O",
  steps = { { "wait 119", bottom = 18 }, { "wait 1", bottom = 17 } },
}

test "mercy slows with the stack" {
  rules = "default+./mercy.lua", queue = "OO",
  steps = { { "wait 2", bottom = 17 }, { "drop wait 7", bottom = 18 }, { "wait 1", bottom = 17 } },
}

test "the fuse fixes a piece in mid-air" {
  rules = "default+./fuse.lua", queue = "O",
  steps = { { "wait 179", locked = 0, bottom = 16 }, { "wait 1", locked = 1 } },
}

test "two triominoes fill a row" {
  rules = "./triominoes.lua", queue = "II", inputs = "left drop right right drop",
  expect = { lines = 1, score = 100 },
}

test "two pieces that never repeat take turns" {
  rules = "./triominoes.lua+./no-repeats.lua", set = "preview=8",
  expect = { piece = "V", next = "IVIVIVIV" },
}

test "every fifth piece is an I" {
  rules = "./triominoes.lua+./no-repeats.lua+./fifth-i.lua", set = "preview=9",
  expect = { piece = "V", next = "IVIIVIVII" },
}

test "a second hold works" {
  rules = "default+./free-hold.lua", queue = "TIO", inputs = "hold hold",
  expect = { piece = "T", hold = "I" },
}

test "the extra kick lifts an I out of a well" {
  rules = "default+./extra-kicks.lua", queue = "I",
  board = ("#####.####\n"):rep(4),
  steps = { { "cw +down wait 60 -down", bottom = 0 }, { "cw", orientation = "2", bottom = 4 } },
}

test "a turn blocked by the wall takes the lowest fit" {
  rules = "default+./lowest-fit.lua", queue = "T",
  steps = {
    { "ccw left left left left left", left = 0, bottom = 18 },
    { "cw", orientation = "0", left = 0, bottom = 16 },
  },
}

test "the fourth turn is refused" {
  rules = "default+./three-turns.lua", queue = "TT",
  steps = { { "cw cw cw cw", orientation = "L" }, { "drop cw", orientation = "R" } },
}

test "an S that is turned into a closed hole has spun" {
  rules = "guideline+./all-spins.lua", queue = "S",
  board = [[
    #####..###
    ####..####
  ]],
  inputs = "cw +down wait 60 -down cw drop",
  expect = { spin = "full", lines = 2 },
}

test "eight cells of a colour clear, and the rest falls" {
  rules = "default+./colour-clears.lua", queue = "O",
  board = [[
    ..T.......
    ..OO......
    ..OO......
  ]],
  inputs = "drop",
  expect = { lines = 2, board = "..T......." },
}

test "garbage rises every eight seconds" {
  rules = "default+./rising.lua", set = "board.width=4", queue = "O",
  steps = {
    { "wait 479", board = {} },
    { "wait 1", board = "#.##" },
    { "wait 480", board = { "#.##", "##.#" } },
  },
}

test "a bomb clears the cells around it" {
  rules = "default+./bomb.lua", queue = "*", inputs = "drop",
  board = [[
    ##########
    #########.
  ]],
  expect = { board = { "####...###", "#########." } },
}

test "a clean sweep adds its bonus" {
  rules = "default+./clean-sweep.lua", queue = "I", board = "###....###", inputs = "drop",
  expect = { score = 5100 },
}

test "the last piece wins" {
  rules = "default+./hundred.lua", set = "options.pieces=2",
  steps = { { "drop", stats = { pieces_left = 1 } }, { "drop", won = true } },
}

test "the third top out ends the game" {
  rules = "default+./lives.lua", set = "board.height=2", queue = "OOOO",
  steps = { { "drop", over = false, stats = { lives = 2 } }, { "drop drop", over = true } },
}

test "a press ends the delay, and auto-repeat follows the level" {
  rules = "default+./hurry.lua", queue = "OO", set = "level=5",
  steps = { { "drop wait 5", piece = false }, { "+left wait 6", left = 3 },
            { "wait 1", left = 2 } },
}

test "dominoes come in the dealer's colours" {
  rules = "default+./dominoes.lua", inputs = "drop",
  layer = { on = { lock = function(g) g.stats.white = g:cell(4, 0).color == 0xffffff end } },
  expect = { board = "....DD....", stats = { white = false } },
}

test "pieces are big from level 2" {
  rules = "guideline+./growing.lua", set = "level=2",
  layer = { on = { spawn = function(game) game.stats.cells = #game.piece:cells() end } },
  expect = { stats = { cells = 16 } },
}

test "two lines widen the board" {
  rules = "guideline+./widening.lua", queue = "IIO", inputs = "drop drop drop",
  expect = { board = ".OO..\n.OO.." },
}

test "a coin pays when its row goes" {
  rules = "default+./coins.lua", set = "board.width=4", queue = "OO",
  inputs = "left drop right drop", seed = 1, expect = { lines = 2, score = 350 },
}

test "the button sweeps a row away" {
  rules = "default+./sweep.lua", board = "T.........\n#.........", inputs = "sweep",
  expect = { board = "T........." },
}

test "left goes right, also when held" {
  rules = "default+./swapped.lua", queue = "O",
  steps = { { "left", left = 5 }, { "+left wait 30", left = 8 } },
}

test "the options shape the game" {
  rules = "default+./my-way.lua", set = "options.width=4", queue = "I", inputs = "drop",
  expect = { lines = 1 },
}

test "the gauges show the height" {
  rules = "default+./gauges.lua", queue = "O", inputs = "drop",
  expect = { draw = { { kind = "meter", share = 0.1 }, { kind = "outline", count = 4 } } },
}

test "the fog thickens down the preview" {
  rules = "guideline+./fog.lua",
  expect = { draw = { { kind = "restyle", x = 4, opacity = 0.25 }, { kind = "hide" } } },
}

test "the walker crosses a board with no piece" {
  rules = "default+./walker.lua",
  steps = { { "wait 9999 east", piece = false, over = false, draw = { { x = 1 } } },
            { ("east "):rep(8), won = true } },
}

for _, mode in ipairs { "versus", "league" } do
  test("the skewer sends a row for a single in " .. mode) {
    rules = "guideline+" .. mode .. "+./skewer.lua", board = "J.........\n###....###", queue = "I",
    inputs = "drop wait 1", vs = { { expect = { stats = { incoming = 1 } } } },
  }
end
