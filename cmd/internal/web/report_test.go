package web

import "portent/reports/prose"

// texts gives the paragraphs of one part.
func (r report) texts(part prose.Role) (texts []string) {
	for _, p := range r.Paragraphs {
		if p.Part == part {
			texts = append(texts, p.Text)
		}
	}
	return texts
}
