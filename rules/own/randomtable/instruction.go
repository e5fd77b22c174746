package randomtable

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/grid"
	"portent/rules/core/spelling"
	"portent/rules/core/tablerow"
)

// An instruction is what a row says about further rolls.
type instruction struct {
	rolls []furtherRoll
	rest  string // the row's text without it; "" if nothing stands of the row itself
	// doubt says why words that look like an instruction are not played, as it follows "it".
	doubt string
}

// A furtherRoll is one that a row calls for.
type furtherRoll struct {
	table    *table
	dice     string // in place of the table's own; optional
	times    *rules.Dist
	howOften string           // the times, as a number or dice
	ignored  []tablerow.Range // results that are rolled again
	distinct bool             // so is a result that such a roll has already given
}

// maxTimes is the most rolls that one instruction may call for.
const maxTimes = 100

// timesWork is ample for listing dice that stay within maxTimes. Each row may spend it.
const timesWork = 20_000

const notUnderstood = "speaks of another roll in words that are not understood"

// next matches words at the start of a text, in any letter case, after any spaces.
func next(pattern string) func() *regexp.Regexp {
	return generic.Pattern(`(?i)^\s*(?:` + pattern + `)`)
}

const (
	linkMark = `⟦(\d+)⟧`
	joiner   = `(?:[\s,;:.(-]|\b(?:and|but|then)\b)*`
)

var (
	speaksOfRoll = generic.Pattern(`(?i)⟦|\bre-?roll|\broll(?:s|ed|ing)?\b[^.;]{0,30}?\b(?:again|twice|thrice|times|more|x\d|\dx)\b|` +
		`\broll\s+(?:\S+\s+){0,2}(?:on|from)\b|\b(?:roll\w*|see|consult|use|go to|refer to|draw)\b[^.;]{0,60}\b(?:sub-?)?(?:tables?|charts?)\b|` +
		`^(?:two|three|\d) rolls\b|^roll (?:two|three|\d)\.?$`)
	speaksOfResults = generic.Pattern(`(?i)\b(?:ignor\w+|disregard\w*|duplicates?|results?|(?:high|low)e(?:r|st)|better|worse|choose|pick|instead|same)\b`)
	rollVerb        = generic.Pattern(`(?i)\b(re-?\s?)?roll\b`)
	clauseStart     = generic.Pattern(`(?i)(?:^|[.;:,(\[!?+&-]|\b(?:and|then|plus|also))\s*$`)
	condition       = generic.Pattern(`(?i)(?:\b(?:if|unless|when|whenever|while|may|can|or|either|each|every|until|after|next|on an?|chance|otherwise)\b|%)[^.!]*$`)
	diceLink        = generic.Pattern(`(?i)dice(?:-mod)?:\s*(\d*)\s*` + linkMark)
	anyLink         = generic.Pattern(linkMark)
	onlyLinks       = generic.Pattern(`(?i)^(?:see |use |go to |[→>-]+ ?)?(?:the )?(?:` + linkMark + `(?: table)?(?:[\s,.+&]|and)*)+$`)
	looseEnds       = generic.Pattern(`(?i)^(?:[\s,;:.!+&)\]-]|(?:and|then|plus)\b)+|(?:[\s,;:.+&(\[-]|\b(?:and|then|plus|also))+$`)
	describes       = generic.Pattern(`(?i)^$|effect|descri|result|happens|note|detail|outcome|consequence|text|rule|instruction`)

	nextCount = next(`(once|twice|thrice)\b|(?:x|×) ?(\d+)\b|(\d+) ?(?:x\b|×)|` +
		`(\d*d\d+(?: ?\+ ?\d+)?|\d+|one|two|three|four|five|six|seven|eight|nine|ten)(?: more| additional| extra)? (?:times?|more)\b`)
	nextAgain  = next(`,?\s*(?:again|more)\b`)
	nextDice   = next(`(?:with |using )?(?:an? )?(\d*d(?:\d+|%)(?: ?[-+] ?\d+)?)`)
	nextOn     = next(`(?:on|from|in)\s+`)
	nextSelf   = next(`(?:this|the same|the)(?: same)? (?:table|chart|list)\b|this\b|here\b`)
	nextLink   = next(`(?:the )?` + linkMark + `(?: (?:table|chart))?`)
	nextAnd    = next(`,?\s*(?:and|then|and then|plus)\s+(?:roll\s+)?`)
	nextIgnore = next(joiner + `(?:ignor(?:e|ing)|re-?\s?roll(?:ing)?|disregard(?:ing)?|discard(?:ing)?|exclud(?:e|ing)|except|no)\b`)
	nextFiller = next(`,|(?:and|or|any|all|further|additional|future|subsequent|more|results?|rolls?|of|an?|on|re-?roll(?:ing)?)\b`)
	nextThis   = next(`(?:this(?: (?:result|row|entry|one|roll|option|number))?|it)\b` +
		`(?: (?:if|when|should) (?:it|you|rolled)(?: (?:is|comes?|up|rolled|roll|get|it|occurs|appears))*)?(?: again| hereafter| in (?:the )?future)?`)
	nextDuplicates = next(`(?:duplicates?|duplicated|repeats?|repeated|identical)\b`)
	nextResults    = next(`((?:(?:above|over|below|under) |[<>]=? ?)?\d+(?: ?(?:-|to) ?\d+|\+| (?:or|and) (?:more|higher|above|over|less|lower|below))?)(?:'?s\b)?`)
	nextKeep       = next(joiner + `(?:(?:combin(?:e|ing)|apply(?:ing)?|us(?:e|ing)|tak(?:e|ing)|keep(?:ing)?|gain(?:ing)?|suffer(?:ing)?)` +
		`(?: (?:the|both|all|them|each|two|three|of|new|results?|effects?|outcomes?|together|simultaneously)\b)+|combin(?:e|ing)\b|` +
		`(?:both|all)(?: results| effects)? (?:occur|apply|happen|stand)\b|(?:keeping|allowing) duplicates|duplicates (?:stack|are allowed)|` +
		`if (?:they|both) are the same(?: result)?, (?:make|double)\b[^.]*)`)
	nextNoun = next(`(?:results?|rolls?)\b(?: again)?|again\b|if (?:rolled|it comes up) again\b`)
	nextEnd  = next(`[)\]]|[.!]+(?:\s|$)|$`)
)

var numberWords = map[string]string{
	"once": "1", "twice": "2", "thrice": "3", "one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6",
	"seven": "7", "eight": "8", "nine": "9", "ten": "10",
}

// instruction reads a row: its first text, and any column that describes that. Other columns are alternatives to it.
func (t *table) instruction(r row, others *index) instruction {
	first := t.textColumn(r)
	if first < 0 {
		return instruction{rest: t.text(r)}
	}
	read := func(c grid.Cell) instruction { return (&phrases{table: t, row: r, others: others}).read(c) }
	own := read(r.cells[first])
	for c := first + 1; c < len(r.cells); c++ {
		cell := r.cells[c]
		if c == t.column || cell.Text == "" || sameText(cell, r.cells[first]) {
			continue
		}
		switch later := read(cell); {
		case later.rolls == nil && later.doubt == "" && (own.rolls == nil || !speaksOfResults().MatchString(cell.Text)):
		case !describes().MatchString(t.header.At(c).Text):
			own.doubt = "speaks of another roll under " + english.Quote(t.header.At(c).Text) + ", where none is played"
		case later.rolls != nil:
			own.rolls, own.doubt = later.rolls, ""
		case own.rolls != nil: // the description may qualify it
			whole := read(grid.Cell{Text: r.cells[first].Text + ". " + cell.Text, Links: slices.Concat(r.cells[first].Links, cell.Links)})
			own.rolls, own.doubt = whole.rolls, whole.doubt
		default:
			own.doubt = later.doubt
		}
	}
	if own.rolls == nil {
		own.rest = t.text(r)
	}
	return own
}

// phrases reads one cell.
type phrases struct {
	table  *table
	row    row
	others *index

	links map[string]*table // by the number in a mark
	text  string            // what is still to read
}

func (p *phrases) read(cell grid.Cell) instruction {
	lower := strings.ToLower(cell.Text)
	has := func(word string) bool { return strings.Contains(lower, word) }
	if cell.Links == nil && !has("roll") && !has("table") && !has("chart") {
		return instruction{rest: cell.Text}
	}
	text, words, missing := p.markLinks(cell)
	if missing != "" {
		return instruction{doubt: "leads to " + english.Quote(missing) + ", which is not a table that can be rolled in this file"}
	}
	rolls, text := p.readLinks(text)
	for from := 0; ; {
		verb := rollVerb().FindStringSubmatchIndex(text[from:])
		if verb == nil {
			break
		}
		before, isReroll := text[:from+verb[0]], verb[2] >= 0
		from += verb[1]
		p.text = text[from:]
		found := p.readRolls(isReroll)
		if found == nil {
			continue
		}
		if !clauseStart().MatchString(before) || condition().MatchString(before) || speaksOfResults().MatchString(p.text) {
			return instruction{doubt: notUnderstood}
		}
		before = looseEnds().ReplaceAllString(before, "")
		rolls, text, from = append(rolls, found...), before+". "+strings.TrimSpace(p.text), len(before)
	}
	switch {
	case speaksOfRoll().MatchString(text), slices.ContainsFunc(rolls, func(r furtherRoll) bool { return r.times == nil }):
		return instruction{doubt: notUnderstood}
	case rolls == nil:
		return instruction{rest: cell.Text}
	case words: // they are a part of the row's own text
		return instruction{rolls: rolls, rest: cell.Text}
	}
	return instruction{rolls: rolls, rest: looseEnds().ReplaceAllString(text, "")}
}

// markLinks puts a mark in place of each link to a table, and gives the first that is meant for one but finds none.
// It also reports whether a link that Obsidian rolls has words after it.
func (p *phrases) markLinks(cell grid.Cell) (text string, amidWords bool, missing string) {
	rest := spelling.Plain(strings.ReplaceAll(cell.Text, "⟦", "["))
	p.links = map[string]*table{}
	for _, link := range cell.Links {
		before, after, found := strings.Cut(rest, spelling.Plain(link.Text))
		if !found || link.Text == "" {
			continue
		}
		rolled := diceLink().MatchString(before + "⟦0⟧")
		switch to := p.others.linked(link); {
		case rolled && link.Text != link.Target: // it picks a column
			return "", false, link.Target + "|" + link.Text
		case to != nil && (to != p.table || !p.others.isElsewhere(link)): // many notes give their tables the same id
			mark := strconv.Itoa(len(p.links))
			text, rest, p.links[mark] = text+before+"⟦"+mark+"⟧", after, to
			amidWords = amidWords || rolled && strings.HasPrefix(after, " ") && !strings.Contains(after, "dice")
		case rolled || meansTable(link):
			return "", false, link.Text
		}
	}
	return text + rest, amidWords, ""
}

// readLinks takes the links that need no verb: those that Obsidian's dice roller follows, and those that stand alone.
func (p *phrases) readLinks(text string) (rolls []furtherRoll, rest string) {
	add := func(mark, times string) {
		rolls = append(rolls, repeated(furtherRoll{table: p.links[mark]}, times))
	}
	if onlyLinks().MatchString(text) {
		for _, match := range anyLink().FindAllStringSubmatch(text, -1) {
			add(match[1], "1")
		}
		return rolls, ""
	}
	for _, match := range diceLink().FindAllStringSubmatch(text, -1) {
		add(match[2], cmp.Or(match[1], "1"))
	}
	return rolls, diceLink().ReplaceAllString(text, "")
}

// repeated gives a roll its times, which stay nil if they cannot be played.
func repeated(r furtherRoll, times string) furtherRoll {
	r.howOften = cmp.Or(numberWords[strings.ToLower(times)], times)
	if totals := totalsWithin(timesWork, r.howOften); totals != nil {
		if fewest, most := totals.Ends(); fewest >= 1 && most <= maxTimes {
			r.times = totals
		}
	}
	return r
}

// take reads a phrase if it comes next, and gives what its groups hold.
func (p *phrases) take(phrase func() *regexp.Regexp) (held string, found bool) {
	match := phrase().FindStringSubmatch(p.text)
	if match == nil {
		return "", false
	}
	p.text = p.text[len(match[0]):]
	return strings.Join(match[1:], ""), true
}

func (p *phrases) skip(phrase func() *regexp.Regexp) bool {
	_, found := p.take(phrase)
	return found
}

// readRolls reads from after the verb to the end of the sentence, and any riders after that. It gives nil unless it
// understands every word.
func (p *phrases) readRolls(isReroll bool) (rolls []furtherRoll) {
	for {
		r, ok := p.readRoll(isReroll && rolls == nil)
		if !ok || !p.readRiders(&r) {
			return nil
		}
		if r.distinct && r.table == p.table && !slices.Contains(r.ignored, p.row.ranges[0]) { // the row itself has come up already
			r.ignored = append(r.ignored, p.row.ranges...)
		}
		if rolls = append(rolls, r); p.skip(nextEnd) {
			return rolls
		}
		if !p.skip(nextAnd) {
			return nil
		}
	}
}

// readRoll reads how often, with what dice and on which table, in any order.
func (p *phrases) readRoll(again bool) (r furtherRoll, ok bool) {
	times := ""
	for {
		if count, found := p.take(nextCount); found && times == "" {
			times = count
		} else if found {
			return r, false
		} else if dice, found := p.take(nextDice); found {
			r.dice = dice
		} else if p.skip(nextAgain) {
			again = true
		} else if r.table != nil || !p.skip(nextOn) {
			break
		} else if r.table = p.readTable(); r.table == nil {
			return r, false
		}
	}
	ok = again || r.table != nil || times != "" && r.dice == "" // "roll 1d6 twice" need not be on any table
	r.table = cmp.Or(r.table, p.table)
	return repeated(r, cmp.Or(times, "1")), ok
}

func (p *phrases) readTable() *table {
	if mark, found := p.take(nextLink); found {
		return p.links[mark]
	}
	const longestName = 200
	name := p.text[:min(len(p.text), longestName)]
	for {
		if to := p.others.named(name); to != nil {
			p.text = p.text[len(strings.TrimRight(name, " ,;:.!()")):]
			return to
		}
		cut := strings.LastIndexAny(name, " ,;.(")
		if cut <= 0 {
			break
		}
		name = name[:cut]
	}
	if p.skip(nextSelf) {
		return p.table
	}
	return nil
}

// readRiders reads what is ignored, and words that only say that all the results stand.
func (p *phrases) readRiders(r *furtherRoll) (ok bool) {
	for {
		start := p.text
		switch {
		case p.skip(nextKeep):
		case !p.skip(nextIgnore):
			return true
		case !p.readIgnored(r):
			p.text = start
			return nextEnd().MatchString(start)
		}
	}
}

func (p *phrases) readIgnored(r *furtherRoll) (found bool) {
	end := p.text // of the last thing that is ignored, with the noun after it
	for {
		switch text, isResults := p.take(nextResults); {
		case isResults:
			ranges, err := tablerow.ParseRanges(text)
			if err != nil {
				return false
			}
			r.ignored = append(r.ignored, ranges...)
		case r.table == p.table && p.skip(nextThis):
			r.ignored = append(r.ignored, p.row.ranges...)
		case p.skip(nextDuplicates):
			r.distinct = true
		case p.skip(nextFiller):
			continue
		default:
			p.text = end
			return found
		}
		p.skip(nextNoun)
		found, end = true, p.text
	}
}
