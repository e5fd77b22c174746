package catalog_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestTheFoldersOfRulesImportOnlyThoseBelowThem(t *testing.T) {
	forbid(t, `^"portent/rules/(games|own|catalog)`, "rules/core")
	forbid(t, `^"portent/rules/(games|own|catalog)`, "rules/games") // so no game imports another, either
	forbid(t, `^"portent/rules/games`, "rules/own", "scenarios", "sim", "reports", "cmd")
	forbid(t, `^"portent/rules/own/(notation|anydice|script)`, "sim")
	forbid(t, `^"portent/`, "rules/core/limits")
}

// Whatever can be written with what the contract exports belongs in rules/core.
func TestOnlyTheContractLiesLooseInRules(t *testing.T) {
	contract := strings.Fields("carry cells danger declare dist driver error event fact mechanic message param part process sampler sheet states table tallies value")
	files, err := filepath.Glob("../*.go")
	must(t, err)
	for _, file := range files {
		if name := strings.TrimSuffix(filepath.Base(file), ".go"); !strings.HasSuffix(name, "_test") && !slices.Contains(contract, name) {
			t.Errorf("rules/%s.go is not listed as part of the contract", name)
		}
	}
	forbid(t, `^"regexp"$`, "rules/message.go", "rules/error.go")
}
