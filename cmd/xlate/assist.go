package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"xlate/internal/assist"
	"xlate/internal/config"
	"xlate/internal/listing"
	"xlate/internal/rewrite"
	"xlate/semantic/macro"
	"xlate/support/diag"
	"xlate/support/source"
)

// assistance holds the flags of macros --assist.
type assistance struct {
	assist.Options
	wanted, dryRun, accept bool
	dependent              *pflag.FlagSet // the flags that mean nothing without --assist
}

func (a *assistance) addFlags(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&a.wanted, "assist", false, "ask a language model about the macros that the rules refuse")
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SortFlags, a.dependent = false, flags
	flags.StringVar(&a.URL, "assist-url", "", "the base `URL` of an OpenAI-compatible server (default: assist.url)")
	flags.StringVar(&a.Model, "assist-model", "", "the `MODEL` to ask (default: assist.model)")
	flags.StringVar(&a.KeyVariable, "assist-key-env", "",
		"the environment `VARIABLE` with the API key (default: assist.api_key_env, for the server of assist.url)")
	flags.StringVar(&a.Prompt, "assist-prompt", assist.FewShot,
		"the `STYLE` of prompt: zero-shot, few-shot or reasoning")
	flags.IntVar(&a.Attempts, "assist-attempts", 2, "take at most `N` proposals for a macro")
	flags.IntVar(&a.Concurrency, "assist-concurrency", 4, "keep at most `N` requests open")
	flags.IntVar(&a.Retries, "assist-retries", 2, "repeat a request that fails at most `N` times")
	flags.DurationVar(&a.Timeout, "assist-timeout", 2*time.Minute, "give up a request after this long")
	flags.IntVar(&a.MaxTokens, "assist-max-tokens", 2048, "limit a reply to `N` tokens")
	flags.StringVar(&a.CacheDir, "assist-cache", "",
		"keep the answers in `DIR` (default: xlate/assist in the user's cache folder)")
	flags.StringVar(&a.TestCommand, "test-command", "",
		"a shell `COMMAND` that each proposal must pass, in a copy of the root folder")
	flags.DurationVar(&a.TestTimeout, "test-timeout", 10*time.Minute,
		"fail a test command that runs for longer than this")
	flags.BoolVar(&a.dryRun, "dry-run", false, "print the requests, and send nothing")
	flags.BoolVar(&a.accept, "accept-proposals", false, "let --write apply the model's proposals too")
	cmd.Flags().AddFlagSet(flags)
	offer(cmd, "assist-prompt", assist.Prompts)
}

func (m *macros) checkAssistFlags() (err error) {
	a := &m.assistance
	switch {
	case !a.wanted:
		a.dependent.VisitAll(func(f *pflag.Flag) {
			if f.Changed {
				err = fmt.Errorf("--%s needs --assist", f.Name)
			}
		})
		return err
	case m.target != "":
		return errors.New("--assist rewrites the C itself, so it takes no --target")
	case a.dryRun && (m.diff || m.write || m.explain != ""):
		return errors.New("--dry-run only prints the requests, so it goes with none of --diff, --write and --explain")
	case a.accept && !m.write:
		return errors.New("--accept-proposals needs --write")
	case min(a.Attempts, a.Concurrency, a.MaxTokens) < 1 || a.Retries < 0 || min(a.Timeout, a.TestTimeout) <= 0:
		return errors.New("the counts and times of --assist must be positive; --assist-retries may be 0")
	}
	return config.Choice("prompt", a.Prompt, assist.Prompts)
}

// complete fills in what the flags left to the configuration.
func (a *assistance) complete(c config.Assist, diags *diag.List) error {
	a.URL, a.Model, a.OtherKey = cmp.Or(a.URL, c.URL), cmp.Or(a.Model, c.Model), c.APIKeyEnv
	if a.dryRun {
		return nil
	}
	switch {
	case a.KeyVariable != "" || c.APIKeyEnv == "" || a.URL == "":
	case assist.KeyIsFor(c.APIKeyEnv, c.URL, a.URL):
		a.KeyVariable = c.APIKeyEnv
	default:
		diags.Warnf(source.Pos{}, "no API key is sent: api_key_env in [assist] is for the url beside it; "+
			"--assist-key-env names a key for this server")
	}
	address, err := url.Parse(a.URL)
	switch {
	case a.URL == "":
		return usagef("--assist needs a server: set url in [assist], or give --assist-url")
	case err != nil || address.Scheme != "http" && address.Scheme != "https" || address.Hostname() == "":
		return usagef("the server's URL must start with http:// or https:// and name a host")
	case a.Model == "":
		return usagef("--assist needs a model: set model in [assist], or give --assist-model")
	case a.KeyVariable != "" && os.Getenv(a.KeyVariable) == "":
		// The name is not repeated: it may be the key itself, given by mistake.
		return usagef("the environment variable that should hold the API key is not set (see api_key_env in [assist])")
	}
	if a.CacheDir == "" {
		dir, err := os.UserCacheDir()
		if err != nil {
			return usagef("%v; give --assist-cache", err)
		}
		a.CacheDir = filepath.Join(dir, "xlate", "assist")
	}
	return nil
}

func (m *macros) showRequests(w *rewrite.Workspace, verdicts []macro.Verdict) error {
	n, err := assist.DryRun(os.Stdout, w, verdicts, m.assistance.Options)
	m.say("%s; nothing was sent.", count(n, "request"))
	return err
}

// consult adds the model's results to the listing, which is in the order of verdicts.
func (m *macros) consult(w *rewrite.Workspace, verdicts []macro.Verdict, list *listing.Listing) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	a, proved := &m.assistance, w.Current
	a.Progress, list.Model = m.options.Progress, a.Model
	results, err := assist.Run(ctx, w, verdicts, a.Options)
	if err != nil {
		return fmt.Errorf("%w; nothing was written", err)
	}
	failures, outcomes := map[string]int{}, map[assist.Outcome]int{}
	for i, v := range verdicts {
		r, refused := results[v.Macro]
		if !refused {
			continue
		}
		outcomes[r.Outcome]++
		e := list.Macros[i]
		e.Assist = &listing.Assist{
			Outcome: string(r.Outcome), Attempts: r.Attempts, Proposal: r.Proposal, Gate: r.Gate, Message: r.Message,
		}
		switch r.Outcome {
		case assist.Passed:
			e.Verdict = listing.Proposed
		case assist.Rejected:
			e.Verdict = listing.Rejected
		case assist.Failed:
			failures[r.Message]++
		}
	}
	for _, text := range slices.Sorted(maps.Keys(failures)) {
		m.diags.Warnf(source.Pos{}, "no answer for %s: %s; the rules' results stand", count(failures[text], "macro"),
			text)
	}
	m.say("Of %s for the model, %d passed the gates, %d were rejected, %d were declined and %d got no answer.",
		count(len(results)-outcomes[assist.NotAsked], "macro"),
		outcomes[assist.Passed], outcomes[assist.Rejected], outcomes[assist.Declined], outcomes[assist.Failed])
	if m.write && !a.accept && w.Current != proved {
		w.Current = proved
		m.say("The proposals are not written: read them with --diff, then add --accept-proposals.")
	}
	return nil
}
