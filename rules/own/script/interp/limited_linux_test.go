//go:build amd64 || arm64

package interp

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// The library keeps its numbers in another way if it cannot reserve 4 GB of addresses.
func TestScriptsAgreeWithLittleAddressSpace(t *testing.T) {
	if testing.Short() {
		t.Skip("the race detector needs more address space")
	}
	const limited = `ulimit -v 3500000 && exec "$0" -test.run=TestAgainstTheLibrarysEvaluator -rapid.nofailfile`
	said, err := exec.CommandContext(t.Context(), "sh", "-c", limited, os.Args[0]).CombinedOutput()
	if err != nil || !strings.Contains(string(said), "failed to allocate") {
		t.Errorf("%v\n%s", err, said)
	}
}
