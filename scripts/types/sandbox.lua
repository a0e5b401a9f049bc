---@meta _
-- Lua's basic functions, as far as scripts have them. The .luarc.json of `mino new` turns off the
-- server's own list, so `load`, `collectgarbage` and the like are flagged as undefined.
-- luacheck: ignore

---This file's globals.
---@type table<string, any>
_G = {}

_VERSION = "Lua 5.4"

---Raises the message if the value is nil or false; otherwise returns all its arguments.
---@generic T
---@param value? T
---@param message? any
---@param ... any
---@return T
---@return any ...
function assert(value, message, ...) end

---Raises an error. Level 2 blames the caller, and 0 adds no place.
---@param message any
---@param level? integer
function error(message, level) end

---@param value any
---@return table
function getmetatable(value) end

---The items of a list, from 1 up to the first nil.
---@generic T: table, V
---@param list T
---@return fun(list: V[], index?: integer): integer, V
---@return T
---@return integer
function ipairs(list) end

---The key after this one in the order of `pairs`, and its value.
---@generic K, V
---@param map table<K, V>
---@param key? K
---@return K?
---@return V?
function next(map, key) end

---Every key and value, in an order that is the same on each run.
---@generic T: table, K, V
---@param map T
---@return fun(map: table<K, V>, key?: K): K, V
---@return T
function pairs(map) end

---Calls a function, and returns true and its results, or false and its error.
---@param call function
---@param ... any
---@return boolean
---@return any
---@return any ...
function pcall(call, ...) end

---Writes to standard error and to the inspector.
---@param ... any
function print(...) end

---@param a any
---@param b any
---@return boolean
function rawequal(a, b) end

---@param map table
---@param key any
---@return any
function rawget(map, key) end

---@param value table|string
---@return integer
function rawlen(value) end

---@param map table
---@param key any
---@param value any
---@return table
function rawset(map, key, value) end

---What a module returns: "mino.lock" is shipped, and "util" is util.lua beside this file.
---@param name string
---@return unknown
function require(name) end

---The arguments from this one on, or with "#" how many there are.
---@param index integer|"#"
---@param ... any
---@return any
function select(index, ...) end

---The metatable may have neither `__gc` nor `__mode`.
---@param map table
---@param metatable? table
---@return table
function setmetatable(map, metatable) end

---@param value any
---@return number?
---@overload fun(text: string, base: integer): integer
function tonumber(value) end

---@param value any
---@return string
function tostring(value) end

---@param value any
---@return "nil"|"boolean"|"number"|"string"|"table"|"function"|"userdata"|"thread"
function type(value) end

---As `pcall`, but an error goes through the handler.
---@param call function
---@param handler function
---@param ... any
---@return boolean
---@return any
---@return any ...
function xpcall(call, handler, ...) end

-- The sandbox takes these out of their libraries. As private to this file, they are flagged.
---@diagnostic disable: invisible

---@package
function math.randomseed(...) end

---@package
function string.dump(...) end

---@package
function string.pack(...) end

---@package
function string.packsize(...) end

---@package
function string.unpack(...) end
