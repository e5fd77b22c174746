package appendix

import (
	"fmt"
	"strings"

	"portent/reports/table"
)

// latex floats nothing, so that each chart and table stays in its section.
type latex struct {
	Document
	strings.Builder
}

func (l *latex) heading(text, label string) {
	fmt.Fprintf(l, "\n\\subsection*{%s}\\label{%s}\n", table.Escape(table.LaTeX, text), label)
}

func (l *latex) paragraph(text string) { l.WriteString(table.Paragraph(table.LaTeX, text)) }

func (l *latex) note(text string) {
	fmt.Fprintf(l, "{\\footnotesize\\noindent %s\\par\\smallskip}\n", table.Escape(table.LaTeX, text))
}

func caption(kind, text, label string) string {
	return fmt.Sprintf(`\portentcaption{%s}{%s}{%s}`, kind, table.Escape(table.LaTeX, text), label)
}

func (l *latex) chart(c Chart) {
	fmt.Fprintf(l, "\\portentblock{\\includegraphics{%s}\n%s}\n", c.File, caption("figure", c.Caption, c.Label))
}

func (l *latex) table(t LabelledTable, pieces []table.Piece) {
	above := caption("table", t.Title, t.Label)
	for _, p := range pieces {
		fmt.Fprintf(l, "\\portentblock{%s\n%s\n%s}\n", above, table.LaTeXSize, p.Markup)
		above = "%"
	}
}

// In latexFrame, \@nodocument is \relax once a document has begun.
const latexFrame = `%% Compile this as it is, or \input it in a book that loads booktabs and graphicx.
\expandafter\ifx\csname @nodocument\endcsname\relax
  \def\portentend{}
\else
  \documentclass[%s]{article}
  \usepackage[paperwidth=%.5gmm,paperheight=297mm,textwidth=%.5gmm,vmargin=%gmm,columnsep=%gmm]{geometry}
  \usepackage{booktabs,graphicx}
  \ifdefined\Umathchar\else\IfFileExists{lmodern.sty}{\usepackage[T1]{fontenc}\usepackage{lmodern}}{}\fi
  \pagestyle{empty}
  \def\portentend{\end{document}}
  \begin{document}
  \raggedbottom
\fi
\begingroup
\sloppy
\long\def\portentblock#1{\par\addvspace{\medskipamount}\noindent
  \begin{minipage}{\linewidth}\centering #1\end{minipage}\par\addvspace{\medskipamount}}
\def\portentcaption#1#2#3{\par{\small\expandafter\def\csname @captype\endcsname{#1}%%
  \setlength{\abovecaptionskip}{3pt}\setlength{\belowcaptionskip}{3pt}\caption{#2}\label{#3}}}
%s\endgroup
\portentend
`

func (l *latex) finish() string {
	layout := "onecolumn"
	if l.columns() == 2 {
		layout = "twocolumn"
	}
	const spare = 0.1 // so that a chart as wide as its column, but for rounding, is no overfull box
	return fmt.Sprintf(latexFrame, layout, l.paper(), l.text()+spare, margin, gutter, l.String())
}
