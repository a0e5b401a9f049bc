-- Positions for the Puzzle mode, easiest first: drops, tucks, hold, spins, and then longer queues.
-- No queue has a piece twice, so what is left of one tells how far the player has come.

local puzzles = {}

---@class mino.puzzles.Puzzle
---@field name? string
---@field queue string[]
---@field board string[] top row first
---@field hold? boolean whether it cannot be solved without
---@field spin? boolean whether a piece must be turned into its place, as SRS does it

---Each has a `name`, a `queue` and a `board`, and says if it needs `hold` or a `spin`.
---@type mino.puzzles.Puzzle[]
puzzles.list = {
  {
    name = "Three pieces", queue = { "L", "J", "O" },
    board = {
      "###....###",
      "###....###",
      "###....###",
    },
  },
  {
    name = "Steps", queue = { "S", "O", "J" },
    board = {
      "###.....##",
      "###.....##",
      "####..####",
    },
  },
  {
    name = "Two deep", queue = { "J", "O", "I" },
    board = {
      "....######",
      "....######",
      "...#######",
      "##.#######",
    },
  },
  {
    name = "Four pieces", queue = { "T", "I", "O", "J" },
    board = {
      "##.....###",
      "##.....###",
      "##...#.###",
      "##..######",
    },
  },
  {
    name = "First tuck", queue = { "J", "O" },
    board = {
      "##...#####",
      "##.....###",
    },
  },
  {
    name = "Under the ledge", queue = { "Z", "J", "O" },
    board = {
      "##....####",
      "##.....###",
      "##...#####",
    },
  },
  {
    name = "Make room", queue = { "S", "O", "L", "T" },
    board = {
      "#...######",
      "#....#####",
      "#.....####",
      "#....#####",
    },
  },
  {
    name = "First hold", queue = { "O", "I", "Z" }, hold = true,
    board = {
      "##.....###",
      "##..#..###",
      "##..#.####",
    },
  },
  {
    name = "Not yet", queue = { "T", "I", "O", "J" }, hold = true,
    board = {
      "#.....####",
      "#....#####",
      "#....#####",
      "#..#.#####",
    },
  },
  {
    name = "Hold and tuck", queue = { "L", "Z", "T", "O" }, hold = true,
    board = {
      "##.....###",
      "#.......##",
      "#..##..###",
    },
  },
  {
    name = "T-spin", queue = { "J", "T" }, spin = true,
    board = {
      "####...###",
      "####..####",
      "####...###",
    },
  },
  {
    name = "S-spin", queue = { "I", "S" }, spin = true,
    board = {
      "#####....#",
      "#######..#",
      "######..##",
    },
  },
  {
    name = "J-spin", queue = { "J", "O" }, spin = true,
    board = {
      "###..#####",
      "##...#####",
      "##...#####",
    },
  },
  {
    name = "I-spin", queue = { "I", "O" }, spin = true,
    board = {
      "####..####",
      "####..####",
      "####....##",
    },
  },
  {
    name = "Z-spin", queue = { "Z", "O", "I" }, spin = true,
    board = {
      "###.#..###",
      "###.#..###",
      "###.#..###",
      "###.##..##",
    },
  },
  {
    name = "Deep T", queue = { "T", "L", "O" }, spin = true,
    board = {
      "######..##",
      "#####...##",
      "#####...##",
      "######...#",
      "#######.##",
    },
  },
  {
    name = "Two spins", queue = { "L", "J", "I", "Z" }, spin = true,
    board = {
      "###...####",
      "###....###",
      "###.....##",
      "###.#...##",
    },
  },
  {
    name = "Hold and spin", queue = { "O", "I", "Z", "J" }, hold = true, spin = true,
    board = {
      "#....#####",
      "##....####",
      "#.....####",
      "#.#..#####",
    },
  },
  {
    name = "Five pieces", queue = { "T", "L", "Z", "J", "I" },
    board = {
      "##......##",
      "##......##",
      "##.....###",
      "###...####",
    },
  },
  {
    name = "Five with a tuck", queue = { "Z", "O", "J", "L", "I" }, hold = true,
    board = {
      "#....#####",
      "#....#####",
      "#.....####",
      "#.#...####",
      "#.#..#####",
    },
  },
  {
    name = "Five with spins", queue = { "O", "I", "L", "S", "J" }, hold = true, spin = true,
    board = {
      "####.....#",
      "####...###",
      "####.....#",
      "####.....#",
      "#####..###",
    },
  },
  {
    name = "Six pieces", queue = { "J", "L", "I", "S", "T", "O" },
    board = {
      "#.....####",
      "#.....####",
      "#.....####",
      "#......###",
      "#.#..#####",
    },
  },
  {
    name = "Six with a spin", queue = { "I", "J", "O", "S", "T", "Z" }, hold = true, spin = true,
    board = {
      "####.....#",
      "####.....#",
      "###......#",
      "###......#",
      "######.#.#",
    },
  },
  {
    name = "The whole bag", queue = { "I", "S", "Z", "O", "L", "T", "J" }, hold = true, spin = true,
    board = {
      "###.....##",
      "####.....#",
      "####.....#",
      "###....#.#",
      "###....#.#",
      "####...###",
    },
  },
}

return puzzles
