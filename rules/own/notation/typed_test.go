package notation

import (
	"math"
	"strings"
	"testing"

	"portent/rules"
	"portent/sim/simtest"
)

func mean(t *testing.T, text string, dialect Dialect) float64 {
	t.Helper()
	roll, err := Read(t.Context(), text, dialect, nil)
	if err != nil {
		t.Fatal(err)
	}
	total := 0.0
	for _, f := range roll.Totals().Faces() {
		total += float64(f.Value) * f.P
	}
	return total
}

func TestSavedMacrosAndBookSpellings(t *testing.T) {
	for text, want := range map[string]float64{
		"d00": 50.5, "2d000": 1001, "d(66)": 33.5, "d60": 30.5, "2d6!!p": 8, "1d6>=7": 0, "2d6!!6>=7": 2.0 / 6, "{2d6+1}>=7": 2.0 / 6,
		"/me swings [[{2d20kh1} + 7]]":                             20.825,
		"/em hits for [[ [[1d2]]d6[fire] ]] damage, 2 times a day": 5.25,
		"/w gm [[1d6]]":                                               3.5,
		"I attack: [[1d20+5]] vs AC":                                  15.5,
		"/me readies a bow\n/roll 1d8+1 piercing":                     5.5,
		"&{template:default} {{name=Axe 2}} {{damage=[[1d12]]}}":      6.5,
		"[[1d20+?{modifier|2} &{tracker}]]":                           12.5,
		"/roll 1d20?{Bonus|-2} &{tracker:+}":                          8.5,
		"?{Dice|3}d?{Sides|4}+?{dice}":                                10.5,
		"[[?{Roll|Advantage,2d20kh1|Normal,1d20}+?{Extra dice|1d4}]]": 16.325,
		"floor([[1d6]]/2)+[[1d4]]d2":                                  5.25,
		"/r 2d20kh1 with advantage":                                   13.825,
	} {
		if got := mean(t, text, Either); math.Abs(got-want) > 1e-9 {
			t.Errorf("%s has the mean %g, want %g", text, got, want)
		}
	}
	simtest.Solve(t, Mechanic, "roll=1d20+?{Bonus|2} bonus=-3").Want("total", 7.5)
	simtest.Solve(t, Mechanic, "roll=?{How|Normal,1d20|Advantage,2d20kh1} how=advantage").Want("total", 13.825)
	simtest.Solve(t, Mechanic, "roll=2d10!>=@again again=11").Want("total", 11)
	simtest.Refused(t, Mechanic, "roll=1d20+?{Bonus}", "bonus")
}

// Each refusal offers a spelling, or an ask.
func TestNothingIsMisread(t *testing.T) {
	for text, want := range map[string]string{
		"d66": "1d6*10+1d6", "1d666+1": "1d6*100+1d6*10+1d6", "d88": "d(88)",
		"2d6>=7": "total >= 7", "4d6kh3>=15": "total >= 15", "3d6<=10": "total <= 10", "2d6=7": "total == 7", "2d6cs>=8": "total >= 8",
		"4dF>=2": "total >= 2", "1d20+1d4>=15": "total >= 15", "{2d6+1}>=9": "total >= 9", "2d6!>=8": "total >= 8", "2d6+1<9": "total < 9",
		"10k5": "10d10!!kh5", "7k3+5": "7d10!!kh3", "4d6 drop lowest": "4d6dl1", "/r 4d6 drop the lowest": "4d6dl1", "4d6-L": "4d6dl1",
		"5d6, keep 3": "5d6kh3", "4d6 keep lowest 2": "4d6kl2", "5d8 dropping the 2 highest": "5d8dh2", "4d6 best 3": "4d6kh3",
		"d20+5 with advantage": "2d20kh1", "1d20 disadvantage": "2d20kl1", "3d6 exploding": "3d6!", "2d6 reroll 1s": "2d6ro1",
		"/me hits [[1d20]] for [[1d8]]": `"[[1d20]]" or "[[1d8]]"`, "/me hits for [[1d8]] + 2": "outside", "/me rolls 1d6": "double brackets",
		"[[1d8]]+2 damage": "damage",
		"4d6xkh3":          "x6kh3", "2d6dl2": "drops none", "(1d4)d6dl1": "drops none", "5d10xcs>7": "x10cs>7",
	} {
		if _, err := Read(t.Context(), text, Either, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want a refusal with %q", text, err, want)
		}
	}
}

func TestFoundryQuirks(t *testing.T) {
	for text, want := range map[string]string{
		"4d6rkh3": "r1kh3", "4d6khr2": "kh1r2", "4d6evenkh3": "put even last", "4d6kh2dl2": "drops none", "{1d6,1d8}dh2": "drops none",
		"4dFr": "r<0", "4dFr=-1": "r<0", "4dFcs>0": "d{-1,0,1}", "4dFmin0": "d{-1,0,1}", "4dFx": "d{-1,0,1}",
	} {
		if _, err := Read(t.Context(), text, Foundry, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want a refusal with %q", text, err, want)
		}
	}
	for text, want := range map[string]float64{"4dFr<0": 4.0 / 3, "4d{-1,0,1}cs>0": 4.0 / 3, "1d6rkh1": 47.0 / 12, "2d6dl1": 161.0 / 36} {
		if got := mean(t, text, Foundry); math.Abs(got-want) > 1e-9 {
			t.Errorf("%s has the mean %g, want %g", text, got, want)
		}
	}
	if got := mean(t, "2d6dl2", Roll20); got != 0 {
		t.Errorf("2d6dl2 has the mean %g on Roll20", got)
	}
}

func TestRefusalsNameTheDialectAsASetting(t *testing.T) {
	for _, v := range []rules.Values{{"roll": rules.TextValue("2d6r<2")}, {"roll": rules.TextValue("2d6!"), "dialect": rules.TextValue("foundry")}} {
		_, err := Mechanic.Process(t.Context(), v)
		if words := rules.Errors(err)[0].Words(func(s rules.Setting) string { return "<" + s.Value + ">" }); !strings.Contains(words, "<roll20>") {
			t.Error(words)
		}
	}
}
