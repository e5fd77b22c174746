//go:build unix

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
	"syscall"
	"testing"

	"portent/cmd/internal/web"
	"portent/rules/core/generic"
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

// Firefox and WebKit do not speak Chromium's protocol, so a script in the page drives them, and reports back.

func TestFirefox(t *testing.T) {
	t.Parallel()
	firefox, home := needProgram(t, "firefox-esr"), t.TempDir()
	if err := os.WriteFile(filepath.Join(home, "user.js"), []byte(firefoxPrefs), 0o600); err != nil {
		t.Fatal(err)
	}
	smokeTest(t, home, firefox, "--headless", "--no-remote", "--profile", home)
}

// WebKitGTK has the engine of Safari. It has no headless mode.
func TestWebKit(t *testing.T) {
	t.Parallel()
	display := needProgram(t, "xvfb-run")
	found := generic.Must(filepath.Glob("/usr/lib/*/webkit2gtk-4.1/MiniBrowser"))
	if found == nil {
		t.Skip("webkit2gtk-driver is not installed")
	}
	smokeTest(t, t.TempDir(), display, "--auto-servernum", "env", "WEBKIT_DISABLE_COMPOSITING_MODE=1", "NO_AT_BRIDGE=1", found[0])
}

func needProgram(t *testing.T, name string) string {
	if testing.Short() {
		t.Skip("it needs a browser")
	}
	path, err := exec.LookPath(name)
	if err != nil {
		t.Skip(name + " is not on the PATH")
	}
	return path
}

// smokeTest runs a browser's command on the page's address, with a home folder of its own.
func smokeTest(t *testing.T, home string, command ...string) {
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
	if got, said := runBrowser(t, home, append(command, server.URL+"/server/"), verdict); got != "/files/ passed" {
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

// runBrowser gives the verdict, and all that the browser printed.
func runBrowser(t *testing.T, home string, command []string, verdict <-chan string) (got, printed string) {
	ctx, stop := context.WithTimeout(t.Context(), 2*patience)
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) } // its display too
	var said bytes.Buffer                                                                // waiting for its end waits for every process that can write here
	cmd.Env, cmd.Stderr, cmd.WaitDelay = append(os.Environ(), "HOME="+home, "TMPDIR="+home), &said, patience
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	got = "the browser gave no verdict"
	select {
	case got = <-verdict:
	case <-ctx.Done():
	}
	stop()
	cmd.Wait() //nolint:errcheck // it was killed
	return got, said.String()
}
