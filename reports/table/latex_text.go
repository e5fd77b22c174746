package table

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// escapeLaTeX gives text that needs no package. \Umathchar tells XeLaTeX and LuaLaTeX, which read any sign, from pdflatex.
func escapeLaTeX(text string) string {
	var b strings.Builder
	for _, r := range latexEscapes().Replace(norm.NFC.String(text)) {
		switch {
		case strings.ContainsRune(needT1, r):
			fmt.Fprintf(&b, `{\ifdefined\Umathchar\else\fontencoding{T1}\selectfont\fi %c}`, r)
		case knownToPDFLaTeX(r) || unicode.IsLetter(r):
			b.WriteRune(r)
		default:
			fmt.Fprintf(&b, `\ifdefined\Umathchar %c\fi{}`, r)
		}
	}
	return b.String()
}

// needT1 are the signs that LaTeX's default font encoding lacks, and T1 has.
const needT1 = "ĄąĘęĮįŲųǪǫÐðÞþĐđŊŋ«»‹›„‚"

func knownToPDFLaTeX(r rune) bool {
	const lastLatin = 'ž'
	return r <= lastLatin && !strings.ContainsRune("ĦħĸĿŀŉŦŧſ", r) || strings.ContainsRune(needT1+"ȘșȚț‘’“”•‰€™№", r)
}

// UnknownToPDFLaTeX lists the signs of a LaTeX document that pdflatex cannot set: letters, at which it stops, and others,
// which it leaves out.
func UnknownToPDFLaTeX(document string) (letters, others []rune) {
	for _, r := range document {
		switch {
		case knownToPDFLaTeX(r), unicode.In(r, unicode.Cf, unicode.Variation_Selector), slices.Contains(letters, r), slices.Contains(others, r):
		case unicode.IsLetter(r):
			letters = append(letters, r)
		default:
			others = append(others, r)
		}
	}
	return letters, others
}

// die gives a face as its number in a box.
func die(face int) string {
	return fmt.Sprintf(`{\setlength{\fboxsep}{1pt}\fbox{\scriptsize %d}}`, face)
}

// latexEscapes covers TeX's own characters, those that \\ would read as its argument, ligatures, and the signs that
// pdflatex does not know.
var latexEscapes = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer(
		`\`, `\textbackslash{}`, "{", `\{`, "}", `\}`, "%", `\%`, "&", `\&`, "#", `\#`, "$", `\$`, "_", `\_`,
		"~", `\textasciitilde{}`, "^", `\textasciicircum{}`, "`", `\textasciigrave{}`,
		"<", `\textless{}`, ">", `\textgreater{}`, "|", `\textbar{}`,
		`"`, `\texttt{"}`, "[", "{[}", "]", "{]}", "*", "{*}", "--", "-{}-{}", "''", "'{}'{}",
		"—", `\textemdash{}`, "–", `\textendash{}`, "…", `\ldots{}`, "†", `\dag{}`, "‡", `\ddag{}`,
		"≥", `$\geq$`, "≤", `$\leq$`, "≠", `$\neq$`, "≈", `$\approx$`, "±", `$\pm$`, "−", "$-$", "×", `$\times$`,
		"÷", `$\div$`, "·", `$\cdot$`, "→", `$\rightarrow$`, "←", `$\leftarrow$`, "↑", `$\uparrow$`,
		"↓", `$\downarrow$`, "∞", `$\infty$`, "Δ", `$\Delta$`, "σ", `$\sigma$`, "✓", `$\surd$`,
		"★", `$\star$`, "′", `$'$`, "″", `$''$`, "●", `$\bullet$`, "○", `$\circ$`, "⇒", `$\Rightarrow$`, "↔", `$\leftrightarrow$`,
		"♠", `$\spadesuit$`, "♥", `$\heartsuit$`, "♦", `$\diamondsuit$`, "♣", `$\clubsuit$`, "⅓", "1/3", "⅔", "2/3",
		"⚀", die(1), "⚁", die(2), "⚂", die(3), "⚃", die(4), "⚄", die(5), "⚅", die(6),
		",,", ",{},", "‐", "-", "‑", "-", "\u00a0", "~", "\u2009", `\,`, "\u202f", `\,`,
	)
})
