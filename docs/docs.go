// Package docs holds the manual, from which the page's help is made.
package docs

import "embed"

// Files are the manual's pages, and all that they link to.
//
//go:embed *.md games/*.md img/*.svg img/*.png scenario.schema.json
var Files embed.FS
