-- A Wireshark dissector for MXP 0.5 and vwip's extension, written by `vwip capture dissector`.
-- Put it in Wireshark's personal Lua plugins folder, or run: tshark -X lua_script:mxp.lua -r FILE
-- Fields are named after the keys of vwip's JSON form, as in mxp.type, mxp.object.name and mxp.location.x.

-- @layouts

local HEADER_BYTES, FRAME_HEADER_BYTES, MAX_BYTES = 18, 10, 1500
local AXES = { "x", "y", "z", "w" }

local mxp = Proto("mxp", "Metaverse eXchange Protocol")
local malformed = ProtoExpert.new("mxp.malformed", "Malformed MXP", expert.group.MALFORMED, expert.severity.ERROR)
mxp.experts = { malformed }

-- Fields. Messages that have the same key share one.

local fields, registered = {}, {}

local function field(path, kind, ...)
  if not fields[path] then
    fields[path] = ProtoField[kind]("mxp." .. path, path:match("[^.]*$"), ...)
    registered[#registered + 1] = fields[path]
  end
  return fields[path]
end

local FIELD_KINDS = {
  U8 = "uint8", U32 = "uint32", F32 = "float", TIME = "uint64", UUID = "guid",
  STR = "string", TEXT = "string", FIXED_BYTES = "bytes", BYTES = "bytes",
}

local function declare(parts, prefix)
  for _, part in ipairs(parts) do
    local path = prefix .. part.key
    if part.kind == "REPEATED" or part.kind == "PACKED_MOVEMENTS" then
      declare(part.parts, prefix)
    elseif part.kind == "VEC3" or part.kind == "QUAT" then
      part.field, part.axes = field(path, "none"), {}
      for i = 1, part.size / 4 do part.axes[i] = field(path .. "." .. AXES[i], "float") end
    else
      part.field = field(path, FIELD_KINDS[part.kind] or "none")
      declare(part.parts or {}, path .. ".")
    end
  end
end

local type_names = {}
for code, message in pairs(MESSAGES) do
  type_names[code] = message.name
  declare(message.parts, "")
end
for _, header in ipairs({ PACKET_HEADER, FRAME_HEADER }) do
  for _, part in ipairs(header) do
    part.field = field(part.key, "uint" .. part.size * 8, base.DEC, part.key == "type" and type_names or nil)
  end
end
local text_field = field("text", "string")
local unplaced_field = field("movements.unplaced_index", "uint32")
mxp.fields = registered

-- Bodies. Each reader adds a part to the tree and returns where it ends; a short body raises an error.

local readers = {}

local function read(part, tvb, at, tree)
  return readers[part.kind](part, tvb, at, tree)
end

local function read_parts(parts, tvb, at, tree, mask)
  for i, part in ipairs(parts) do
    if not mask or math.floor(mask / 2 ^ (i - 1)) % 2 == 1 then at = read(part, tvb, at, tree) end
  end
  return at
end

local function add_vector(part, range, values, tree)
  local item, shown = tree:add(part.field, range), {}
  for i, axis in ipairs(part.axes) do
    item:add(axis, range, values[i])
    shown[i] = string.format("%g", values[i])
  end
  item:append_text(": " .. table.concat(shown, ", "))
end

function readers.U32(part, tvb, at, tree)
  tree:add_le(part.field, tvb(at, part.size))
  return at + part.size
end
readers.U8, readers.F32, readers.TIME = readers.U32, readers.U32, readers.U32

function readers.UUID(part, tvb, at, tree)
  tree:add(part.field, tvb(at, part.size))
  return at + part.size
end
readers.FIXED_BYTES = readers.UUID

function readers.VEC3(part, tvb, at, tree)
  local values = {}
  for i = 1, #part.axes do values[i] = tvb(at + 4 * (i - 1), 4):le_float() end
  add_vector(part, tvb(at, part.size), values, tree)
  return at + part.size
end
readers.QUAT = readers.VEC3

function readers.STR(part, tvb, at, tree)
  tree:add(part.field, tvb(at, part.size), tvb(at, part.size):string(ENC_UTF_8):match("^[^\0]*"))
  return at + part.size
end

function readers.BYTES(part, tvb, at, tree)
  local length = tvb(at, 4):le_uint()
  if length > tvb:len() - at - 4 then error("a length is too large") end
  if length > 0 and part.kind == "TEXT" then
    tree:add(part.field, tvb(at + 4, length), tvb(at + 4, length):string(ENC_UTF_8))
  elseif length > 0 then
    tree:add(part.field, tvb(at + 4, length))
  end
  return at + 4 + length
end
readers.TEXT = readers.BYTES

function readers.GROUP(part, tvb, at, tree)
  local item = tree:add(part.field, tvb(at, 1))
  local mask = part.kind == "OPTIONALS" and tvb(at, 4):le_uint() or nil
  local stop = read_parts(part.parts, tvb, mask and at + 4 or at, item, mask)
  if part.key == "payload" and stop > at + 10 and tvb:raw(at, 4) == "TEXT" then
    local data = tvb(at + 10, stop - at - 10)
    item:add(text_field, data, data:string(ENC_UTF_8))
  end
  item:set_len(stop - at)
  return stop
end
readers.OPTIONALS = readers.GROUP

function readers.REPEATED(part, tvb, at, tree)
  for start = at, tvb:len() - 1, part.size do read(part.parts[1], tvb, start, tree) end
  return tvb:len()
end

-- Batches of movements.

-- Returns a function that takes so many bits, the lowest of each byte first, and one that says whether only zeros are left.
local function bit_stream(bytes)
  local position, filled = 0, #bytes
  while bytes:byte(filled) == 0 do filled = filled - 1 end
  return function(count)
    local value = 0
    for i = 0, count - 1 do
      local byte = bytes:byte(math.floor(position / 8) + 1)
      value = value + math.floor(byte / 2 ^ (position % 8)) % 2 * 2 ^ i
      position = position + 1
    end
    return math.floor(value)
  end, function()
    return position >= 8 * filled or (position > 8 * filled - 8 and bytes:byte(filled) < 2 ^ (position % 8))
  end
end

local function unpack_rotation(any, take)
  if any == 0 then
    local half_yaw = take(9) * math.pi / 512
    return { 0, math.sin(half_yaw), 0, math.cos(half_yaw) }
  end
  local largest, rotation, rest = take(2), {}, 1
  for i = 1, 3 do
    local component = (take(9) - 255) / (255 * math.sqrt(2))
    rotation[(largest + i) % 4 + 1], rest = component, rest - component * component
  end
  rotation[largest + 1] = math.sqrt(math.max(0, rest))
  return rotation
end

local function next_index(index, take)
  local zeros = 0
  while take(1) == 0 do zeros = zeros + 1 end
  return math.floor((index + 2 ^ zeros + take(zeros)) % 2 ^ 32)
end

-- A movement has its index, then x, y and z in centimetres at 1 to 3, and its rotation.
local function whole_batch(count, take)
  local movements, origin, width, index = {}, {}, {}, 0
  for axis = 1, 3 do
    local zigzag = take(take(5))
    origin[axis], width[axis] = zigzag % 2 == 0 and zigzag / 2 or -(zigzag + 1) / 2, take(5)
  end
  for i = 1, count do
    index = next_index(index, take)
    movements[i] = { index = index }
    for axis = 1, 3 do movements[i][axis] = origin[axis] + take(width[axis]) end
    movements[i].rotation = unpack_rotation(take(1), take)
  end
  return movements
end

local function take_form(take)
  local whole, level, height, turn = take(1) == 1, take(5), take(5), take(2)
  assert(turn < 3)
  return { level, height, level, whole = whole, turn = turn }
end

-- One that cannot be placed has only its index.
local function short_batch(take, is_over, known, sent)
  local movements, usual, index = {}, take_form(take), 0
  while not is_over() do
    index = next_index(index, take)
    local form, earlier, movement = take(1) == 1 and take_form(take) or usual, known[index], { index = index }
    local in_reach = earlier and earlier.sent < sent and math.floor(sent / 128) - math.floor(earlier.sent / 128) <= 4
    local from = form.whole and { 0, 0, 0, rotation = { 0, 0, 0, 1 } } or in_reach and earlier
    for axis = 1, 3 do
      local low, half = take(form[axis]), math.floor(2 ^ form[axis] / 2)
      movement[axis] = from and from[axis] + (low - from[axis] + half) % 2 ^ form[axis] - half or nil
    end
    movement.rotation = form.turn > 0 and unpack_rotation(form.turn - 1, take) or from and from.rotation
    movements[#movements + 1] = movement
  end
  return movements
end

-- Wireshark visits each packet in order once, and then in any order. So what was placed the first time is kept.
local known_poses, placed = {}, {}

function readers.PACKED_MOVEMENTS(part, tvb, at, tree, frame)
  local range, layout, movements = tvb(at), part.parts[1], placed[frame.place]
  if not movements then
    local take, is_over = bit_stream(tvb:raw(at))
    local count, known = take(8), known_poses[frame.session] or {}
    movements = count > 0 and whole_batch(count, take) or short_batch(take, is_over, known, frame.sent)
    known_poses[frame.session], placed[frame.place] = known, count == 0 and movements or nil
    for _, movement in ipairs(frame.visited and {} or movements) do
      local earlier = known[movement.index]
      movement.sent = frame.sent
      if movement[1] and (not earlier or earlier.sent <= frame.sent) then known[movement.index] = movement end
    end
  end
  for _, movement in ipairs(movements) do
    if movement[1] then
      local item = tree:add(layout.field, range)
      item:add(layout.parts[1].field, range, movement.index)
      add_vector(layout.parts[2], range, { movement[1] / 100, movement[2] / 100, movement[3] / 100 }, item)
      add_vector(layout.parts[3], range, movement.rotation, item)
    else
      tree:add(unplaced_field, range, movement.index)
    end
  end
  return tvb:len()
end

-- Packed objects.

local function little_endian(value, size)
  return size == 0 and "" or string.char(math.floor(value % 256)) .. little_endian(math.floor(value / 256), size - 1)
end

local MD5_SHIFTS = { 7, 12, 17, 22, 5, 9, 14, 20, 4, 11, 16, 23, 6, 10, 15, 21 }

-- The version 3 UUID of a text, which is its MD5 (RFC 1321) with six bits set.
local function named_id(text)
  local padded = text .. "\128" .. ("\0"):rep((55 - #text) % 64) .. little_endian(8 * #text, 8)
  local words, sums = ByteArray.new(padded, true), { 0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476 }
  for block = 0, #padded - 1, 64 do
    local a, b, c, d = sums[1], sums[2], sums[3], sums[4]
    for i = 0, 63 do
      local round, word = math.floor(i / 16) + 1, 0
      local mixed = ({
        bit.bxor(d, bit.band(b, bit.bxor(c, d))), bit.bxor(c, bit.band(d, bit.bxor(b, c))),
        bit.bxor(b, c, d), bit.bxor(c, bit.bor(b, bit.bnot(d))),
      })[round]
      local first = block + 4 * (({ i, 5 * i + 1, 3 * i + 5, 7 * i })[round] % 16)
      for j = 3, 0, -1 do word = 256 * word + words:get_index(first + j) end
      local sum = (a + mixed + word + math.floor(math.abs(math.sin(i + 1)) * 2 ^ 32)) % 0x100000000
      a, b, c, d = d, (b + bit.rol(sum, MD5_SHIFTS[4 * round - 3 + i % 4])) % 0x100000000, b, c
    end
    for i, value in ipairs({ a, b, c, d }) do sums[i] = (sums[i] + value) % 0x100000000 end
  end
  sums[2] = bit.bor(bit.band(sums[2], 0xff0fffff), 0x300000) % 0x100000000
  sums[3] = bit.bor(bit.band(sums[3], 0xffffff3f), 0x80) % 0x100000000
  return little_endian(sums[1], 4) .. little_endian(sums[2], 4) .. little_endian(sums[3], 4) .. little_endian(sums[4], 4)
end

local function leaves(parts, into)
  for _, part in ipairs(parts) do
    if part.kind == "GROUP" then
      leaves(part.parts, into)
    else
      for _ = 1, part.axes and #part.axes or 1 do into[#into + 1] = part end
    end
  end
  return into
end

-- Returns the body that a packed one stands for.
local function unpack_object(parts, tvb)
  local is_sent, at, values, by_key, owner = bit_stream(tvb:raw(0, 5)), 5, {}, {}, nil
  local function take(count)
    at = at + count
    return count > 0 and tvb(at - count, count):raw() or ""
  end
  local function leb128()
    local byte = take(1):byte()
    return byte < 128 and UInt64(byte) or leb128() * 128 + (byte - 128)
  end
  for i, part in ipairs(leaves(parts, {})) do
    local size, counted, value = part.axes and 4 or part.size, part.kind == "TEXT" or part.kind == "BYTES", ""
    if is_sent(1) == 0 then
      value, owner = part.key == "type_name" and "Avatar" or "", part.key == "owner_id" and i or owner
    elseif part.kind == "U32" or part.kind == "TIME" then
      value = leb128():encode(true):sub(1, size)
    else
      value = take((counted or part.kind == "STR") and leb128():tonumber() or size)
    end
    assert(counted or #value <= size)
    values[i] = counted and little_endian(#value, 4) .. value or value .. ("\0"):rep(size - #value)
    by_key[part.key] = values[i]
  end
  assert(at == tvb:len() and is_sent(1) == 0)
  if owner then
    local id = ByteArray.new(by_key.id, true):tohex(true):gsub("(........)(....)(....)(....)", "%1-%2-%3-%4-", 1)
    values[owner] = named_id(id .. by_key.username:sub(5))
  end
  return ByteArray.new(table.concat(values), true):tvb("Unpacked MXP object")
end

local function read_body(message, tvb, tree, frame)
  local body, at = message.packed and unpack_object(message.parts, tvb) or tvb, 0
  for _, part in ipairs(message.parts) do at = readers[part.kind](part, body, at, tree, frame) end
  assert(at == body:len())
end

local function add_body(message, tvb, tree, frame)
  if not pcall(read_body, message, tvb, tree, frame) then
    tree:add_proto_expert_info(malformed, "The body does not fit the layout of " .. message.name)
  end
end

-- Long messages.

local partial, completed = {}, {}

function mxp.init()
  partial, completed, known_poses, placed = {}, {}, {}, {}
end

local function reassemble(tvb, at, pinfo, place)
  if not pinfo.visited then
    local count, index, size = tvb(at + 5, 2):le_uint(), tvb(at + 7, 2):le_uint(), tvb(at + 9, 1):uint()
    local key = table.concat({
      tostring(pinfo.src), pinfo.src_port, tostring(pinfo.dst), pinfo.dst_port, tvb:raw(0, 4), tvb:raw(at, 7),
    }, " ")
    local frames = partial[key] or { held = 0 }
    frames.held = frames.held + (frames[index + 1] and 0 or 1)
    frames[index + 1] = size > 0 and tvb:raw(at + FRAME_HEADER_BYTES, size) or ""
    partial[key] = frames.held < count and frames or nil
    completed[place] = frames.held == count and table.concat(frames, "", 1, count) or nil
  end
  return completed[place] and ByteArray.new(completed[place], true):tvb("Reassembled MXP message")
end

-- Datagrams.

local function add_header(header, tvb, at, tree)
  for _, part in ipairs(header) do
    tree:add_le(part.field, tvb(at, part.size))
    at = at + part.size
  end
end

local function frame_end(tvb, at)
  return at + FRAME_HEADER_BYTES + tvb(at + 9, 1):uint()
end

local function frames_fill(bytes, start, stop)
  local at = start + HEADER_BYTES
  while at + FRAME_HEADER_BYTES <= stop do
    local count_low, count_high, index_low, index_high, size = bytes:byte(at + 6, at + 10)
    if index_high * 256 + index_low >= count_high * 256 + count_low then return false end
    at = at + FRAME_HEADER_BYTES + size
  end
  return at == stop and at > start + HEADER_BYTES and at <= start + MAX_BYTES
end

local function is_batch(bytes, size)
  for at = 0, #bytes - 1, size do
    local same_session = bytes:sub(at + 1, at + 4) == bytes:sub(1, 4)
    if not same_session or not frames_fill(bytes, at, math.min(at + size, #bytes)) then return false end
  end
  return true
end

-- The size of the datagrams in a UDP payload, or nil. A sender that uses segmentation offload is recorded before its
-- batch is cut up: then several of one size and one session follow each other, and the last may be shorter. Where the
-- whole could be one datagram too, it is a batch only if the packet ids follow each other.
local function datagram_bytes(tvb)
  local bytes = tvb:len() > 0 and tvb:raw(0, tvb:len()) or ""
  local single = frames_fill(bytes, 0, #bytes)
  local at, limit = HEADER_BYTES, math.min(MAX_BYTES, #bytes - HEADER_BYTES - FRAME_HEADER_BYTES)
  while at + FRAME_HEADER_BYTES <= limit do
    at = frame_end(tvb, at)
    if at <= limit and is_batch(bytes, at)
        and (not single or tvb(at + 4, 4):le_uint() == (tvb(4, 4):le_uint() + 1) % 2 ^ 32) then
      return at
    end
  end
  return single and #bytes or nil
end

-- Returns the frame's name for the Info column.
local function add_frame(tvb, at, pinfo, tree)
  local code, count, size = tvb(at, 1):uint(), tvb(at + 5, 2):le_uint(), tvb(at + 9, 1):uint()
  local message = MESSAGES[code]
  local name = message and message.name or "type " .. code
  if count > 1 then name = string.format("%s (%d of %d)", name, tvb(at + 7, 2):le_uint() + 1, count) end
  local item = tree:add(tvb(at, FRAME_HEADER_BYTES + size), name)
  add_header(FRAME_HEADER, tvb, at, item)
  -- A session keeps its poses when its receiver's address changes.
  local frame = {
    place = pinfo.number .. ":" .. tvb:raw(4, 4) .. at, visited = pinfo.visited, sent = tvb(8, 8):le_uint64():tonumber(),
    session = tostring(pinfo.src) .. " " .. pinfo.src_port .. " " .. tvb:raw(0, 4),
  }
  if not message then
    item:add_proto_expert_info(malformed, "This type is not known")
  elseif count > 1 then
    local body = reassemble(tvb, at, pinfo, frame.place)
    if body then add_body(message, body, item, frame) end
  elseif size > 0 then
    add_body(message, tvb(at + FRAME_HEADER_BYTES, size):tvb(), item, frame)
  elseif message.parts[1] and message.parts[1].kind ~= "REPEATED" then
    item:add_proto_expert_info(malformed, "The body is empty")
  end
  return name
end

local function add_datagram(tvb, pinfo, root, names)
  local tree, at = root:add(mxp, tvb()), HEADER_BYTES
  add_header(PACKET_HEADER, tvb, 0, tree)
  while at < tvb:len() do
    local name = add_frame(tvb, at, pinfo, tree)
    names[#names + 1] = name ~= names[#names] and name or nil
    at = frame_end(tvb, at)
  end
end

function mxp.dissector(tvb, pinfo, root)
  local size, names = datagram_bytes(tvb), {}
  pinfo.cols.protocol = "MXP"
  if not size then
    root:add(mxp, tvb()):add_proto_expert_info(malformed, "Not a header followed by whole frames")
    return tvb:len()
  end
  for at = 0, tvb:len() - 1, size do
    add_datagram(tvb(at, math.min(size, tvb:len() - at)):tvb(), pinfo, root, names)
  end
  local batch = size < tvb:len() and math.ceil(tvb:len() / size) .. " datagrams: " or ""
  pinfo.cols.info = batch .. table.concat(names, ", ")
  return tvb:len()
end

DissectorTable.get("udp.port"):add(1253, mxp)

mxp:register_heuristic("udp", function(tvb, pinfo, root)
  if not datagram_bytes(tvb) or tvb(16, 1):uint() > 1 or not MESSAGES[tvb(HEADER_BYTES, 1):uint()] then return false end
  mxp.dissector(tvb, pinfo, root)
  return true
end)
