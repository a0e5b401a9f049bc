-- Finds arithmetic whose last digit differs between systems, so that a replay made on one may not
-- verify on another. It looks in the text, as `^` is no call and a run may miss a line.

local faults = require "engine.faults"
local files = require "engine.files"
local native = require "engine.native"

local MAX_TOKENS = 50000 -- in all files; the rest goes unread

local INEXACT = { sin = true, cos = true, tan = true, asin = true, acos = true, atan = true,
  exp = true, log = true }
local OPENS = { ["function"] = true, ["if"] = true, ["do"] = true, ["repeat"] = true, ["{"] = true,
  ["("] = true }
local CLOSES = { ["end"] = true, ["until"] = true, ["}"] = true, [")"] = true }

local PROBLEM = "the last digit of %s differs between systems, so a replay may not verify on "
  .. "another; keep it to on.draw and style, or use %s"

---A block, or what stands between brackets.
---@class engine.Scope
---@field outer engine.Scope?
---@field key string? the name that it is assigned to
---@field is_function boolean?
---@field own string? the name of the local function that it is
---@field shows boolean? it stands under on.draw or style

---@class engine.Listing
---@field [integer] string tokens; a string is just its first character
---@field lines integer[]
---@field scopes engine.Scope[] of each token
---@field mentions table<string, integer[]> the places of each name, but for where it is declared

---@param text string
---@param most integer tokens
---@return engine.Listing
local function tokenise(text, most)
  local listing, line, at = { lines = {}, scopes = {}, mentions = {} }, 1, 1
  for _ = 1, most do
    local first = text:find("%S", at)
    if not first then break end
    local word = text:match("^[%a_][%w_]*", first) or text:match("^%d[%w.]*", first)
    local last = word and first + #word - 1 or faults.skip(text, first) or first
    line = line + select(2, text:sub(at, first):gsub("\n", ""))
    if text:sub(first, first + 1) ~= "--" then
      table.insert(listing, word or text:sub(first, first))
      table.insert(listing.lines, line)
    end
    line, at = line + select(2, text:sub(first, last):gsub("\n", "")), last + 1
  end
  return listing
end

---Whether the name at this place, which is being given a value, is the key on.draw or style.
---@param words engine.Listing
---@param at integer
---@param scope engine.Scope
---@return boolean
local function is_for_show(words, at, scope)
  if words[at] == "style" then return words[at - 1] ~= "local" and words[at - 1] ~= "function" end
  return words[at] == "draw" and (words[at - 1] == "." and words[at - 2] or scope.key) == "on"
end

---@param words engine.Listing
---@param at integer of the token that opens it
---@param outer engine.Scope
---@return engine.Scope
local function open_scope(words, at, outer)
  local scope = { outer = outer, is_function = words[at] == "function" }
  local name = words[at - 1] == "=" and at - 2 or words[at - 1] == "modify" and at - 3
  if scope.is_function and words[at + 1] ~= "(" then
    name = at + 1
    while words[name + 1] == "." do name = name + 2 end
  end
  if name then
    scope.key, scope.shows = words[name], is_for_show(words, name, outer)
    scope.own = scope.is_function and words[math.min(name, at) - 1] == "local" and scope.key or nil
  end
  return scope
end

---@param words engine.Listing
local function find_scopes(words)
  local scope = {} ---@type engine.Scope
  for at, word in ipairs(words) do
    scope = OPENS[word] and open_scope(words, at, scope) or CLOSES[word] and scope.outer or scope
    words.scopes[at] = scope
    local before, after = words[at - 1], words[at + 1]
    if before ~= "." and before ~= "function" and before ~= "local" and after ~= "=" then
      words.mentions[word] = words.mentions[word] or {}
      table.insert(words.mentions[word], at)
    end
  end
end

---Whether what stands at a place runs only to draw, which leaves no trace in the game.
---@param words engine.Listing
---@param at integer
---@param known table<string, boolean> the same of local functions, as far as they have been met
---@return boolean
local function only_draws(words, at, known)
  local scope, called = words.scopes[at], false ---@type engine.Scope?, boolean?
  if words[at - 1] == "=" and words[at + 1] ~= "(" and is_for_show(words, at - 2, words.scopes[at])
  then
    return true
  end
  while scope do
    local name = scope.own
    called = called or scope.is_function
    if name and known[name] == nil then
      known[name] = true -- for a call of itself
      for _, mention in ipairs(words.mentions[name] or {}) do
        known[name] = known[name] and only_draws(words, mention, known)
      end
    end
    if called and scope.shows or name and known[name] then return true end
    scope = scope.outer
  end
  return false
end

---A square is a product, and a whole power of a whole number comes out exactly.
---@param words engine.Listing
---@param at integer of the `^`
---@return boolean
local function is_exact_power(words, at)
  if words[at + 1] == "2" then return true end
  local last = at + 1
  while words[last + 1] and words.scopes[last] ~= words.scopes[at] do last = last + 1 end
  local exponent = table.concat(words, " ", at + 1, last):gsub("/ /", "")
  return words[at - 1]:find("^%d+$") ~= nil and not exponent:find("/") and not exponent:find("%d%.")
end

---`local sin = math.sin` matters where `sin` is called.
---@param words engine.Listing
---@param at integer of the function's name
---@return integer[]
local function uses_of(words, at)
  local calls = {}
  for _, mention in ipairs(words[at + 1] ~= "(" and words.mentions[words[at]] or {}) do
    if words[mention + 1] == "(" then calls[#calls + 1] = mention end
  end
  return calls[1] and calls or { at }
end

---@param found engine.Fault[]
---@param file integer
---@param words engine.Listing
local function check_file(found, file, words)
  local said, known = {}, {}
  ---Once in a file is enough.
  local function warn(at, what, instead)
    if said[what] or only_draws(words, at, known) then return end
    local fault = faults.at(file, nil, PROBLEM:format(what, instead))
    said[what], fault.line = true, words.lines[at]
    fault.message = ("%s:%d: %s"):format(fault.file, fault.line, fault.problem)
    table.insert(found, fault)
  end
  find_scopes(words)
  for at, word in ipairs(words) do
    if word == "^" and words[at + 1] and not is_exact_power(words, at) then
      warn(at, "^", "multiplication or math.sqrt")
    elseif INEXACT[word] and words[at - 1] == "." and words[at - 2] == "math" then
      for _, use in ipairs(uses_of(words, at)) do warn(use, "math." .. word, "a list of values") end
    end
  end
end

---@param text string
---@return boolean
local function is_suspect(text)
  for name in pairs(INEXACT) do
    if text:find("math." .. name, 1, true) then return true end
  end
  return text:find("^", 1, true) ~= nil
end

---@return engine.Fault[]
return function()
  local found, left = {}, MAX_TOKENS
  for _, file in ipairs(files.all()) do
    if is_suspect(native.text(file)) then
      local words = tokenise(native.text(file), left)
      left = left - #words
      check_file(found, file, words)
    end
  end
  return found
end
