-- Every position of the Puzzle mode has a solution, and the mode shows how far it has come.
-- In a solution < and > shift, c and a turn, v is a soft drop to the ground, h holds and ! drops.

local puzzles = require("mino.puzzles").list

local SOLUTIONS = {
  "c<! a>>! !",
  ">! <! cc>>!",
  "c<<! <<<<! <<<!",
  "a>>! <! <<! cc<!",
  "<v>>! <<!",
  "v>! c<<! <!",
  "<<v>>! <<<! cc<<! cc<!",
  "<<! hc>! <!",
  "a! h<<<! <<! <!",
  "h<! c>v>! ha>! <<<!",
  "cva! cc>!",
  ">>! c>>vc!",
  "avc! <!",
  "avc! !",
  "c>vc! >! a<!",
  "a>>>va! a>>>! >!",
  "va>a! c! a<! >va>a!",
  "<! h<<<vc! h<<! cc!",
  "! c<<! c>>! cc! !",
  "av>! hc<! a<<! h<! a<<<!",
  "ha! c>! h>! c>>>vc! c>>vc!",
  "c<<<! cv>! <<! ! cc<<! <!",
  "c>>>! hv<! c! c>>vcc! >>! c>>>!",
  "hcv<! >! h>v>c! a! cc>>! cc>>! >!",
}
local KEYS = {
  ["<"] = "left ", [">"] = "right ", c = "cw ", a = "ccw ", h = "hold ", ["!"] = "drop ",
  v = ("down "):rep(20),
}
local MIRRORED = { ["<"] = ">", [">"] = "<", c = "a", a = "c" }

local function keys(solution) return (solution:gsub(".", KEYS)) end
local function figure(label, text) return { kind = "figure", label = label, text = text } end

for number, puzzle in ipairs(puzzles) do
  local set, solution = "options.number=" .. number, SOLUTIONS[number]
  test(("puzzle %d, %s, can be solved"):format(number, puzzle.name)) {
    rules = "guideline+puzzle", set = set,
    steps = {
      { "", draw = { figure("Puzzle", number .. " / 24"),
                     figure("Pieces left", "" .. #puzzle.queue) } },
      { keys(solution), won = true, reason = "solved", locked = #puzzle.queue },
    },
  }
  if number > 1 then
    test(("and so can puzzle %d in a mirror"):format(number)) {
      rules = "guideline+puzzle+mirror", set = set, inputs = keys(solution:gsub(".", MIRRORED)),
      expect = { won = true },
    }
  end
end

test "a held piece is one of those that are left" {
  rules = "guideline+puzzle",
  steps = {
    { "hold", draw = { figure("Pieces left", "3") } },
    { "drop", draw = { figure("Pieces left", "2") } },
    { "drop drop", reason = "out of pieces", draw = { figure("Pieces left", "0") } },
  },
}

test "a later puzzle goes on from a given position" {
  rules = "guideline+puzzle", set = "options.number=5", board = "##..######\n##..######",
  queue = "O",
  steps = { { "", draw = { figure("Pieces left", "1") } }, { "left left drop", won = true } },
}

test "rules get the hold and the preview that a puzzle needs" {
  rules = "nes+puzzle", set = "options.number=8",
  steps = { { "", next = "IZ" }, { "hold", hold = "O", piece = "I" } },
}

test "spins are refused without SRS" {
  rules = "nes+puzzle", set = "options.number=11", fault = "this puzzle needs the turns of SRS",
}

test "so is a number that no puzzle has" {
  rules = "puzzle", set = "options.number=99", fault = "this puzzle needs options.number",
}

test "a file can modify the first puzzle, which is then its own" {
  rules = "guideline+puzzle",
  layer = { options = { queue = modify(function(old) return { old[3], old[1] } end) } },
  expect = { piece = "O", next = "L", draw = { { label = "Puzzle", count = 0 } } },
}
