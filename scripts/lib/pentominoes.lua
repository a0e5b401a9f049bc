-- The 18 one-sided pentominoes; "m" marks a mirror image. Their letters clash with no tetromino's.

return {
  I5  = { letter = "i", color = "#35c7e8", shape = { "#####" } },
  X5  = { letter = "x", color = "#e8ecf4", shape = { ".#.", "###", ".#." } },
  T5  = { letter = "t", color = "#b05ce0", shape = { "###", ".#.", ".#." } },
  U5  = { letter = "U", color = "#f2cf3a", shape = { "#.#", "###" } },
  V5  = { letter = "V", color = "#2fb5a0", shape = { "#..", "#..", "###" } },
  W5  = { letter = "W", color = "#e85fb0", shape = { "#..", "##.", ".##" } },
  F5  = { letter = "F", color = "#c98a5a", shape = { ".##", "##.", ".#." } },
  F5m = { letter = "f", color = "#8f9bd8", shape = { "##.", ".##", ".#." } },
  L5  = { letter = "l", color = "#f2913a", shape = { "...#", "####" } },
  L5m = { letter = "j", color = "#4a74ee", shape = { "#...", "####" } },
  N5  = { letter = "N", color = "#c2455f", shape = { "##..", ".###" } },
  N5m = { letter = "n", color = "#3f9e5a", shape = { "..##", "###." } },
  P5  = { letter = "P", color = "#f5a9a0", shape = { "##", "##", "#." } },
  P5m = { letter = "p", color = "#9fe3c0", shape = { "##", "##", ".#" } },
  Y5  = { letter = "Y", color = "#b5cf3a", shape = { "..#.", "####" } },
  Y5m = { letter = "y", color = "#7a5ce8", shape = { ".#..", "####" } },
  Z5  = { letter = "z", color = "#ec4f55", shape = { "##.", ".#.", ".##" } },
  Z5m = { letter = "s", color = "#5ccb52", shape = { ".##", ".#.", "##." } },
}
