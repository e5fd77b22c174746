package sim

import (
	"encoding/binary"
	"math"

	"gonum.org/v1/gonum/mathext"

	"portent/rules/core/explore"
	"portent/rules/core/generic"
)

// normalBound is the z that a standard normal exceeds, either way, with chance alpha.
func normalBound(alpha float64) float64 { return -mathext.NormalQuantile(alpha / 2) }

// studentBound is the like for Student's t, which past a thousand degrees of freedom needs only two corrections.
func studentBound(freedom, alpha float64) float64 {
	z := normalBound(alpha)
	if zz := float64(z * z); freedom > 1000 {
		return z + z*(zz+1)/(4*freedom) + z*(float64(5*zz*zz)+float64(16*zz)+3)/(96*freedom*freedom)
	}
	return bisect(z, 1/alpha, func(t float64) bool {
		return mathext.RegIncBeta(freedom/2, 0.5, freedom/(freedom+float64(t*t))) < alpha
	})
}

// bisect finds where a condition begins to hold, between two positive numbers. Gonum's own inverse of the beta function
// is wrong in the far tails that many looks call for.
func bisect(low, high float64, holds func(float64) bool) float64 {
	for high > low*(1+1e-9) {
		if middle := math.Sqrt(low) * math.Sqrt(high); holds(middle) {
			high = middle
		} else {
			low = middle
		}
	}
	return high
}

// fewHits is the count up to which a proportion's 95% interval is Clopper and Pearson's, which never covers too little.
// Above it, Wilson's with a continuity correction is within 0.3% of the same width, and much cheaper. Further out in
// the tails, that takes more hits.
const fewHits = 100

// proportionBounds bounds the chance behind hits in n trials.
func proportionBounds(hits, n, alpha float64) (low, high float64) {
	if hits > n/2 {
		low, high = proportionBounds(n-hits, n, alpha)
		return 1 - high, 1 - low
	}
	z := normalBound(alpha)
	if hits <= fewHits || alpha < DefaultError && hits <= fewHits*math.Pow(z/2, 6) {
		return clopperPearson(hits, n, alpha)
	}
	zz := float64(z * z)
	wilson := func(k, side float64) float64 {
		return (k + zz/2 + float64(side*z*math.Sqrt(k*(n-k)/n+zz/4))) / (n + zz)
	}
	return wilson(hits-0.5, -1), wilson(hits+0.5, 1)
}

// knownBounds saves a sweep, whose points share their small counts, from working them out for each.
var knownBounds = explore.Cache[[2]float64]{Limit: 1 << 20}

func clopperPearson(hits, n, alpha float64) (low, high float64) {
	if hits == 0 {
		return 0, -math.Expm1(math.Log(alpha/2) / n)
	}
	key := generic.Must(binary.Append(nil, binary.LittleEndian, []float64{hits, n, alpha}))
	bounds, ok := knownBounds.Find(key)
	if !ok {
		// The beta function loses precision at huge n, where the bounds are in proportion to 1/n to within hits/m.
		m := min(n, max(1e8, 1e5*hits))
		bounds[0] = bisect(alpha/2/m, hits/m, func(p float64) bool { return mathext.RegIncBeta(hits, m-hits+1, p) > alpha/2 }) * (m / n)
		bounds[1] = bisect(hits/m, 1, func(p float64) bool { return mathext.RegIncBeta(m-hits, hits+1, 1-p) < alpha/2 }) * (m / n)
		knownBounds.Keep(key, bounds, 16)
	}
	return bounds[0], bounds[1]
}
