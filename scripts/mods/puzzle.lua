-- A fixed board, a fixed queue and a goal: leave no cell behind.
-- For a puzzle of your own, extend this file and set the two options.

---Bigger pieces need a bigger picture, which gives up columns of wall at its sides to fit.
local function fitted(game)
  local scale, picture = game.rules.scale, { table.unpack(game.options.board) }
  while utf8.len(picture[1]) * scale > game.width do
    local left, right = true, true
    for _, row in ipairs(picture) do
      left, right = left and not row:find("^[._]"), right and not row:find("[._]$")
    end
    if not (left or right) then error("this puzzle needs more room for pieces of this size", 0) end
    for y, row in ipairs(picture) do
      picture[y] = right and row:sub(1, utf8.offset(row, -1) - 1) or row:sub(utf8.offset(row, 2))
    end
  end
  return picture
end

local function set_up(game)
  if game.given then return end
  while game.top > 0 do game:remove_row(0) end
  for _, row in ipairs(fitted(game)) do
    local wide = row:gsub(utf8.charpattern, ("%0"):rep(game.rules.scale))
    wide = wide .. ("#"):rep(game.width - utf8.len(wide))
    for _ = 1, game.rules.scale do game:insert_row(0, wide) end
  end
end

---How many of the pieces have been had. Those of a given queue count up to the place where its
---end fits best, and if it fits nowhere they are all that there are.
local function pieces_had(given, queue)
  local had, longest = given[1] and #queue or 0, 0
  for last = 1, #queue do
    local run = 0
    while run < last and queue[last - run] == given[#given - run] do run = run + 1 end
    if run > 0 and run >= longest then had, longest = last, run end
  end
  return had
end

local had, given = nil, {}

local function note_piece(_, event)
  if not had then table.insert(given, event.piece.name) end
end

local function deal(game)
  local queue = game.options.queue
  had = (had or pieces_had(table.move(game.next, 1, #game.next, #given + 1, given), queue)) + 1
  return queue[had]
end

---@type mino.Rules
return {
  kind = "mode",
  name = "Puzzle",
  description = "Empty the board with the three pieces that you are given.",
  options = {
    queue = { "L", "J", "O" },
    board = {
      "###....###",
      "###....###",
      "###....###",
    },
  },
  board = modify(function(board, rules)
    board.width = utf8.len(rules.options.board[1])
    return board
  end),
  deal = modify(function(_, rules)
    for _, name in ipairs(rules.options.queue) do
      assert(rules.pieces[name], "this puzzle needs rules with a piece named " .. name)
    end
    return deal
  end),
  clear = modify(function(_, rules) return rules.clear or true end), -- even where rows would stay
  gravity = "0G",
  record = "time",
  on = {
    start = { puzzle = set_up },
    spawn = { puzzle = note_piece },
    clear = { puzzle = function(game, event) if event.empty then game:win("solved") end end },
  },
}
