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

// firefoxPrefs keep a new profile from asking anything of the internet.
const firefoxPrefs = `user_pref("network.dns.disabled", true);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("browser.shell.checkDefaultBrowser", false);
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
	for name, site := range sites {
		t.Run(name, func(t *testing.T) {
			index, err := fs.ReadFile(web.Files(), "index.html")
			if err != nil {
				t.Fatal(err)
			}
			mux, verdict := http.NewServeMux(), make(chan string, 1)
			mux.Handle("/", site(t))
			mux.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) {
				if _, err := fmt.Fprintf(w, `%s<script type="module" src="smoke.js"></script>`, index); err != nil {
					t.Error(err)
				}
			})
			mux.HandleFunc("/smoke.js", func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, "testdata/smoke.js") })
			mux.HandleFunc("/verdict", func(_ http.ResponseWriter, r *http.Request) {
				select {
				case verdict <- r.FormValue("is"):
				default:
				}
			})
			server := httptest.NewServer(mux)
			defer server.Close()
			if got := runFirefox(t, firefox, server.URL, verdict); got != "passed" {
				t.Error(got)
			}
		})
	}
}

func runFirefox(t *testing.T, firefox, address string, verdict <-chan string) string {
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
	got := "Firefox gave no verdict"
	select {
	case got = <-verdict:
	case <-ctx.Done():
	}
	stop()
	if cmd.Wait(); got != "passed" { //nolint:errcheck // it was killed
		t.Log(said.String())
	}
	return got
}
