-- The pieces and kicks of the two tutorials that Mino grew from.

return {
  pieces = {
    I = { color = { 170, 202, 255 }, shape = { "....", "####", "....", "...." } },
    O = { color = { 249, 234, 100 }, shape = { "....", ".##.", ".##.", "...." } },
    S = { color = { 0, 255, 0 },     shape = { "...", ".##", "##." } },
    Z = { color = { 255, 0, 0 },     shape = { "...", "##.", ".##" } },
    J = { color = { 0, 0, 255 },     shape = { "...", "###", "..#" } },
    L = { color = { 221, 90, 48 },   shape = { "...", "###", "#.." } },
    T = { color = { 121, 78, 157 },  shape = { "...", "###", ".#." } },
  },
  kicks = { { 0, 0 }, { -1, 0 }, { 1, 0 }, { 0, 1 } },
}
