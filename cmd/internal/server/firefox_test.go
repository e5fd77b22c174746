package server

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"portent/cmd/internal/web"
)

// firefoxPrefs keep a new profile from asking anything of the internet, and from work that pays off only in a long visit.
const firefoxPrefs = `user_pref("network.dns.disabled", true);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("browser.shell.checkDefaultBrowser", false);
user_pref("browser.newtab.preload", false);
user_pref("browser.newtabpage.enabled", false);
user_pref("dom.ipc.processPrelaunch.enabled", false);
user_pref("javascript.options.wasm_optimizingjit", false);
user_pref("layout.frame_rate", 10);
`

// Firefox does not speak Chromium's protocol, so a script in the page drives it, and reports back.
func TestFirefox(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("it needs a browser")
	}
	firefox, err := exec.LookPath("firefox-esr")
	if err != nil {
		t.Skip("firefox-esr is not on the PATH")
	}
	// It visits the server, and then the site. A verdict is answered with where to go next.
	mux, verdict := http.NewServeMux(), make(chan string, 1)
	mux.Handle("/server/", http.StripPrefix("/server", withSmokeTest(t, served(t))))
	mux.Handle("/files/", http.StripPrefix("/files", withSmokeTest(t, wholeSite(t))))
	mux.HandleFunc("/verdict", func(w http.ResponseWriter, r *http.Request) {
		got := r.FormValue("at") + " " + r.FormValue("is")
		if got == "/server/ passed" {
			fmt.Fprint(w, "/files/")
			return
		}
		select {
		case verdict <- got:
		default:
		}
	})
	server := httptest.NewServer(mux)
	defer server.Close()
	if got, said := runFirefox(t, firefox, server.URL+"/server/", verdict); got != "/files/ passed" {
		t.Errorf("%s\n%s", got, said)
	}
}

// withSmokeTest adds testdata/smoke.js to a page.
func withSmokeTest(t *testing.T, page http.Handler) http.Handler {
	index, err := fs.ReadFile(web.Files(), "index.html")
	if err != nil {
		t.Fatal(err)
	}
	mux := http.NewServeMux()
	mux.Handle("/", page)
	mux.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `%s<script type="module" src="smoke.js"></script>`, index)
	})
	mux.HandleFunc("/smoke.js", func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, "testdata/smoke.js") })
	return mux
}

// runFirefox opens an address, and gives the verdict and all that Firefox printed.
func runFirefox(t *testing.T, firefox, address string, verdict <-chan string) (got, printed string) {
	profile := t.TempDir()
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxPrefs), 0o600); err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithTimeout(t.Context(), 2*patience)
	cmd := exec.CommandContext(ctx, firefox, "--headless", "--no-remote", "--profile", profile, address)
	var said bytes.Buffer // waiting for its end waits for every process that can write here
	cmd.Env, cmd.Stderr, cmd.WaitDelay = append(os.Environ(), "HOME="+profile), &said, patience
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	got = "Firefox gave no verdict"
	select {
	case got = <-verdict:
	case <-ctx.Done():
	}
	stop()
	cmd.Wait() //nolint:errcheck // it was killed
	return got, said.String()
}
