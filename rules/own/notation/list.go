package notation

import (
	"regexp"
	"slices"
	"strings"
)

var (
	leastAtEnd   = regexp.MustCompile(`(?i),?\s*\bat least\s+(\S+)$`)
	betweenRolls = regexp.MustCompile(`(?i)\{[^}]*\}|\[[^]]*\]|\([^)]*\)|([,;]|\svs\.?\s)`) // what is in brackets parts nothing
)

// SplitRolls cuts a typed list such as "3d6, 2d10 vs d20 at least 12" into its rolls, each once, and any word after "at least".
func SplitRolls(text string) (rolls []string, least string) {
	if found := leastAtEnd.FindStringSubmatch(text); found != nil {
		text, least = strings.TrimSuffix(text, found[0]), found[1]
	}
	from := 0
	for _, at := range betweenRolls.FindAllStringSubmatchIndex(text+";", -1) {
		if at[2] < 0 {
			continue
		}
		if roll := strings.TrimSpace(text[from:at[2]]); roll != "" && !slices.Contains(rolls, roll) {
			rolls = append(rolls, roll)
		}
		from = at[3]
	}
	return rolls, least
}
