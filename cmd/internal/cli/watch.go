package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/fsnotify/fsnotify"

	"portent/scenarios"
	"portent/sim/analysis"
)

// settling is how long a save is given to finish, since an editor makes several changes for one.
const settling = 100 * time.Millisecond

// A watcher is the disk, watching each file that is opened through it, even one that is missing or broken.
// It watches a file by way of its folder, since many editors save by renaming.
type watcher struct {
	disk
	events  *fsnotify.Watcher
	working string   // the working folder's path
	opened  sync.Map // has each absolute path
	failed  chan error
}

// newWatcher gives a watcher, which the caller must close, and the working folder as it is read through that.
func newWatcher() (*watcher, *scenarios.Folder, error) {
	w := &watcher{failed: make(chan error, 1)}
	var err error
	if w.working, err = os.Getwd(); err == nil {
		w.events, err = fsnotify.NewWatcher()
	}
	if err != nil {
		return nil, nil, fmt.Errorf("cannot watch for edits: %w", err)
	}
	return w, scenarios.In(w), nil
}

func (w *watcher) Close() error { return w.events.Close() }

func (w *watcher) Open(name string) (fs.File, error) {
	w.add(name)
	if target, err := filepath.EvalSymlinks(name); err == nil { // else opening it fails too
		w.add(target)
	}
	return w.disk.Open(name)
}

func (w *watcher) add(name string) {
	path, err := filepath.Abs(name)
	if err == nil {
		w.opened.Store(path, true)
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			path = filepath.Dir(path)
		}
		err = w.addFolder(path)
	}
	if err != nil && !isMissing(err) { // what is missing is reported when it is read
		select {
		case w.failed <- fmt.Errorf("cannot watch %s for edits: %w", name, err):
		default:
		}
	}
}

func isMissing(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// addFolder watches a folder or, while it is missing, the nearest one above it.
func (w *watcher) addFolder(path string) error {
	err := w.events.Add(path)
	if above := filepath.Dir(path); isMissing(err) && above != path {
		if err = w.addFolder(above); err == nil {
			err = w.events.Add(path) // it may have come back meanwhile
		}
	}
	return err
}

// paths lists what was opened.
func (w *watcher) paths() (all []string) {
	for path := range w.opened.Range {
		all = append(all, path.(string))
	}
	return all
}

// renew follows folders that were removed or made again, as by a switch of branch. The working one may be among them.
func (w *watcher) renew() error {
	for _, path := range w.paths() {
		w.add(path)
	}
	if err := os.Chdir(w.working); !isMissing(err) {
		return err
	}
	return nil
}

// concerns reports whether an event changes a file that was opened, a folder on the way to one, or the scenarios in a
// folder that was opened.
func (w *watcher) concerns(e fsnotify.Event) bool {
	_, opened := w.opened.Load(e.Name)
	_, listed := w.opened.Load(filepath.Dir(e.Name))
	inside := func(path string) bool { return strings.HasPrefix(path, e.Name+string(filepath.Separator)) }
	moved := e.Has(fsnotify.Create|fsnotify.Remove|fsnotify.Rename) && slices.ContainsFunc(w.paths(), inside)
	return e.Op != fsnotify.Chmod && (opened || moved || listed && scenarios.IsScenario(e.Name))
}

// await returns nil once a file has been saved.
func (w *watcher) await(ctx context.Context) error {
	var settled <-chan time.Time
	for {
		select {
		case e := <-w.events.Events:
			if w.concerns(e) {
				settled = time.After(settling)
			}
		case <-w.events.Errors: // events were lost, and any of them may have been a save
			settled = time.After(settling)
		case <-settled:
			return w.renew()
		case err := <-w.failed:
			return err
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

var errNothingToWatch = errors.New(`--watch needs a scenario, script or table of your own; "portent new MECHANIC" writes one to start from`)

// watch does the work now, and again whenever one of its files is saved, until Ctrl-C. A save cuts short any work that
// is under way.
func (w *work) watch(ctx context.Context, a *app, args []string) (err error) {
	files, folder, err := newWatcher()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, files.Close()) }()
	for w.folder = folder; ; {
		ready, fault := w.prepare(ctx, args)
		if files.paths() == nil {
			return errors.Join(fault, errNothingToWatch)
		}
		playing, stop := context.WithCancel(ctx)
		var play sync.WaitGroup
		play.Go(func() {
			if fault == nil {
				fault = w.do(playing, a, ready)
			}
			if playing.Err() == nil {
				printError(a.stderr, fault)
				fmt.Fprintln(a.stderr, "\nWatching for edits; Ctrl-C stops it.")
			}
		})
		err := files.await(ctx)
		stop()
		play.Wait()
		if a.verdict = analysis.Holds; ctx.Err() != nil || a.stdout.closed {
			return nil
		}
		if err != nil {
			return err
		}
		fmt.Fprintf(a.stderr, "\nSaved at %s.\n\n", time.Now().Format(time.TimeOnly))
	}
}
