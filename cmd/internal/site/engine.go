package site

import (
	"bytes"
	"compress/zlib"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"portent/cmd/internal/web"
	"portent/rules/core/generic"
)

// notInlined are the packages whose speed hardly depends on inlining. Without it they make the engine smaller.
var notInlined = strings.Fields(`portent/cmd/... portent/reports/... portent/scenarios portent/sim/analysis encoding/json encoding/gob
	portent/rules/core/spelling portent/rules/core/english image/jpeg image/gif archive/zip encoding/csv encoding/xml net/...
	portent/rules/catalog portent/rules/core/grid portent/rules/core/tablerow portent/rules/own/randomtable portent/rules/games/...
	go.starlark.net/syntax go.starlark.net/resolve go.starlark.net/internal/... html log io/fs path/... testing/...
	regexp/... reflect time fmt os github.com/... go.yaml.in/... codeberg.org/... git.sr.ht/... golang.org/...`)

// addEngine compiles the engine, and takes the script that loads it from the same Go.
func (s Site) addEngine(ctx context.Context) (err error) {
	folder, err := os.MkdirTemp("", "portent")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
	engine := filepath.Join(folder, "engine.wasm")
	args := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", engine}
	for _, packages := range notInlined {
		args = append(args, "-gcflags="+packages+"=-l")
	}
	build := exec.CommandContext(ctx, "go", append(args, Engine.Package)...)
	build.Env = append(os.Environ(), "GOOS="+Engine.OS, "GOARCH="+Engine.Arch, "GOWASM=satconv,signext")
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("building the engine: %w\n%s", err, output)
	}
	module, err := os.ReadFile(engine)
	if err != nil {
		return err
	}
	var packed bytes.Buffer
	packer := generic.Must(zlib.NewWriterLevel(&packed, zlib.BestCompression))
	_, err = packer.Write(joinData(module))
	if err = errors.Join(err, packer.Close()); err != nil {
		return err
	}
	s[web.EngineFile] = packed.Bytes()
	root, err := goRoot(ctx)
	if err != nil {
		return err
	}
	s["engine/wasm_exec.js"], err = os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	return err
}

// joinData gives a module with its data in one segment. Go's linker makes 100,000 to leave out the zeros between them,
// but their addresses compress far worse than the zeros would.
func joinData(module []byte) []byte {
	const headerSize, dataSection = 8, 11
	const atAddress, end = "\x00\x41", "\x0b" // of a segment's place: memory 0, and a constant
	at := headerSize
	number := func() int {
		n, size := binary.Uvarint(module[at:])
		at += size
		return int(n)
	}
	start := at
	for number() != dataSection {
		size := number()
		at += size
		start = at
	}
	number() // the section's size
	var memory []byte
	for range number() {
		at += len(atAddress)
		address := number()
		at += len(end)
		size := number()
		memory = append(memory, make([]byte, max(0, address+size-len(memory)))...)
		at += copy(memory[address:], module[at:at+size])
	}
	section := append(binary.AppendUvarint([]byte("\x01"+atAddress+"\x00"+end), uint64(len(memory))), memory...)
	return slices.Concat(module[:start], binary.AppendUvarint([]byte{dataSection}, uint64(len(section))), section, module[at:])
}
