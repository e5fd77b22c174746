package script

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"portent/rules"
	"portent/sim"
	"portent/sim/simtest"
)

var someTables = map[string]string{
	"spells.csv": "Spell,Cost,Damage,Mana lost,Hit\nBolt,1,1d4,,50%\nHunter's Mark,+3,2d6,2,25%\n",
	"surges.md":  "| 1d4 | Surge | Harm |\n|---|---|---|\n| 1-2 | Calm | 0 |\n| 3 | Spark | 1 |\n| 4+ | Blast | 6 |\n",
	"book.md":    "# Foes\n\n| Foe | HP |\n|---|---|\n| Rat | 2 |\n\n# Pets\n\n| Pet | HP |\n|---|---|\n| Rat | 1 |\n| Cat | 4 |\n",
	"sheet.csv":  "Foes\nFoe;HP\nRat;2\n\nPets\nPet;HP\nCat;4\n",
	"catch.csv":  "Fish,Weight,Price\nEel,1,8\nCod,3,4\nBoot,0,0\n",
	"list.md":    "# Tolls\n\n1. A coin, bent\n2. A song\n3. Boots\n4. News\n",
	"bare.txt":   "Dog\nCat\nOwl\nRat\nBat\n",
	"names.csv":  "Name\nAda\nBo\n",
	"across.md":  "| 2d6 | 2-6 | 7 | 8-12 |\n|---|---|---|---|\n| Mood | Sour | Bored | Glad |\n",
	"page.md":    "Notes:\n\n- one\n- two\n\n<table><tr><th>Foe</th><th>HP</th></tr><tr><td>Rat</td><td>2</td></tr><tr><td>Ox</td><td>9</td></tr></table>\n",
	"levels.tsv": "Level\tSlots\n1\t2\n2\t3\n",
	"export.json": `{"name": "Sky", "formula": "1d6", "results": [` +
		`{"text": "Rain", "range": [1, 1]}, {"text": "Sun", "range": [4, 6]}]}`,
}

func withTables(script string, more map[string]string) map[string]string {
	files := maps.Clone(someTables)
	maps.Copy(files, more)
	files["main.star"] = script
	return files
}

// loadWithCells gives a mechanic that has a parameter for each cell among some settings.
func loadWithCells(t testing.TB, files map[string]string, settings string) *rules.Mechanic {
	t.Helper()
	m, _, err := loadAmong(files)
	if err != nil {
		t.Fatal(err)
	}
	return m.WithCells(strings.FieldsFunc(settings, func(r rune) bool { return r == ' ' || r == '=' }))
}

const tablesAtTop = `
S = table("spells.csv")
SURGES = table("surges.md")
FOES = table("book.md", heading = "Foes")
PETS = table("book.md", "pets")
TOTAL = sum([s.cost for s in S])
def harm(): return SURGES.roll().harm + roll(S[0].damage)
`

func TestTables(t *testing.T) {
	for _, c := range []struct {
		n, settings string
		want        float64
	}{
		{`len(S) + S[-1].cost + S["Hunter's Mark"].mana_lost`, "", 7},
		{`S[0].mana_lost == None and "Bolt" in S and "Blot" not in S and S[0] in S`, "", 1},
		{`chance(S[1].hit)`, "", 0.25},
		{`chance(S[1].hit)`, "spells.hunters_mark.hit=10%", 0.1},
		{`TOTAL`, "spells.bolt.cost=7", 10},
		{`S[0].mana_lost or 0`, "spells.bolt.mana_lost=5", 5},
		{`SURGES.roll().harm`, "", 7.0 / 4},
		{`SURGES.roll(plus = 2).harm`, "", 19.0 / 4},
		{`SURGES["Spark"].harm`, "", 1},
		{`harm() + harm()`, "", 2 * (7.0/4 + 2.5)},
		{`harm() + harm()`, "spells.bolt.damage=1d8 surges.blast.harm=3", 2 * (1 + 4.5)},
		{`SURGES.roll().harm`, "surges.calm.1d4=1 surges.spark.1d4=2-3", 2},
		{`10 * FOES["Rat"].hp + PETS["Rat"].hp`, "book_pets.rat.hp=5", 25},
		{`table("sheet.csv", heading = "Pets")["Cat"].hp`, "sheet.cat.hp=9", 9},
		{`table("levels.tsv")[1].slots`, "levels.2.slots=8", 8},
		{`table("catch.csv").roll().price`, "", 5},
		{`table("catch.csv").roll().price`, "catch.eel.weight=0 catch.boot.weight=5", 1.5},
		{`table("list.md").roll().result == "A coin, bent"`, "", 0.25},
		{`table("bare.txt").roll().result == "Dog"`, "", 0.2},
		{`len(table("names.csv")) + len(table("names.csv")[0].name)`, "", 5},
		{`table("across.md").roll().mood == "Bored"`, "", 1.0 / 6},
		{`table("page.md")["Ox"].hp`, "", 9},
		{`table("export.json").roll().result == "Rain"`, "", 0.25},
		{`play("in/own.star").n + play("same.star").n`, "spells.bolt.cost=4 spells.dart.cost=20", 24},
	} {
		t.Run(c.n+" "+c.settings, func(t *testing.T) {
			firstCost := "S = table('spells.csv')\ndef step(s, p): return done(n = S[0].cost)"
			m := loadWithCells(t, withTables(tablesAtTop+"def step(s, p): return done(n = "+c.n+")", map[string]string{
				"same.star": firstCost, "in/own.star": firstCost, "in/spells.csv": "Spell,Cost\nDart,10",
			}), c.settings)
			if c.settings != "" {
				simtest.Solve(t, m, "") // what that solves must not serve the changed cells
			}
			simtest.Solve(t, m, c.settings).Want("n", c.want)
			simtest.Simulate(t, m, c.settings, 500).Want("n", c.want)
		})
	}
}

func TestATableReadsAlikeHoweverSaved(t *testing.T) {
	for _, text := range []string{
		"Spell;Cost\r\nBolt;1\r\nRay;3\r\n",
		" SPELL , Cost \n Bolt , 1 \n\n,\n\"Ray\",\"3\"",
		",My spells,,\n,,,\n,Spell,Cost,\n,Bolt,1,\n,Ray,3,\n",
		",Cost\nBolt,1\nRay,3",
		"Spell,Cost\nBolt,1\nSpell,Cost\nRay,3",
		"---\ntitle: 2d6\n---\n# Spells\n\n| **Spell** | Cost |\n|:--|--:|\n| *Bolt* | 1 |\n| [Ray](ray.md) | 3 |\n",
	} {
		t.Run(text, func(t *testing.T) {
			files := withTables("T = table('t.txt')\ndef step(s, p): return done(n = 10 * len(T) + T['Ray'].cost)", map[string]string{"t.txt": text})
			simtest.Solve(t, loadWithCells(t, files, "t.ray.cost"), "t.ray.cost=4").Want("n", 24)
		})
	}
}

func TestFaultsInTables(t *testing.T) {
	for _, c := range []struct{ n, table, want string }{
		{`T[0].cost + 1`, "Spell,Cost\nBolt,1\nDart,two\nRay,3", `t.csv:3:6: in the row "Dart", the column cost is "two"`},
		{`T[1].cost + 1`, "Spell,Cost,Tier\nBolt,1,1\nDart,,1", `t.csv:3:6: in the row "Dart", the column cost is empty`},
		{`roll(T[1].damage)`, "Spell,Damage\nBolt,1d4\nDart,2d", `t.csv:3:6: in the row "Dart", the column damage is "2d"`},
		{`1`, "Spell,Notes\nBolt,hot, bright", `t.csv:2:11: the cell "bright" has no heading`},
		{`1`, "Spell,Cost,cost\nBolt,1,2", "t.csv:1:12: two columns"},
		{`T["Blot"].cost`, "Spell,Cost\nBolt,1", `did you mean "Bolt"?`},
		{`T["Bolt"].cost`, "Spell,Cost\nBolt,1\nBolt,2", "several rows"},
		{`T.roll().cost`, "Spell,Cost\nBolt,1d4", "no random table"},
		{`T.roll(1).harm`, "1d2,Harm\n1,0\n2,3", "t.csv: no row covers a roll of 3"},
		{`T.roll().harm`, "1d2,Harm\n1-2,0\n2,3", "both cover a roll of 2"},
		{`len(table("../t.csv"))`, "A,B\nx,1", "outside this script's folder"},
		{`len(table("book.md"))`, "A,B\nx,1", `"Foes" or "Pets"`},
		{`len(table("spells" + ".csv"))`, "A,B\nx,1", "written out in full"},
		{`play("table", file = "t.csv").total`, "A,B\nx,1", `table("mishaps.md")`},
	} {
		m, _, err := loadAmong(withTables("T = table('t.csv')\ndef step(s, p): return done(n = "+c.n+")", map[string]string{"t.csv": c.table}))
		if err == nil {
			_, err = new(sim.Runner).Run(t.Context(), sim.Job{Process: processOf(t, m, ""), Engine: sim.Exact})
		}
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s of %q gave %v, want %q", c.n, c.table, err, c.want)
		}
	}
}

func TestACellReachesAHouseRule(t *testing.T) {
	rule := "extends = 'mage.cast'\nS = table('spells.csv')\ndef paradox(outcome, p): return %s"
	fromTable := loadWithCells(t, withTables(fmt.Sprintf(rule, "S[0].cost"), nil), "spells.bolt.cost")
	for _, cost := range []string{"1", "4"} {
		pasted := loadWithCells(t, withTables(fmt.Sprintf(rule, cost), nil), "")
		simtest.Solve(t, fromTable, "spells.bolt.cost="+cost).Want("paradox", simtest.Solve(t, pasted, "").Ask("paradox"))
	}
}

func TestACellCannotMoveADefaultInSilence(t *testing.T) {
	m := loadWithCells(t, withTables("params = {'mana': table('spells.csv')[0].cost}\ndef step(s, p): return done(n = p.mana)", nil), "spells.bolt.cost")
	simtest.Refused(t, m, "spells.bolt.cost=2", "change the default of mana from 1 to 2")
}

func TestGuessedDiceAreTold(t *testing.T) {
	m := loadWithCells(t, withTables("L = table('levels.tsv')\nT = table('t.csv')\ndef step(s, p): return done(n = T.roll().harm + L[0].slots)",
		map[string]string{"t.csv": "Roll,Harm\n1-3,0\n4-5,1"}), "")
	if told := processOf(t, m, "").Assumptions; len(told) != 1 || !strings.Contains(told[0].String(), "t.csv names no dice, so it is rolled on 1d5") {
		t.Error(told)
	}
}

func TestASlipAmongNumbersIsTold(t *testing.T) {
	m := loadWithCells(t, withTables("T = table('t.csv')\ndef step(s, p): return done(n = T[0].tier == 1)",
		map[string]string{"t.csv": "Spell,Tier\nBolt,1\nRay,2\nDart,l"}), "")
	if told := processOf(t, m, "").Assumptions; len(told) != 1 || !strings.Contains(told[0].String(), `t.csv:4:6: in the row "Dart", the column tier is "l"`) {
		t.Error(told)
	}
}

// The two should take the same time.
func BenchmarkTableAndPasted(b *testing.B) {
	const rule = `
def start(p): return (40, 12)
def step(s, p):
    foe, mana = s
    known = [x.spell for x in S if x.cost <= mana]
    spell = NAMED[choose("Which?", known, habit = known[-1])]
    foe -= roll(spell.damage) - surge(mana % 3).harm
    return done(mana = mana) if foe <= 0 or foe > 60 else (foe, mana - spell.cost)`
	files := map[string]string{"spells.csv": "Spell,Cost,Damage\nSpark,0,2d4\nBolt,1,2d6\nRay,3,3d6", "surges.md": someTables["surges.md"]}
	for _, c := range [][2]string{
		{"table", `
S = table("spells.csv")
NAMED = S
SURGES = table("surges.md")
def surge(plus): return SURGES.roll(plus)`},
		{"pasted", `
S = [struct(spell = "Spark", cost = 0, damage = "2d4"), struct(spell = "Bolt", cost = 1, damage = "2d6"), struct(spell = "Ray", cost = 3, damage = "3d6")]
NAMED = {x.spell: x for x in S}
SURGES = [struct(surge = "Calm", harm = 0), struct(surge = "Spark", harm = 1), struct(surge = "Blast", harm = 6)]
def surge(plus):
    total = roll("1d4") + plus
    return SURGES[0 if total <= 2 else 1 if total == 3 else 2]`},
	} {
		for _, engine := range []sim.Engine{sim.Exact, sim.Direct} {
			b.Run(fmt.Sprint(c[0], "/", engine), func(b *testing.B) {
				for b.Loop() {
					process, err := loadWithCells(b, withTables(c[1]+rule, files), "").Process(b.Context(), nil)
					if err == nil {
						_, err = new(sim.Runner).Run(b.Context(), sim.Job{Process: process, Engine: engine, Trials: 5000, Seed: 1})
					}
					if err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
