package catalog_test

import (
	"go/scanner"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// forbid fails for each name or literal in some folders' code that matches a pattern. Comments may give examples.
// A name after a dot is matched with the name before it, as in fmt.Sprint.
func forbid(t *testing.T, pattern string, folders ...string) {
	t.Helper()
	forbidden := regexp.MustCompile(pattern)
	for _, folder := range folders {
		must(t, filepath.WalkDir(filepath.Join("../..", folder), func(name string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
				return err
			}
			source, err := os.ReadFile(name)
			var s scanner.Scanner
			s.Init(token.NewFileSet().AddFile(name, -1, len(source)), source, nil, 0)
			var last, qualifier string
			for _, kind, text := s.Scan(); kind != token.EOF; _, kind, text = s.Scan() {
				if forbidden.MatchString(qualifier + text) {
					t.Errorf("%s has %s", name, qualifier+text)
				}
				qualifier = ""
				if kind == token.PERIOD {
					qualifier = last + "."
				}
				last = text
			}
			return err
		}))
	}
}

func TestSimAndReportsNameNoGame(t *testing.T) {
	forbid(t, `(?i)\b(ritecard|mage|divine|scion|twentybelow|paradox|arete|botch|fatigue|calamity|kotodama)`, "sim", "reports")
}

func TestOnlyTheFrontEndsNameFlagsAndCommands(t *testing.T) {
	forbid(t, `[ "]--[a-z]{3}|\bportent (run|risk|advise|list|new|serve)`, "rules", "sim", "reports")
	forbid(t, `[ "]--[a-z]{3}`, "scenarios", "cmd/internal/web")
}

func TestEachLayerImportsOnlyThoseBelowIt(t *testing.T) {
	forbid(t, `^"(portent/(scenarios|sim|reports|cmd)|os")`, "rules")
	forbid(t, `^"(portent/(sim|reports|cmd)|os")`, "scenarios")
	forbid(t, `^"(portent/(reports|cmd)|portent/rules/(catalog|games|own))`, "sim")
	forbid(t, `^"portent/cmd`, "reports")
	forbid(t, `^"(net/http|portent/cmd/internal/(cli|server)|portent/reports/folder)"`, "cmd/internal/web")
}

// Picking text apart is how a front end would come to depend on a report's wording.
func TestNoFrontEndOrReportMatchesPatterns(t *testing.T) {
	forbid(t, `^"regexp"$`, "cmd/internal/web", "reports/answers", "reports/figures", "sim")
}

// Work in a context of its own would be out of reach of Cancel, and of the command's budget.
func TestOnlyTheFrontEndsMakeAContext(t *testing.T) {
	forbid(t, `^context\.(Background|TODO)$`, "rules", "scenarios", "sim", "reports", "benchmarks")
}
