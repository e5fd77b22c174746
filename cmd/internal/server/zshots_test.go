package server

import (
	"fmt"
	"net/http"
	"os"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

func TestZShots(t *testing.T) {
	p := newTab(t, http.FileServerFS(builtSite(t).FS()), phone)
	shot := func(name string, h int64) {
		for j, size := range []screen{{390, h}, {1280, 1000}} {
			p.do(chromedp.EmulateViewport(size[0], size[1]))
			p.value(`new Promise((done) => setTimeout(done, 300))`)
			if p.value("!!window.progress") == "true" {
				p.settled()
			}
			for k, scheme := range []string{"light", "dark"} {
				chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}})
				data, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
				if err != nil {
					t.Fatal(err)
				}
				os.WriteFile(fmt.Sprintf("/tmp/editor-shots/%s-%d-%d.png", name, j, k), data, 0o600)
			}
		}
	}
	p.open("m=mage.cast")
	shot("mech", 1000)
	p.tap("Change a rule")
	p.played()
	shot("house", 1000)
	p.click(".brand")
	p.start("my-rule.star")
	p.click("#functions summary")
	p.append("    co")
	shot("script", 1000)
	p.click(".brand")
	p.value(`drafts.scrollIntoView()`)
	shot("drafts", 1000)
	p.open("m=dice&view=design&sweep=roll&over.roll=3d6%0A2d10%0Ad20&chances=At+most")
	p.do(chromedp.EmulateViewport(390,1000)); p.settled(); p.value(`report.scrollIntoView()`)
	shot("dist", 1000)
}
