-- Rung 1 of 7 on the ladder of rivals that the window offers.

return {
  name = "Beginner",
  description = "Slow, and clears whatever it can.",
  extends = "dellacherie",
  hands = 1.5,
  reaction = "700ms",
}
