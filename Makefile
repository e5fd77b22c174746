VERSION := $(shell sed -n 's/^const Version = "\(.*\)"/\1/p' reports/report.go)
FLAGS := -tags engine -trimpath -ldflags='-s -w'
PLATFORMS := linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64
FUZZTIME := 1m

.PHONY: build install site engine dist dist-site test race lint fuzz bench docs charts codemirror clean

build: engine ## bin/portent
	CGO_ENABLED=0 go build $(FLAGS) -o bin/portent ./cmd/portent

install: engine
	CGO_ENABLED=0 go install $(FLAGS) ./cmd/portent

site: ## site/, the page and its engine as files for any host
	rm -rf site
	go run ./cmd/internal/site/write site

# The tag "engine" builds this copy into portent, whose page then has the editor.
engine: site
	rm -rf cmd/internal/server/engine
	cp -R site/engine cmd/internal/server/engine

dist: $(PLATFORMS:%=dist-%) dist-site ## an archive for each platform, one of the site, and their checksums
	cd dist && $$(command -v sha256sum || echo shasum -a 256) portent-$(VERSION)-* > SHA256SUMS

dist-site:
	mkdir -p dist
	go run ./cmd/internal/site/write dist/portent-$(VERSION)-site.zip

# Git makes both kinds of archive, so this needs neither zip nor tar. The manual is that of the last commit.
dist-%: os = $(firstword $(subst -, ,$*))
dist-%: arch = $(lastword $(subst -, ,$*))
dist-%: windows = $(filter windows,$(os))
dist-%: binary = bin/$*/portent$(if $(windows),.exe)
dist-%: engine
	CGO_ENABLED=0 GOOS=$(os) GOARCH=$(arch) go build $(FLAGS) -o $(binary) ./cmd/portent
	go run ./cmd/internal/site/licences $(os) $(arch) bin/$*
	mkdir -p dist
	git archive --prefix=portent-$(VERSION)/ --add-file=$(binary) --add-file=bin/$*/LICENSES.txt \
		-o dist/portent-$(VERSION)-$*.$(if $(windows),zip,tar.gz) \
		HEAD README.md CHANGELOG.md docs scenarios/library

# The tests keep little in memory, so at Go's usual setting they would be collected again and again.
test race: export GOGC ?= 300

test:
	go test -timeout 30m ./...
	@command -v chromium-headless-shell >/dev/null || command -v chromium >/dev/null || echo "Skipped the web page's browser tests: chromium is not on the PATH."

# These start goroutines or keep what goroutines share. The catalog plays every game on several.
CONCURRENT := ./sim/... ./rules ./rules/core/... ./rules/own/... ./rules/catalog ./reports/folder ./reports/output ./cmd/...

race: ## -short leaves out the browsers, and the tests that only repeat commands
	go test -race -short -timeout 30m $(CONCURRENT)

lint:
	golangci-lint run ./...
	go vet ./...

fuzz:
	for package in scenarios rules/core/ask rules/own/notation rules/own/randomtable rules/own/anydice; do go test ./$$package -run '^$$' -fuzz . -fuzztime $(FUZZTIME) || exit; done

bench:
	go test ./benchmarks -run '^$$' -bench . -skip Profile -timeout 1h

docs: ## the pages that come from the declarations
	go test ./cmd/internal/cli ./rules/core/limits -run GeneratedPages -update

charts: ## the pictures in docs/img, from the scenarios beside them and those of docs/appendix; it needs typst
	out=$$(mktemp -d) && go run ./cmd/portent run docs/appendix --format typst --theme print --out "$$out" >/dev/null && \
		typst compile "$$out/appendix.typ" "$$out/page-{p}.svg" && \
		echo '#set page(width: 420mm, height: 297mm, margin: 0pt); #grid(columns: 2, stroke: gray, image("page-1.svg"), image("page-2.svg"))' >"$$out/spread.typ" && \
		typst compile --ppi 100 "$$out/spread.typ" docs/img/appendix.png && rm -r "$$out"
	out=$$(mktemp -d) && go run ./cmd/portent run docs/img --out "$$out" >/dev/null && cp "$$out"/*/*.svg docs/img/ && rm -r "$$out"

codemirror: ## the page's copy of CodeMirror, from the versions in its package.json; this alone needs npm
	cd cmd/internal/web/codemirror && npm install --no-package-lock --ignore-scripts \
		&& npx esbuild exports.js --bundle --minify --format=esm --banner:js='// CodeMirror: see LICENSE.txt.' --outfile=../page/vendor/codemirror.js \
		&& (cd node_modules && tail -n +1 $$(find * -name LICENSE | sort)) > ../page/vendor/LICENSE.txt && rm -r node_modules

clean:
	rm -rf bin dist site cmd/internal/server/engine
