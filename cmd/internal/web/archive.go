package web

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
	"portent/scenarios"
)

// pack gives a lone file as it is, and several in an archive. Either way, the download's name begins with a stem.
func pack(stem string, files map[string]string) (file, error) {
	names := slices.Sorted(maps.Keys(files))
	if len(names) == 1 {
		return file{stem + path.Ext(names[0]), []byte(files[names[0]])}, nil
	}
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	for _, name := range names {
		one, err := w.Create(name)
		if err == nil {
			_, err = io.WriteString(one, files[name])
		}
		if err != nil {
			return file{}, err
		}
	}
	err := w.Close()
	return file{stem + ".zip", data.Bytes()}, err
}

// An upload is a file that was picked or dropped, or one in an archive that was.
type upload struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// textView reads a file that is no archive.
func textView(r *request) (upload, error) {
	data, err := base64.StdEncoding.DecodeString(r.Get("data"))
	if err != nil {
		return upload{}, err
	}
	text, err := scenarios.Decode(r.Get(keyName), data)
	return upload{r.Get(keyName), text}, err
}

// archiveView opens an archive that was picked or dropped, with its scenarios first. It passes over hidden files, which
// some systems add.
func archiveView(r *request) ([]upload, error) {
	const mostFiles = 50
	name := english.Quote(r.Get(keyName))
	data, err := base64.StdEncoding.DecodeString(r.Get("data"))
	if err != nil {
		return nil, err
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, fmt.Errorf("%s is damaged, or too large to open; unzip it, and open its files", name)
	}
	var files []upload
	for _, f := range archive.File {
		f.Name = strings.ReplaceAll(f.Name, `\`, "/") // as some archivers for Windows write it
		if f.FileInfo().IsDir() || strings.HasPrefix(path.Base(f.Name), ".") {
			continue
		}
		if len(files) == mostFiles {
			return nil, fmt.Errorf("%s has more than %d files; unzip it, and open those that you need", name, mostFiles)
		}
		text, err := unpack(f)
		if err != nil {
			return nil, err
		}
		files = append(files, upload{f.Name, text})
	}
	if !slices.ContainsFunc(files, func(f upload) bool { return scenarios.IsScenario(f.Name) || scenarios.IsProgram(f.Name) }) {
		return nil, fmt.Errorf("%s has no scenario or script; open one that came from “Download as a scenario”", name)
	}
	dropSharedFolders(files)
	generic.SortStable(files, func(a, b upload) int {
		return rules.Count(scenarios.IsScenario(b.Name)) - rules.Count(scenarios.IsScenario(a.Name))
	})
	return files, nil
}

// dropSharedFolders takes from the names of some files the folders that they are all in.
func dropSharedFolders(files []upload) {
	folder, _, found := strings.Cut(files[0].Name, "/")
	if !found || slices.ContainsFunc(files, func(f upload) bool { return !strings.HasPrefix(f.Name, folder+"/") }) {
		return
	}
	for i := range files {
		files[i].Name = files[i].Name[len(folder)+1:]
	}
	dropSharedFolders(files)
}

func unpack(f *zip.File) (string, error) {
	content, err := f.Open()
	if err != nil {
		return "", fmt.Errorf("%s: %w", f.Name, err)
	}
	defer content.Close()                                                //nolint:errcheck // it was only read
	data, err := io.ReadAll(io.LimitReader(content, limits.FileBytes+1)) // so that a larger one is refused, and not cut short
	if err != nil {
		return "", fmt.Errorf("%s: %w", f.Name, err)
	}
	return scenarios.Decode(f.Name, data)
}
