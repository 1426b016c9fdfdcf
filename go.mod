module healthlex

go 1.26
