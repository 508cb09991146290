#!lua
-- Write one batch if every fence still holds.
-- The first line makes a full Redis refuse the script as a whole, not in the middle.
local prefix, marker_seconds = ARGV[1], ARGV[2]
local fences, started, states, ended, events = unpack(cmsgpack.unpack(ARGV[3]))

for shard, fence in pairs(fences) do
  if redis.call('HGET', prefix .. 'leases', shard) ~= fence then return 0 end
end
-- Each entry is a shard, an episode and its data.
for _, each in ipairs(started) do redis.call('HSET', prefix .. 'started:' .. each[1], each[2], each[3]) end
for _, each in ipairs(states) do redis.call('HSET', prefix .. 'states:' .. each[1], each[2], each[3]) end
for _, each in ipairs(ended) do
  redis.call('HDEL', prefix .. 'started:' .. each[1], each[2])
  redis.call('HDEL', prefix .. 'states:' .. each[1], each[2])
  redis.call('SET', prefix .. 'ended:' .. each[2], each[3], 'EX', marker_seconds)
end
for first = 1, #events, 2000 do
  redis.call('HSET', prefix .. 'pending', unpack(events, first, math.min(first + 1999, #events)))
end
return 1
