// Package site makes the page into static files that need no server, with the engine as WebAssembly.
package site

import (
	"bytes"
	"context"
	"crypto/sha256"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"testing/fstest"

	"portent/cmd/internal/help"
	"portent/cmd/internal/web"
	"portent/rules/catalog"
	"portent/rules/core/generic"
)

//go:embed files
var embedded embed.FS

// A Site is files by their paths.
type Site map[string][]byte

// Build makes the site. It runs the go command, and so works only inside this module.
func Build(ctx context.Context) (Site, error) {
	s := Site{}
	own := generic.Must(fs.Sub(embedded, "files"))
	if err := errors.Join(s.addFiles(web.Files()), s.addFiles(own), s.addFiles(help.Files()), s.addEngine(ctx), s.addReady(ctx)); err != nil {
		return nil, err
	}
	var err error
	if s[LicencesFile], err = Licences(ctx, Engine); err != nil {
		return nil, err
	}
	s["setup.js"] = web.Setup(false, len(s[web.EngineFile]))
	head := `<meta http-equiv="Content-Security-Policy" content="` + web.Policy + `">
<meta name="referrer" content="no-referrer">
<link rel="manifest" href="manifest.json">
<link rel="apple-touch-icon" href="icon.png">
<title>`
	s["index.html"] = bytes.Replace(s["index.html"], []byte("<title>"), []byte(head), 1)
	s.Seal()
	return s, nil
}

// FS gives the files.
func (s Site) FS() fstest.MapFS {
	files := fstest.MapFS{}
	for name, data := range s {
		files[name] = &fstest.MapFile{Data: data, Mode: 0o644}
		files[path.Dir(name)] = &fstest.MapFile{Mode: fs.ModeDir | 0o755} // or an archive's folders could not be written to
	}
	return files
}

func (s Site) addFiles(files fs.FS) error {
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			s[name], err = fs.ReadFile(files, name)
		}
		return err
	})
}

// addReady writes the answers that the page shows before the engine has loaded: each mechanic's form, and the lists of things to open.
func (s Site) addReady(ctx context.Context) error {
	page, err := web.New(ctx, nil)
	if err != nil {
		return err
	}
	forms := map[string]json.RawMessage{}
	for _, name := range catalog.Names() {
		if forms[name], err = page.Answer(ctx, "form", url.Values{"m": {name}}.Encode(), nil); err != nil {
			return err
		}
	}
	for _, view := range []string{"library", "starters"} {
		if s["ready/"+view+".json"], err = page.Answer(ctx, view, "", nil); err != nil {
			return err
		}
	}
	s["ready/forms.json"], err = json.Marshal(forms)
	return err
}

// Seal lists every other file, with its hash, at the top of the service worker. So any change makes a new release.
func (s Site) Seal() {
	const name = "service-worker.js"
	delete(s, name)
	hashes := map[string][]byte{} // JSON has them in base 64, as a browser wants
	for file, data := range s {
		hash := sha256.Sum256(data)
		hashes[file] = hash[:]
	}
	list := generic.Must(json.MarshalIndent(hashes, "", "  "))
	script := generic.Must(embedded.ReadFile("files/" + name))
	s[name] = fmt.Appendf(nil, "const release = \"%.8x\";\nconst hashes = %s;\n\n%s", sha256.Sum256(list), list, script)
}
