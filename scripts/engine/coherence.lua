-- Checks the values of the rules that must agree with each other. Any of them may be malformed.

local kicks = require "engine.kicks"
local merge = require "engine.merge"
local native = require "engine.native"
local pictures = require "engine.pictures"
local schema = require "engine.schema"
local suggest = require "engine.suggest"
local values = require "engine.values"

local MAX_VALUES, MAX_LABEL = 1000, 47

---@alias engine.Complain fun(path: string, problem: string)

---@param value any
---@return table
local function table_or_none(value)
  return type(value) == "table" and value or {}
end

---@param path string
---@param piece table
---@param add engine.Complain
local function check_colors(path, piece, add)
  local colors, key = table_or_none(piece.colors), piece.shape ~= nil and "shape" or "shapes"
  for letter in pairs(colors) do
    if not tostring(letter):find("^%l$") then
      add(merge.path(path .. ".colors", letter), "a colour's name is one small letter, a to z")
    end
  end
  for _, grid in ipairs(piece[key] and pictures[key](piece[key]) or {}) do
    for _, row in ipairs(grid) do
      for _, cell in ipairs(row) do
        if type(cell) == "string" and not colors[cell] then
          local problem = 'the picture has "%s"; use "#" for a cell and "." for none, or give the '
            .. 'letter a colour: colors = { %s = "#f00" }'
          return add(path .. "." .. key, problem:format(cell, cell))
        end
      end
    end
  end
end

---@param name string
---@param piece table
---@param add engine.Complain
---@return string? letter if it is a usable one
local function check_piece(name, piece, add)
  local path = merge.path("pieces", name)
  if piece.shape == nil and piece.shapes == nil then
    add(path, 'a piece needs a shape, such as shape = { ".#.", "###" }')
  elseif piece.shape ~= nil and piece.shapes ~= nil then
    add(path, 'give "shape" or "shapes", not both')
  end
  check_colors(path, piece, add)
  if name == "all" or kicks.turns[name] or name:find("[%s,]") then
    add(path, 'a piece\'s name has no space or comma, and is not "all" or a turn')
  end
  local letter = piece.letter or name:match(utf8.charpattern)
  if type(letter) ~= "string" then return nil end
  if utf8.len(letter) == 1 and not letter:find("[%s%c._#,]") then return letter end
  add(path .. ".letter",
    'a letter is one character, but not a space or any of ". _ # ,"; got ' .. values.quote(letter))
  return nil
end

---@param loaded engine.Loaded
---@param add engine.Complain
local function check_pieces(loaded, add)
  local pieces, ranks, names = loaded.rules.pieces, loaded.ranks, {}
  for name, piece in pairs(type(pieces) == "table" and pieces or {}) do
    if type(name) == "string" and type(piece) == "table" and #names < schema.fields.pieces.max then
      names[#names + 1] = name
    end
  end
  -- Of two pieces with one letter, the later is at fault.
  local function rank(name) return ranks["pieces." .. name] or 0 end
  table.sort(names, function(a, b) return rank(a) < rank(b) end)
  local owners, dealt = {}, false
  for _, name in ipairs(names) do
    local letter = check_piece(name, pieces[name], add)
    local like = pieces[name].like
    if type(like) == "string" and not ranks[merge.path("pieces", like)] then
      add(merge.path("pieces", name) .. ".like", "there is no such piece" .. suggest(like, pieces))
    end
    dealt = dealt or not pieces[name].spare
    local owner = owners[letter] or letter ~= name and pieces[letter] and letter
    if letter and owner then
      add(merge.path("pieces", name) .. ".letter",
        ('the letter "%s" is taken by %s; give this piece another: letter = "..."')
          :format(letter, owner))
    elseif letter then
      owners[letter] = name
    end
  end
  if names[1] and not dealt then add("pieces", "all are spare; at least one must not be") end
end

---@param path string
---@param entry table a button, or an offer of the menu
---@param add engine.Complain
local function check_label(path, entry, add)
  if type(entry.label) == "string" and #entry.label > MAX_LABEL then
    add(path .. ".label", "a label holds at most 47 bytes")
  end
end

---@param rules table
---@param add engine.Complain
local function check_buttons(rules, add)
  local taken = " wait " .. table.concat(native.actions, " ") .. " "
  for name, button in pairs(table_or_none(rules.buttons)) do
    local path = merge.path("buttons", name)
    if not tostring(name):find("^%l[%l%d_]*$") then
      add(path, "a button's name is a small letter, and then any of a to z, 0 to 9 and _")
    elseif taken:find(" " .. name .. " ", 1, true) then
      add(path, "input text has this word already; choose another name")
    end
    check_label(path, table_or_none(button), add)
  end
end

---@param offer table
---@param option any
---@return string? problem
local function misfit(offer, option)
  local min, max, choices = offer.min, offer.max, offer.choices
  if choices ~= nil then
    if min or max or offer.step then return "give a range or `choices`, not both" end
    for _, choice in ipairs(table_or_none(choices)) do
      if type(choice) ~= "number" and type(choice) ~= "string" then
        return "a choice is a number or a string, not " .. values.quote(choice)
      end
    end
    local count = #table_or_none(choices)
    return (count == 0 or count > MAX_VALUES) and "there must be 1 to 1000 choices" or nil
  elseif type(min) == "number" and type(max) == "number" then
    local step = values.integer(offer.step, 1, 1000000) or 1
    if min > max then return "`min` is more than `max`" end
    local too_many = (max - min) / step >= MAX_VALUES
    return too_many and "a range has at most 1000 values; give a `step`" or nil
  elseif min or max or offer.step then
    return "a range needs both `min` and `max`"
  end
  return type(option) ~= "boolean" and "the option is not true or false, so give `min` and `max`, "
    .. "or `choices`" or nil
end

---@param rules table
---@param add engine.Complain
local function check_menu(rules, add)
  local options = table_or_none(rules.options)
  for name, offer in pairs(table_or_none(rules.menu)) do
    local path = merge.path("menu", name)
    local problem = options[name] == nil and "`options` has no such value" .. suggest(name, options)
      or tostring(name):find("[.=%[%]]") and "an option with this name cannot be set"
      or type(offer) == "table" and misfit(offer, options[name])
    if problem then add(path, problem) end
    check_label(path, table_or_none(offer), add)
  end
end

---@param loaded engine.Loaded
---@param add engine.Complain
return function(loaded, add)
  check_pieces(loaded, add)
  check_buttons(loaded.rules, add)
  check_menu(loaded.rules, add)
end
