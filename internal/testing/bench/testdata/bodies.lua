-- For wrk: posts the lines of a file in turn, and prints the median latency.
local requests, n = {}, 0

function init(args)
  for body in io.lines(args[1]) do
    requests[#requests + 1] = wrk.format("POST", nil, { ["Content-Type"] = "application/json" }, body)
  end
end

function request()
  n = n % #requests + 1
  return requests[n]
end

function done(summary, latency)
  if summary.errors.status + summary.errors.read + summary.errors.timeout > 0 then os.exit(1) end
  print(string.format("median %d us", latency:percentile(50)))
end
