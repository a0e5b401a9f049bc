-- What the classics show beside the board.

local kit = require "support.kit"

test "nes: pieces are counted, and the drought ends with an I" {
  rules = "nes", set = { "gravity=20G", "delays.entry=14" }, queue = "OOTI",
  steps = {
    { "wait 35",
      draw = { { label = "O", text = "2" }, { label = "Drought", text = "3" } } },
    { "wait 14", draw = { { label = "I", text = "1" }, { label = "Drought", text = "0" } } },
  },
}

test "nes: the tetris rate is the share of lines cleared by fours" {
  rules = "nes", queue = "II", board = kit.rows(5, "#####.####"),
  steps = {
    { "cw +down wait 60 -down", lines = 4, draw = { { label = "Tetris rate", text = "100%" } } },
    { "wait 20 cw +down wait 60", lines = 5, draw = { { label = "Tetris rate", text = "80%" } } },
  },
}

for level, target in pairs { [0] = "100", [199] = "200", [200] = "300", [950] = "999" } do
  test(("tgm: at level %d the target is %s"):format(level, target)) {
    rules = "tgm", set = "level=" .. level,
    expect = { draw = { { kind = "meter", label = "Target", text = target } } },
  }
end

local function badge(label, count, x)
  return { kind = "text", text = label, x = x }, { kind = "text", text = "×" .. count, x = x }
end

for _, rules in ipairs { "guideline", "guideline+versus" } do
  local quad = "cw right right right right drop "
  test(rules .. ": back-to-back stays in view after the combo has ended") {
    rules = rules, queue = "IIIO", board = kit.rows(13, "#########."),
    steps = {
      { quad .. quad, draw = { badge("Combo", 1, 8.2) } },
      { quad, draw = { badge("Combo", 2, 8.2) } },
      { "drop wait 300", draw = { badge("B2B", 2, 0.8) } },
    },
  }
end
