// Package docs holds the manual, from which the page's help is made.
package docs

import "embed"

// Files are the manual's pages, and all that they link to but PNG pictures, which are too large for the site.
//
//go:embed *.md games/*.md img/feedback-odds.svg
var Files embed.FS
