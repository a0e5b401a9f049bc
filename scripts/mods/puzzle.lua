-- A fixed board, a fixed queue and a goal: leave no cell behind.
-- For a puzzle of your own, extend this file and set the two options.

local deal = require "mino.deal"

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
    return deal.fixed(rules.options.queue)
  end),
  clear = modify(function(_, rules) return rules.clear or true end), -- even where rows would stay
  gravity = "0G",
  record = "time",
  on = {
    start = {
      puzzle = function(game)
        for _, row in ipairs(game.options.board) do game:insert_row(0, row) end
      end,
    },
    clear = { puzzle = function(game, event) if event.empty then game:win("solved") end end },
  },
}
