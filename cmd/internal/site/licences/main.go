// Licences writes, into a folder, those of all that a platform's portent holds. Make runs it.
package main

import (
	"context"
	"log"
	"os"
	"path/filepath"

	"portent/cmd/internal/site"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 4 {
		log.Fatal("name a system, an architecture and a folder")
	}
	portent := site.Program{Package: "portent/cmd/portent", OS: os.Args[1], Arch: os.Args[2]}
	text, err := site.Licences(context.Background(), portent, site.Engine)
	if err == nil {
		err = os.WriteFile(filepath.Join(os.Args[3], site.LicencesFile), text, 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}
