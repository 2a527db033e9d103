// Package assist lets a language model propose declarations for the macros that the rules refuse, and accepts
// only those that pass its gates. A reply is untrusted text.
package assist

import (
	"context"
	"encoding/json"
	"io"
	"time"

	"golang.org/x/sync/errgroup"

	"xlate/internal/rewrite"
	"xlate/semantic/ir"
	"xlate/semantic/macro"
)

// Options are the user's choices.
type Options struct {
	URL, Model  string
	KeyVariable string // the environment variable that holds the API key, if any
	OtherKey    string // a variable with a key for another server, which the test command does not get either
	Prompt      string // one of Prompts
	MaxTokens   int
	Concurrency int
	Timeout     time.Duration // of one request
	Retries     int           // of a request that failed
	Attempts    int           // proposals for one macro
	CacheDir    string
	TestCommand string
	TestTimeout time.Duration
	Progress    func(doing string, total int) // may be nil
}

// Outcome is what came of one macro.
type Outcome string

// The outcomes.
const (
	Passed   Outcome = "passed"   // a proposal passed every gate
	Rejected Outcome = "rejected" // every proposal failed one
	Declined Outcome = "declined"
	Failed   Outcome = "failed" // the server gave no usable reply
	NotAsked Outcome = "not asked"
)

// Result is what the model did with one refused macro.
type Result struct {
	Outcome  Outcome
	Attempts int    // the proposals that the model made
	Proposal string // the last of them
	Gate     string // that it failed
	Message  string
}

// consultation is the conversation about one macro.
type consultation struct {
	Result
	macro    *ir.Macro // of the original version
	messages []message
	reply    string
	err      error
}

// Run asks about each refused macro that can have an answer, and makes the proposals that pass part of the
// workspace's current version. A server's failure is an outcome; an error means that the gates cannot work.
func Run(ctx context.Context, w *rewrite.Workspace, verdicts []macro.Verdict, o Options) (map[*ir.Macro]Result, error) {
	results, open := choose(w, verdicts, o.Prompt)
	if err := consult(ctx, w, open, o); err != nil {
		return nil, err
	}
	for _, c := range open {
		results[c.macro] = c.Result
	}
	return results, nil
}

// DryRun writes the body of each first request that Run would send, and counts them.
func DryRun(out io.Writer, w *rewrite.Workspace, verdicts []macro.Verdict, o Options) (int, error) {
	_, open := choose(w, verdicts, o.Prompt)
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	for _, c := range open {
		if err := encoder.Encode(request(c.messages, o, dialect{})); err != nil {
			return 0, err
		}
	}
	return len(open), nil
}

func choose(w *rewrite.Workspace, verdicts []macro.Verdict, prompt string) (map[*ir.Macro]Result, []*consultation) {
	results, program := map[*ir.Macro]Result{}, indexOf(w.Current.Program)
	var open []*consultation
	for _, v := range verdicts {
		if v.Rule != "" || v.Uses == 0 {
			continue
		}
		m := w.Current.Find(v.Macro.Pos.File.Abs, v.Macro.Name)
		if reason := unanswerable(w, program, m); reason != "" {
			results[v.Macro] = Result{Outcome: NotAsked, Message: reason}
		} else {
			open = append(open, &consultation{
				macro: v.Macro, messages: opening(prompt, program.slice(m, v.Refusal, w.Std())),
			})
		}
	}
	return results, open
}

// consult works in waves: all open questions at once, then their replies through the gates in order. So the
// result does not depend on which reply comes first.
func consult(ctx context.Context, w *rewrite.Workspace, open []*consultation, o Options) error {
	if len(open) == 0 {
		return nil
	}
	if err := checkTestCommand(ctx, w, o); err != nil {
		return err
	}
	server, err := connect(o)
	if err != nil {
		return err
	}
	for len(open) > 0 {
		var group errgroup.Group
		group.SetLimit(o.Concurrency)
		for _, c := range open {
			group.Go(func() error {
				c.reply, c.err = server.ask(ctx, c.messages)
				o.advance("asking the model", len(open))
				return nil
			})
		}
		_ = group.Wait() // each consultation holds its own error
		var again []*consultation
		for _, c := range open {
			earlier := c.Attempts
			if err := c.weigh(ctx, w, o); err != nil {
				return err
			}
			if c.Outcome == Rejected && c.Attempts > earlier && c.Attempts < o.Attempts {
				again = append(again, c)
			}
			o.advance("checking replies", len(open))
		}
		open = again
	}
	return nil
}

func (o Options) advance(doing string, total int) {
	if o.Progress != nil {
		o.Progress(doing, total)
	}
}

// weigh records what the latest reply comes to.
func (c *consultation) weigh(ctx context.Context, w *rewrite.Workspace, o Options) error {
	if err := context.Cause(ctx); err != nil {
		return err
	}
	answer, declined := answerIn(c.reply)
	switch {
	case c.err != nil && c.Outcome == Rejected:
		c.Message += "; the retry failed: " + c.err.Error()
	case c.err != nil:
		c.Outcome, c.Message = Failed, c.err.Error()
	case declined && c.Outcome == Rejected:
		c.Message += "; the model then declined"
	case declined:
		c.Outcome, c.Message = Declined, answer
	default:
		c.Result = Result{Outcome: Passed, Attempts: c.Attempts + 1, Proposal: answer}
		failed, err := judge(ctx, w, w.Current.Find(c.macro.Pos.File.Abs, c.macro.Name), answer, o)
		if failed != nil {
			c.Outcome, c.Gate, c.Message = Rejected, failed.gate, failed.text
			c.messages = append(c.messages, message{assistant, c.reply}, feedback(failed))
		}
		return err
	}
	return nil
}
