package folder

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"portent/rules/core/generic"
)

// documentEndings are those of the files that can include others.
var documentEndings = []string{".typ", ".tex", ".md", ".html"}

func isDocument(name string) bool {
	return slices.Contains(documentEndings, strings.ToLower(path.Ext(name)))
}

// unused gives those of some files that can go, since no document that stays includes them, directly or through another.
// It looks for documents in the folder and one level down.
func (f *Folder) unused(names []string) []string {
	if len(names) == 0 {
		return nil
	}
	// Glob fails only on a bad pattern.
	found := slices.Concat(generic.Must(fs.Glob(f.root.FS(), "*")), generic.Must(fs.Glob(f.root.FS(), "*/*")))
	staying := slices.DeleteFunc(found, func(name string) bool {
		_, now := f.staged[name]
		return now || slices.Contains(names, name)
	})
	for i := 0; i < len(staying); i++ {
		document := staying[i]
		if !isDocument(document) {
			continue
		}
		text, err := f.root.ReadFile(document)
		if err != nil { // it may include any of them, and to keep them all loses nothing
			return nil
		}
		names = slices.DeleteFunc(names, func(name string) bool {
			included := includes(string(text), strings.TrimPrefix(name, path.Dir(document)+"/"))
			if included {
				staying = append(staying, name)
			}
			return included
		})
	}
	return names
}

// includes reports whether a document's text names a file. LaTeX may leave out the ending.
func includes(text, name string) bool {
	return strings.Contains(text, name) || strings.Contains(text, strings.TrimSuffix(name, path.Ext(name))+"}")
}
