---@meta engine.native
-- What the binding gives the engine's Lua. A file is a number; -1 stands for the recipe.

---@class engine.Native
---@field find fun(from: integer, ask: string): integer?, string? the file, or why there is none
---@field name fun(file: integer): string
---@field text fun(file: integer): string
---@field chunk fun(file: integer): function, table the compiled file, and its own globals
---@field literal fun(text: string, globals: table): function? nothing if the text is not Lua
---@field where fun(f: function): string?, integer?, integer? script, line and number of parameters
---@field definition fun(f: function): string?, string? its lines, and its second parameter
---@field modules table<string, any> those of the engine that have been loaded
---@field preferences string[]
---@field sets string[]
---@field actions string[] in the core's order
---@field orientations string[] likewise
---@field test integer the scenario whose inline layer goes on top, or 0
---@field edition integer as in src/core/rules.h
---@field watchful boolean whether to spend time on finding mistakes
---@field distance fun(a: string, b: string): integer edits between two words, their case aside
---
---Only a game's state has the rest. Arguments are checked by whoever calls these.
---@field game table<string, any> the members of `game`
---@field timer table<string, any> the members of `game.timer`
---@field the_timer userdata
---@field live mino.Piece whichever is in play
---@field cell fun(game: any, x: integer, y: integer): integer?, ...
---@field set fun(game: any, x: integer, y: integer, filled: any, ...: any)
---@field insert_row fun(game: any, y: integer)
---@field remove_rows fun(game: any, ...: integer) the last first
---@field clear_row fun(game: any, y: integer)
---@field clear_cell fun(game: any, x: integer, y: integer)
---@field enqueue fun(names: any[], kinds: table<string, integer>): integer?
---@field next fun(_: any, place: any): string?
---@field set_next fun(place: integer, name: any): boolean false if there is no piece there
---@field warn fun(problem: string, place: string?)
---@field key fun(set: integer, action: integer): boolean held, pressed or released, from 0
---@field act fun(action: integer): boolean false if there is no room
---@field resize fun(width: any, height: any): boolean false if no room was kept
---@field dress fun(place: integer?, ...: integer?) tints; by default of the piece last enqueued
---@field sound fun(name: string, pitch: integer?)
---@field send fun(message: string, seat: integer?)
---@field item fun(kind: integer, x: number, y: number, color: integer?, opacity: number, ...)
---@field trial fun(from: integer) for piece:kick, an orientation from 1; or 0
---@field new_piece function
---@field piece table<string, any> the members of pieces
---@field the_game mino.Game
---@field lock function
---@field retime function
---@field announce function
---@field start fun(ticks: integer?) the lock timer, as the next three
---@field pause function
---@field resume function
---@field stop function
---@field alarm fun(tick: integer)
---@field finish fun(won: boolean, reason: string)
---@field get_stat function
---@field set_stat fun(name: string, value: any): boolean false if there is no room
---@field event_piece fun(): mino.Piece a copy of the piece of the call under way
---@field event_text fun(): string? its text
---@field with_round fun(hook: function, ...: any): function see call_with_round in calls.c
---@field answer fun(value: any): boolean takes a piece, the name of a spin, or a text
local native = {}

---As pcall, but any error comes as { message =, file =, line = }.
---@param f function
---@return boolean, any, any ...
function attempt(f, ...) end

---The same function, but a script's tail call to it keeps the line that a fault must name.
---@generic F: function
---@param f F
---@return F
function framed(f) end

return native
