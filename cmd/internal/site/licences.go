package site

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"portent/cmd/internal/web"
	"portent/rules/core/generic"
)

// LicencesFile is the name of what Licences gives, in the site and in an archive.
const LicencesFile = "LICENSES.txt"

// A Program is a main package, as it is built for a platform.
type Program struct{ Package, OS, Arch string }

// Engine is the program that the page runs.
var Engine = Program{"portent/cmd/engine", "js", "wasm"}

// licencesHeading has the credit that FreeType's licence asks for.
const licencesHeading = `Portent holds the libraries and fonts below, each under its own licence.
Portions are based on the work of the FreeType Project (www.freetype.org), under the FreeType License.
`

var licenceName = generic.Pattern(`(?i)^((third_party_)?licen[cs]es?|copying|notice|patents|ofl)([-_].*|\.txt|\.md)?$`)

// Licences gives those of Go, of the page's editor, and of every module in some programs. It runs the go command.
func Licences(ctx context.Context, programs ...Program) ([]byte, error) {
	root, err := goRoot(ctx)
	if err != nil {
		return nil, err
	}
	all := map[string]*module{"Go": {dir: root, packages: []string{root}}}
	for _, p := range programs {
		if err := p.addModules(ctx, all); err != nil {
			return nil, err
		}
	}
	editor, err := fs.ReadFile(web.Files(), "vendor/LICENSE.txt")
	if err != nil {
		return nil, err
	}
	text := fmt.Appendf([]byte(licencesHeading), "\n======== CodeMirror\n\n%s", editor)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		files, err := all[name].licences()
		if err != nil {
			return nil, err
		}
		if len(files) == 0 {
			return nil, fmt.Errorf("%s has no licence file in %s", name, all[name].dir)
		}
		for _, file := range slices.Sorted(maps.Keys(files)) {
			text = fmt.Appendf(text, "\n======== %s: %s\n\n%s", name, file, files[file])
		}
	}
	return text, nil
}

func goRoot(ctx context.Context) (string, error) {
	root, err := exec.CommandContext(ctx, "go", "env", "GOROOT").Output()
	return strings.TrimSpace(string(root)), err
}

// A module has the folders of those of its packages that are used.
type module struct {
	dir      string
	packages []string
}

func (p Program) addModules(ctx context.Context, all map[string]*module) error {
	const format = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}\t{{$.Dir}}{{end}}{{end}}"
	list := exec.CommandContext(ctx, "go", "list", "-deps", "-f", format, p.Package)
	list.Env, list.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+p.OS, "GOARCH="+p.Arch), os.Stderr
	output, err := list.Output()
	if err != nil {
		return fmt.Errorf("listing the modules of %s: %w", p.Package, err)
	}
	for line := range strings.Lines(string(output)) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		name, dir, folder := fields[0], fields[1], fields[2]
		if all[name] == nil {
			all[name] = &module{dir: dir}
		}
		all[name].packages = append(all[name].packages, folder)
	}
	return nil
}

// licences gives, by their paths, the licence files in the folders of the packages and those above, and all that is in
// any folder of licences there.
func (m *module) licences() (map[string][]byte, error) {
	files, found := os.DirFS(m.dir), map[string][]byte{}
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		isLicence := slices.ContainsFunc([]string{name, path.Dir(name)}, func(p string) bool { return licenceName().MatchString(path.Base(p)) })
		switch {
		case err != nil:
		case entry.IsDir() && !isLicence && !m.uses(name):
			return fs.SkipDir
		case !entry.IsDir() && isLicence:
			found[name], err = fs.ReadFile(files, name)
		}
		return err
	})
	return found, err
}

// uses reports whether one of the packages is in a folder of the module, or below it.
func (m *module) uses(folder string) bool {
	const separator = string(filepath.Separator)
	return slices.ContainsFunc(m.packages, func(p string) bool { return strings.HasPrefix(p+separator, filepath.Join(m.dir, folder)+separator) })
}
