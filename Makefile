export PATH := $(HOME)/.cargo/bin:$(PATH):$(CURDIR)/.tools
export CGO_ENABLED := 0

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null)
RELEASE = xlate-$(VERSION)-$(shell go env GOOS)-$(shell go env GOARCH)
LINTER = github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.12.2
MEASURE = XLATE=./xlate bench/measure

.PHONY: xlate toolchains test golden lint fuzz corpus bench dist clean

xlate:
	go build -o xlate ./cmd/xlate

toolchains:
	@scripts/install-toolchains

test: toolchains
	go test -timeout 30m ./...

# Rewrites the translations under samples/. Read the diff before committing it.
golden:
	go test ./internal/difftest -run Golden -update

lint:
	@command -v golangci-lint >/dev/null || { echo "Installing golangci-lint in .tools/"; GOBIN="$(CURDIR)/.tools" go install $(LINTER); }
	go vet ./...
	golangci-lint run ./...

FUZZTIME ?= 1m
fuzz:
	go test ./frontend/cpp -run '^$$' -fuzz . -fuzztime $(FUZZTIME)
	go test ./internal/driver -run '^$$' -fuzz . -fuzztime $(FUZZTIME)

# Correctness and fidelity on real programs, which are fetched from Debian's source packages.
corpus: xlate toolchains
	$(MEASURE) programs --min-names 0.95 --min-comments 0.99
	$(MEASURE) programs --manifest bench/outside.toml
	$(MEASURE) programs --manifest bench/intrinsics.toml --target rust --max-ratio 1.15
	$(MEASURE) intrinsics
	$(MEASURE) safety cjson bzip2 zlib lz4 --max-ratio 0.5
	$(MEASURE) checked
	$(MEASURE) tidiness --max-ratio 5
	$(MEASURE) dropin
	$(MEASURE) rewrite --min-names 0.55
	$(MEASURE) macros
	$(MEASURE) headers --min-names 0.96
	$(MEASURE) libraries
	$(MEASURE) projects
	$(MEASURE) csmith --seeds 1-200 --target c,rust,ada,pascal,claims

# The cost of translating, against gcc's and against the size of the input.
bench: xlate toolchains
	$(MEASURE) scaling --max-ratio 12
	$(MEASURE) speed --max-ratio 1.0

dist:
	rm -rf dist/$(RELEASE)
	go build -trimpath -ldflags '-s -w -X main.version=$(VERSION)' -o dist/$(RELEASE)/xlate ./cmd/xlate
	cp -r README.md config.toml docs dist/$(RELEASE)/
	tar -C dist -czf dist/$(RELEASE).tar.gz $(RELEASE)

clean:
	rm -rf xlate dist .tools
