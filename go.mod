module healthlex

go 1.26.0

require golang.org/x/text v0.45.0

require (
	golang.org/x/net v0.65.0 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/sys v0.51.0 // indirect
)
