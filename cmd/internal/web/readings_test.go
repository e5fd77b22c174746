package web

import (
	"encoding/json"
	"strings"
	"testing"

	"portent/rules/core/generic"
)

func TestADistributionHasThreeReadingsAndADeviation(t *testing.T) {
	p := newPage(t)
	for reading, want := range map[string]string{"": "25.0% for 5", "At+most": "37.5% for ≤4", "At+least": "81.3% for 4+"} {
		var got report
		generic.MustDo(json.Unmarshal(generic.Must(get(t, p, "report?q=results&m=dice&p.roll=2d4&chances="+reading)), &got))
		if chart := got.Charts[0]; !strings.Contains(chart.Alt, want) || chart.Note != "Standard deviation: 1.58." || len(chart.Readings) != 3 {
			t.Errorf("%q gives %s\n%s %v", reading, chart.Alt, chart.Note, chart.Readings)
		}
	}
}
