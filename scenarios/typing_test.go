package scenarios_test

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"portent/rules/core/generic"
	"portent/scenarios"
)

func open(t *testing.T, file string) *scenarios.Scenario {
	t.Helper()
	drafts, err := scenarios.In(os.DirFS(filepath.Dir(file))).Find(filepath.Base(file))
	if err != nil {
		t.Fatal(err)
	}
	s, err := drafts[0].Resolve(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func save(t *testing.T, file, text string) string {
	t.Helper()
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return file
}

type change = func(string) string

func replace(pattern, with string) change {
	re := regexp.MustCompile(pattern)
	return func(text string) string { return re.ReplaceAllString(text, with) }
}

func within(pattern string, c change) change {
	re := regexp.MustCompile(pattern)
	return func(text string) string { return re.ReplaceAllStringFunc(text, c) }
}

// savings are the ways in which any text file gets saved.
var savings = map[string]change{
	"byte order mark": replace(`^`, "\ufeff"),
	"CRLF":            replace(`\n`, "\r\n"),
	"CR":              replace(`\n`, "\r"),
	"no last newline": replace(`\n$`, ""),
	"trailing spaces": replace(`\n`, "  \n"),
	"UTF-16": func(text string) string {
		text = generic.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text))
		return text
	},
}

func TestShippedScenariosReadAlikeHoweverTyped(t *testing.T) {
	const value = `(?m)^((?:params:|  +\w+:).*\w: |  +\w+: )`
	changes := map[string]change{
		"tabs":            within(`(?m)^(  )+`, replace(`  `, "\t")),
		"pasted spaces":   within(`(?m)^ +`, replace(` `, "\u00a0")),
		"document marks":  replace(`(?s)^(.*)$`, "---\n$1...\n"),
		"capital keys":    within(`(?m)^\w+:`, strings.ToUpper),
		"capital names":   within(`(?m)^mechanic: (mage|scion|ritecard|divineblood|twentybelow)\.\w+$|: (vulgar|maneuver)\b`, strings.ToUpper),
		"spaces in names": within(`\w+_\w+: `, replace(`_`, " ")),
		"hyphens":         within(`\w+_\w+: `, replace(`_`, "-")),
		"yes":             replace(value+`true\b`, "${1}Yes"),
		"plus":            replace(value+`(\d+[,}\n])`, "$1+$2"),
		"leading zero":    replace(value+`(\d+[,}\n])`, "${1}0$2"),
		"dashes in lists": replace(`(?m)^( +)- `, "$1– "),
		"bullets":         replace(`(?m)^( +)- `, "$1•\t"),
		"stars":           replace(`(?m)^( +)- `, "$1* "),
		"range in words":  replace(`(?m)^(  \w+: \d+)\.\.(\d+)$`, "$1 through $2 by 1"),
		"true minus":      replace(`: -(\d)`, ": −$1"),
		"hyphen range":    replace(`(?m)^(  \w+: \d+)\.\.(\d+)$`, "$1-$2"),
		"dash range":      replace(`(?m)^(  \w+: \d+)\.\.(\d+)$`, "$1–$2"),
		"decimal chance":  replace(`(at_least: )(\d\d)%`, "${1}0.$2"),
	}
	maps.Copy(changes, savings)
	dir := filepath.Join(t.TempDir(), "my spells")
	if err := os.CopyFS(dir, os.DirFS("library")); err != nil {
		t.Fatal(err)
	}
	tried := map[string]bool{}
	for _, file := range glob(t, dir+"/*/*.yaml") {
		clean, want := readText(t, file), open(t, file).File()
		for name, c := range changes {
			if text := c(clean); text != clean && (!tried[name] || !testing.Short()) {
				tried[name] = true
				if got := open(t, save(t, file, text)).File(); got != want {
					t.Errorf("with %s, %s reads as\n%s\nand not\n%s", name, filepath.Base(file), got, want)
				}
			}
		}
	}
	if len(tried) != len(changes) {
		t.Errorf("only these changed a file: %v", tried)
	}
}

func TestTablesReadAlikeHoweverSaved(t *testing.T) {
	const clean = "sum,label,outcome,fatigue\n2..6,winded,effect,1\n7..17,jäh,failed,0\n18+,burned,backfire,1\n"
	changes := map[string]change{
		"semicolons":    replace(`,`, ";"),
		"tabs":          replace(`,`, "\t"),
		"spaces":        replace(`,`, " , "),
		"quoted":        replace(`[^,\n]+`, `"$0"`),
		"title":         replace(`^`, "My table,,,\n\n"),
		"empty rows":    replace(`\n`, "\n,,,\n"),
		"empty columns": replace(`(?m)^(.+)$`, ",$1,"),
		"capitals":      within(`^.*|failed`, strings.ToUpper),
		"notes":         func(s string) string { return strings.ReplaceAll(strings.TrimSpace(s), "\n", ",Notes\n") },
		"empty cell":    replace(`,0`, ","),
	}
	maps.Copy(changes, savings)
	dir := t.TempDir()
	file, table := save(t, dir+"/own.yaml", "mechanic: ritecard.cast\nparams: {table: my table.csv}"), dir+"/my table.csv"
	save(t, table, clean)
	want := open(t, file).File()
	for name, c := range changes {
		if save(t, table, c(clean)); open(t, file).File() != want {
			t.Errorf("with %s, the table reads as\n%s", name, open(t, file).File())
		}
	}
	for text, want := range map[string]string{
		"2,3\n":                              "1:1: no row names the table's columns",
		"sum,lable\n2,a":                     `1:5: table has no column "lable"`,
		"sum,label\n2,hot, cold":             `2:8: the cell "cold" has no column's name`,
		"sum,label\n2,\"hot":                 "a quotation mark is out of place",
		"sum,label\n6-Feb,hot":               "6-Feb",
		"sum,label\n2,j\xe4h":                "2:4: this is not UTF-8",
		strings.Repeat("sum,label\n", 1<<17): "the limit of 500 kB",
	} {
		save(t, table, text)
		if _, err := resolve("mechanic: ritecard.cast\nparams: {table: my table.csv}", scenarios.In(os.DirFS(dir))); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gave %v", text, err)
		}
	}
}
