-- What the scripts in docs/versus.md promise. tests/e2e/docs.sh runs this beside them.

local function well(rows) return "J.........\n" .. ("#####.####\n"):rep(rows) end

for lines, rows in ipairs { 0, 3, 0, 1 } do
  test(("under the doubles table %d lines send %d"):format(lines, rows)) {
    rules = "guideline+league+./doubles.lua", board = well(lines), queue = "I", inputs = "cw drop",
    expect = { stats = { attack = rows } },
  }
end

test "a comeback sends half as much again" {
  rules = "guideline+./comeback.lua", board = well(16), queue = "I", inputs = "cw drop",
  expect = { stats = { attack = 6 } },
}

test "the grudge is against the seat that has sent most" {
  rules = "guideline+./grudge.lua", queue = "I", inputs = "wait 9",
  vs = { { board = well(2), inputs = "wait 3 cw drop" }, { board = well(4), inputs = "cw drop" } },
  expect = { draw = { { label = "Target", text = "Seat 3" } } },
}

test "a quad hands the others an S" {
  rules = "guideline+./gift.lua", board = well(4), queue = "IO", inputs = "cw drop wait 1",
  vs = { { inputs = "wait 3 drop", expect = { piece = "S" } } },
}
