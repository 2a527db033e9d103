module xlate

go 1.26.8
