---@meta _
-- What a scenario test may say and expect, for lua-language-server.
-- luacheck: ignore

---@class (exact) mino.Expectations
---@field tick? number # Ticks played.
---@field locked? number # Pieces fixed.
---@field lines? number
---@field score? number
---@field level? number
---@field left? number # The live piece's leftmost column.
---@field bottom? number # The live piece's lowest row.
---@field over? boolean
---@field won? boolean
---@field winner? integer|false # The seat that has won a match that is over, or false for none.
---@field piece? string|false # The live piece's name, or false for none.
---@field orientation? mino.Orientation|false
---@field hold? string|false # The held piece's name, or false for none.
---@field spin? string|false # That of the last piece fixed, or false for none.
---@field reason? string|false # Why the game is over.
---@field next? string|string[] # The whole preview, as a queue or a list of names.
---@field board? string|string[] # The whole board. Any "@" are the live piece's cells.
---@field cells? integer[][] # The live piece's cells, in any order: { { 4, 0 }, { 5, 0 } }.
---@field stats? table<string, any> # Some of the named values: { grade = "S1" }.
---@field draw? table[] # Some of what on.draw draws: { { kind = "cell", y = 0, count = 4 } }.
---@field [string] mino.NoSuchKey

---Input text, and then what should come of it: { "left drop", locked = 1 }.
---@class (exact) mino.SeatStep: mino.Expectations
---@field [1]? string

---@class (exact) mino.Step: mino.SeatStep
---@field vs? mino.SeatStep[] # The same step in the added seats, from seat 2 on.

---A seat after the first. What it leaves out of its start is as in the first.
---@class (exact) mino.AddedSeat
---@field rules? string # With this or `layer`, none of the first seat's rules and `set` apply.
---@field layer? mino.Rules
---@field set? string|string[]
---@field board? string|string[]
---@field queue? string
---@field inputs? string
---@field expect? mino.Expectations
---@field [string] mino.NoSuchKey

---@class (exact) mino.HeldScript
---@field name string # What messages call it.
---@field text string
---@field loads? table<string, integer> # The file that each "require X" or "extends X" leads to.

---@class (exact) mino.Scenario
---@field rules? string # A stack such as "tgm+big". Paths start at the test's folder.
---@field layer? mino.Rules # Goes on top of the rules.
---@field scripts? { stack: integer[], files: mino.HeldScript[] } # All of the rules, held here.
---@field set? string|string[] # "KEY=VALUE", as for --set.
---@field seed? integer|string # 0 if left out. From 2^63 up, in quotes.
---@field board? string|string[] # The starting board: text, or a list of rows.
---@field queue? string # The first pieces: letters, or names with commas.
---@field inputs? string # What to press, as for `mino run`.
---@field steps? mino.Step[] # What follows `inputs`, with checks along the way.
---@field expect? mino.Expectations # The state at the end.
---@field vs? mino.AddedSeat[] # More seats, from seat 2 on, which make the game a match.
---@field lag? integer|string # How much longer a message between seats takes: ticks, or "100ms".
---@field fault? string # Text that an error must contain.
---@field [string] mino.NoSuchKey

---Declares a scenario, in a file named NAME_test.lua.
---@param name string
---@return fun(scenario: mino.Scenario)
---@overload fun(name: string, scenario: mino.Scenario)
function test(name) end
