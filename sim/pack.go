package sim

import (
	"encoding/binary"
	"math"

	"portent/rules"
	"portent/rules/core/ask"
)

// Pack gives a job's result as bytes, for another copy of this program that has the same job.
func Pack(job Job, r *Result) []byte {
	p := &packer{}
	p.result(job, r)
	return p.data
}

// Unpack gives back, bit for bit, the result that Pack was given.
func Unpack(job Job, data []byte) *Result {
	r := emptyResult(job)
	(&packer{data: data, reading: true}).result(job, r)
	return r
}

// A packer writes each part that it is shown or, when reading, fills it in.
type packer struct {
	data    []byte
	reading bool
}

func (p *packer) result(job Job, r *Result) {
	number(p, &r.Engine)
	number(p, &r.Play)
	number(p, &r.Trials)
	number(p, &r.Work)
	number(p, &r.Unresolved)
	p.flag(&r.Complete)
	for i := range r.Measures {
		p.sample(&r.Measures[i].Sample)
	}
	for i, a := range job.Asks {
		p.estimate(&r.Answers[i], a)
	}
}

func (p *packer) sample(s *Sample) {
	list(p, &s.Bins, func(_ int, b *Bin) { number(p, &b.Value, &b.Weight) })
	number(p, &s.total, &s.unresolved)
	number(p, &s.tail)
	p.flag(&s.exact)
	optional(p, &s.solved, p.sample)
}

func (p *packer) estimate(e *Estimate, a *ask.Ask) {
	number(p, &e.Kind)
	number(p, &e.Status)
	number(p, &e.Trials)
	number(p, &e.Value, &e.Low, &e.High, &e.SD, &e.share)
	p.flag(&e.Exact)
	p.flag(&e.Learned)
	optional(p, &e.sample, p.sample)
	optional(p, &e.figures, func(f *figures) {
		f.Ask = a
		list(p, &f.parts, func(i int, part *Estimate) { p.estimate(part, a.Parts[i]) })
	})
}

// number packs each as a float64, which holds every count up to limits.Trials.
func number[T ~int | ~int64 | ~float64](p *packer, numbers ...*T) {
	for _, n := range numbers {
		if p.reading {
			*n, p.data = T(math.Float64frombits(binary.LittleEndian.Uint64(p.data))), p.data[8:]
		} else {
			p.data = binary.LittleEndian.AppendUint64(p.data, math.Float64bits(float64(*n)))
		}
	}
}

func (p *packer) flag(set *bool) {
	n := rules.Count(*set)
	number(p, &n)
	*set = n == 1
}

func list[T any](p *packer, items *[]T, each func(int, *T)) {
	n := len(*items)
	if number(p, &n); p.reading && n > 0 {
		*items = make([]T, n)
	}
	for i := range *items {
		each(i, &(*items)[i])
	}
}

func optional[T any](p *packer, item **T, pack func(*T)) {
	there := *item != nil
	if p.flag(&there); !there {
		return
	}
	if p.reading {
		*item = new(T)
	}
	pack(*item)
}
