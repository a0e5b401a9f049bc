-- The Finesse mod: what it blames, what it lets pass, and when it sends a piece back.
-- The counts for SRS are those of Techmino's finesse table.

-- The fewest presses by clockwise turns from the spawn orientation, and then by column.
local TWO_WAYS = { { 1, 2, 1, 0, 1, 2, 2, 1 }, { 2, 2, 2, 1, 1, 2, 3, 2, 2 } }
local FOUR_WAYS = {
  { 1, 2, 1, 0, 1, 2, 2, 1 }, { 2, 2, 3, 2, 1, 2, 3, 3, 2 },
  { 3, 4, 3, 2, 3, 4, 4, 3 }, { 2, 3, 2, 1, 2, 3, 3, 2, 2 },
}
local PUBLISHED = {
  S = TWO_WAYS, Z = TWO_WAYS, J = FOUR_WAYS, L = FOUR_WAYS, T = FOUR_WAYS,
  O = { { 1, 2, 2, 1, 0, 1, 2, 2, 1 } },
  I = { { 1, 2, 1, 0, 1, 2, 1 }, { 2, 2, 2, 2, 1, 1, 2, 2, 2, 2 } },
}

for name, orientations in pairs(PUBLISHED) do
  for way, columns in ipairs(orientations) do
    for column, fewest in ipairs(columns) do
      test(("%s, turned %d times, needs %d to column %d"):format(name, way - 1, fewest, column)) {
        rules = "guideline+finesse", queue = name,
        inputs = ("cw "):rep(way - 1) .. ("left "):rep(6) .. ("right "):rep(column - 1) .. "drop",
        expect = { stats = { faults = 1, wasted = way - 1 + 6 + column - 1 - fewest } },
      }
    end
  end
end

local function shortest(keys) return { { kind = "figure", label = "Shortest", text = keys } } end
local CLEAN = { locked = 1, stats = { faults = 0 }, draw = {} }

test "a direction held to the wall is one press" {
  rules = "guideline+finesse", queue = "O", inputs = "+left wait 30 -left drop", expect = CLEAN,
}

test "a tuck is not blamed" {
  rules = "guideline+finesse", queue = "O", board = "##........\n#.........\n#.........",
  inputs = "left left" .. (" down"):rep(20) .. " left drop", expect = CLEAN,
}

test "nor is a spin" {
  rules = "guideline+finesse", queue = "T", board = "####......\n###...####\n####.#####",
  inputs = "cw" .. (" down"):rep(20) .. " cw drop", expect = { lines = 2, stats = { faults = 0 } },
}

test "a hold starts the count again" {
  rules = "guideline+finesse", queue = "TO", inputs = "left right hold drop", expect = CLEAN,
}

for _, case in ipairs {
  { "guideline", "T", "left left left drop", "«" },
  { "guideline", "T", "left right drop", "Drop" },
  { "srs-plus", "T", "cw cw drop", "180" },
  { "guideline+big", "O", "right right drop", "›" },
  { "guideline+20g", "T", "left left left drop", "«" },
  { "pentomino", "I5,", "right right right drop", "»" },
  { "tgm", "T", "cw cw cw +down wait 25", "CCW" },
  { "nes", "S", "cw cw +down wait 50", "Drop" },
  { "sega", "I", "left right wait 100 ccw +down wait 55", "CCW" },
} do
  local rules, queue, inputs, keys = table.unpack(case)
  test(("%s: %s should have been %s"):format(rules, inputs, keys)) {
    rules = rules .. "+finesse", queue = queue, inputs = inputs, expect = { draw = shortest(keys) },
  }
end

test "on a wide board the walls are further away" {
  rules = "guideline+finesse", set = "board.width=20", queue = "O",
  inputs = ("left "):rep(8) .. "drop", expect = { stats = { wasted = 6 }, draw = shortest "« ›" },
}

test "a retry sends the piece back, and outlines its place" {
  rules = "guideline+finesse", set = "options.retry=true", queue = "TO",
  steps = {
    { "left left left drop", locked = 0, piece = "T", left = 3, stats = { faults = 1, wasted = 2 },
      draw = { { kind = "outline", count = 4 }, { kind = "text", text = "Again: «" } } },
    { "+left wait 30 -left drop", locked = 1, stats = { faults = 1 } },
  },
}

test "but only three times" {
  rules = "guideline+finesse", set = "options.retry=true",
  steps = { { ("left right drop "):rep(3), locked = 0 }, { "left right drop", locked = 1 } },
}

for _, rules in ipairs { "nes", "gameboy", "tgm", "sega", "sketch" } do
  test(rules .. ": without a hard drop, Down sends it back and must be pressed anew") {
    rules = rules .. "+finesse", set = "options.retry=true", queue = "OT",
    steps = {
      { "left wait 2 right wait 2 +down wait 12", locked = 0, stats = { faults = 1 } },
      { "-down wait 2 +down wait 62", locked = 1, stats = { faults = 1 } },
    },
  }
end

test "or kept down, to insist on the place" {
  rules = "nes+finesse", set = "options.retry=true", queue = "OT",
  steps = {
    { ("left wait 1 "):rep(4) .. "+down wait 50", left = 4, locked = 0 },
    { "wait 55", board = "OO........\nOO........", stats = { faults = 1 } },
  },
}
