package analysis

import "testing"

func TestResultsStayUntilTheyAreStale(t *testing.T) {
	runs := 0
	count := &Analysis[int]{Name: "count", Run: func(*Cache) int { runs++; return runs }}
	double := &Analysis[int]{Name: "double", Run: func(c *Cache) int { return 2 * count.Of(c) }}
	c := NewCache(nil)
	expect := func(wantDouble, wantCount int) {
		t.Helper()
		if d, n := double.Of(c), count.Of(c); d != wantDouble || n != wantCount {
			t.Errorf("got %d and %d, want %d and %d", d, n, wantDouble, wantCount)
		}
	}
	expect(2, 1)
	expect(2, 1)
	c.Invalidate(double)
	expect(2, 2)
	c.Invalidate()
	expect(6, 3)
}

func TestNothingStartsWhileSealed(t *testing.T) {
	one := func(*Cache) int { return 1 }
	asked, other := &Analysis[int]{Run: one}, &Analysis[int]{Run: one}
	c, got := NewCache(nil), 0
	defer func() {
		if recover() == nil || got != 1 {
			t.Errorf("got %d, want 1 and a panic", got)
		}
	}()
	c.Prepare(asked)
	c.Sealed(func() {
		got = asked.Of(c)
		got += other.Of(c)
	})
}
