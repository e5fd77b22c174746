package cli

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/spf13/cobra"

	"portent/cmd/internal/server"
	"portent/cmd/internal/web"
	"portent/scenarios"
)

func (a *app) serveCommand() *cobra.Command {
	var listen scenarios.Text
	cmd := &cobra.Command{
		Use:   "serve [TARGET...]",
		Short: "Put all of this on a web page",
		Long: "Serve a web page with every mechanic, the shipped scenarios, and any targets named here, which it reads again when they are saved.\n" +
			"It needs no internet, and only this computer can open it unless --listen says otherwise.",
		Example: `  portent serve
  portent serve my-scenarios
  portent serve --listen :` + server.Port,
		RunE: func(cmd *cobra.Command, targets []string) error { return a.serve(cmd.Context(), targets, listen.Text) },
	}
	addText(cmd, &listen, "listen", "the `ADDRESS` to listen on; :"+server.Port+" lets in a phone on the same network (default 127.0.0.1:"+server.Port+")")
	return cmd
}

func (a *app) serve(ctx context.Context, targets []string, address string) (err error) {
	files, folder, err := newWatcher()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, files.Close()) }()
	page, err := loadPage(ctx, folder, targets)
	if err != nil {
		return err
	}
	listener, err := server.Listen(address)
	if err != nil {
		return fmt.Errorf("--listen: %w; give an address such as :%s for your whole network, or localhost:%[2]s", err, server.Port)
	}
	fmt.Fprintln(a.stdout, "Portent is at", listener.Address())
	for _, address := range listener.Others() {
		fmt.Fprintln(a.stdout, "On a phone, and for anyone else on this network:", address)
	}
	fmt.Fprintln(a.stdout, "Ctrl-C stops it.")

	s := server.New(page)
	ctx, stop := context.WithCancel(ctx)
	var following sync.WaitGroup
	defer following.Wait()
	defer stop()
	following.Go(func() {
		for err := files.await(ctx); ctx.Err() == nil; err = files.await(ctx) {
			if page, fault := loadPage(ctx, folder, targets); fault != nil || err != nil {
				printError(a.stderr, errors.Join(err, fault))
			} else {
				s.Swap(page)
				fmt.Fprintln(a.stderr, "Read your files again; reload the page to see them.")
			}
		}
	})
	return s.Serve(ctx, listener)
}

func loadPage(ctx context.Context, folder *scenarios.Folder, targets []string) (*web.Page, error) {
	var drafts []*scenarios.Draft
	var faults []error
	for _, target := range targets {
		found, err := folder.Find(target)
		drafts, faults = append(drafts, found...), append(faults, err)
	}
	if _, err := resolve(ctx, drafts, errors.Join(faults...)); err != nil {
		return nil, err
	}
	return web.New(ctx, drafts)
}
