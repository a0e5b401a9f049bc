-- The games on the home screen, twelve at most. A file window/home.lua in your own folder replaces
-- this one. A game has a `stack`; one without starts the match that was last set up.

local CYAN, YELLOW, PURPLE, GREEN = "#35c7e8", "#f2cf3e", "#b05ce0", "#5ccb52"
local RED, BLUE, ORANGE, GREY = "#ec4f55", "#4f78f0", "#f2913a", "#99a2b6"

return {
  { name = "40 Lines", stack = "guideline+40-lines", color = CYAN, picture = { "####" } },
  { name = "Ultra", stack = "guideline+ultra", color = PURPLE, picture = { ".#.", "###" } },
  { name = "Marathon", stack = "guideline+marathon", color = GREEN, picture = { ".##", "##." } },
  { name = "Dig", stack = "guideline+dig", color = GREY, picture = { "#.##", "##.#", ".###" } },
  { name = "Versus", color = RED, picture = { "#..#", "#..#", "#..#" },
    description = "Send garbage to a bot or a friend. The last in play wins." },
  { name = "NES", stack = "nes", color = BLUE, picture = { "#..", "###" } },
  { name = "TGM", stack = "tgm", color = ORANGE, picture = { "###", "#.." } },
  { name = "Finesse", stack = "guideline+40-lines+finesse", color = YELLOW,
    picture = { "##", "##" },
    description = "A trainer: 40 lines, with the shortest keys shown for each wasted press." },
  { name = "Openers", stack = "guideline+openers", color = PURPLE,
    picture = { "##..", "#...", "##.#" } },
  { name = "Mino", stack = "default", color = CYAN, picture = { "##.", ".##" } },
  { name = "Survival", stack = "guideline+survival", color = RED,
    picture = { ".#..", "##.#", "####" } },
  { name = "Puzzle", stack = "guideline+puzzle", color = GREEN, picture = { "#.#", "###" } },
}
